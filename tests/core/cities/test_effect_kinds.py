"""Every kind of effect has its pack spelling, its rule, its text and its value."""

import math

import pytest

from ai.cities.evaluator import shipped_estimator
from ai.cities.policy.moves import Policy
from ai.cities.worth import card_values
from ai.cities.worth.effect_values import EFFECT_VALUES, effect_features
from core.cities.model import effects
from core.cities.model.moves import Verb, decode
from core.cities.rules.resolving.effect_rules import EFFECT_RULES
from core.cities.text.effect_text import EFFECT_TEXTS
from tests.core.cities.games import decisions, wild_game

KINDS = [
    kind
    for kind in vars(effects).values()
    if isinstance(kind, type) and issubclass(kind, effects.Effect) and kind is not effects.Effect
]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


def examples(kind):
    """The effects of this kind in some random packs, each with a game of its pack."""
    games = [wild_game(2, seed) for seed in range(3)]
    return [
        (game, effect)
        for game in games
        for card in game.state.components.cards
        for effect in map(card.effect.find, range(card.effect.end))
        if type(effect) is kind
    ]


@each_kind
def test_kind_has_a_rule_a_text_and_a_value(kind):
    assert kind in EFFECT_RULES, "add its rule to core/cities/rules/resolving/effect_rules.py"
    assert kind in EFFECT_TEXTS, "add its text to core/cities/text/effect_text.py"
    assert kind in EFFECT_VALUES, "add its value to ai/cities/worth/effect_values.py"


@each_kind
def test_kind_can_be_typed_in_a_pack_and_occurs_in_the_random_ones(kind):
    assert examples(kind), "spell it in core/cities/pack/effects.py, and use it in games.py"


@each_kind
def test_kind_is_worth_something_to_the_bots_and_shows_in_their_features(kind):
    found = examples(kind)
    worths = [card_values.for_round(game.state.components, 5).effect(each) for game, each in found]
    assert max(worths, default=0) > 0, "games.py needs an example of it that is worth playing"
    assert all(any(effect_features(effect)) for _, effect in found)


def test_every_move_of_a_random_game_is_worded_and_scored():
    game, verbs = wild_game(4, 1), set()
    for seat, _ in decisions(game, 1):
        moves = game.choices(seat)
        assert all(game.describe(seat, move) for move in moves)
        policy = Policy(game.state, seat, shipped_estimator())
        assert all(map(math.isfinite, policy.scores(game.state, list(moves))))
        verbs |= {decode(move).verb for move in moves}
    assert len(verbs) > len(Verb) / 2
