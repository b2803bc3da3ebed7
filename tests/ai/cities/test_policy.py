"""The policy scores every move from its features, and finishes a turn by the rules."""

import pytest

from ai.cities import playout
from ai.cities.evaluator import shipped_estimator
from ai.cities.policy.moves import Policy
from core.cities.model.moves import Verb, decode, encode
from core.cities.model.state import Step
from core.cities.model.terms import Phase
from core.cities.rules import flow
from core.cities.rules.turn import matches
from tests.core.cities.games import decisions, full_game, wild_game
from tests.core.cities.table import COLOURS, TAKE_SPECIAL, Table, both, card, either, gain, slot


def turns(game):
    """The state and policy of each decision within a turn of a random game."""
    for seat, _ in decisions(game, 1):
        if game.state.phase is Phase.TURNS and not game.state.producing():
            yield game.state, Policy(game.state, seat, shipped_estimator())


@pytest.mark.parametrize("players", [1, 4])
def test_score_is_the_weighted_sum_of_the_features_that_training_is_given(players):
    for state, policy in turns(full_game(players, 1)):
        moves, weights = (
            list(flow.choices(state, policy.seat)),
            shipped_estimator().move_weights(policy.row),
        )
        sums = [sum(weights[at] * n for at, n in policy.features(state, move)) for move in moves]
        surplus = max(map(policy.cards.values.surplus, range(len(state.components.cards))))
        assert policy.scores(state, moves) == pytest.approx(sums, abs=surplus + 1e-9)


@pytest.mark.parametrize("make", [full_game, wild_game])
def test_finishing_a_turn_makes_only_moves_that_the_game_offers(make):
    for state, policy in turns(make(2, 2)):
        if not state.at(Step.PLAY):
            continue
        (move,) = playout.likely_moves(state, policy, 1, 0.0)
        (quick,), checked = playout.outcomes(state, policy, [move]), state.copy(keep_log=False)
        flow.play(checked, policy.seat, move, Step.END_TURN)
        while not checked.at(Step.END_TURN):
            flow.play(checked, policy.seat, playout.best_move(checked, policy), Step.END_TURN)
        assert facts(quick) == facts(checked)


def facts(state):
    player = state.player()
    return (
        player.stock,
        player.built,
        player.upgraded,
        player.hand,
        player.claimed(),
        state.slot_owed,
    )


def test_likely_plays_come_best_first_with_one_discard_for_each_slot():
    for state, policy in turns(full_game(3, 3)):
        if state.at(Step.PLAY):
            plays = playout.likely_moves(state, policy, 99, 1e9)
            scores = [policy.scores(state, [move])[0] for move in plays]
            assert scores == sorted(scores, reverse=True)
            parts = [decode(move) for move in plays]
            discards = [p.slot for p in parts if not matches(state.components, p.card, p.slot)]
            assert len(discards) == len(set(discards))
            assert {p.slot for p in parts} == {
                decode(m).slot for m in flow.choices(state, policy.seat)
            }


def test_turn_goes_on_where_a_sample_has_fewer_specials_than_its_slot_counted_on():
    specials = [card(f"Special {n}", instant=gain(points=1), cost=1) for n in range(2)]
    slots = [slot(colour, TAKE_SPECIAL) for colour in COLOURS]
    choice = either(gain(kelp=1), gain(credits=1))
    table = Table(
        slots=slots, specials=specials, hand=[card("Taker", instant=both(TAKE_SPECIAL, choice))]
    )
    state = table.state
    plays = map(decode, flow.choices(state, 0))
    play = next(each for each in plays if matches(state.components, each.card, each.slot))
    flow.play(state, 0, encode(Verb.PLAY, play.card, play.slot))
    flow.play(state, 0, encode(Verb.CARD_FIRST))
    state.specials = state.specials[:1]
    flow.play(state, 0, next(m for m in state.options if decode(m).verb is Verb.SPECIAL))
    flow.play(state, 0, flow.choices(state, 0)[0])
    assert state.active == 1
