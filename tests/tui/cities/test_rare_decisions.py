"""Decisions that only some cards or options bring can be read and answered at a small table."""

import pytest

from core.cities.model.effects import MakeSymbiotic, TakeMetropolis
from core.cities.model.moves import EFFECT_VERBS, Verb, decode
from tests.core.cities.games import decisions, wild_game
from tests.tui.driving import in_symbols, on_table, press, text


def about(kind, state, move):
    if isinstance(kind, Verb):
        return move.verb is kind
    return move.verb in EFFECT_VERBS and type(state.stack[-1].effect.find(move.node)) is kind


def first_decision_with(kind):
    for seed in range(200):
        game = wild_game(2, seed)
        for seat, _ in decisions(game, seed):
            if not seat and any(about(kind, game.state, decode(m)) for m in game.choices(0)):
                return game
    raise AssertionError(f"no game had a decision about {kind}")


@pytest.mark.parametrize(
    "kind", [Verb.DRAFT, Verb.YIELD, Verb.BORROW, TakeMetropolis, MakeSymbiotic], ids=str
)
def test_decision_shows_its_prompt_and_enter_answers_it(kind):
    async def script(pilot, game):
        before, prompt = game.dump(), in_symbols(game.view(0).decision, "prompt")
        assert prompt[:12] in text(pilot.app)
        for _ in range(2):  # a site is chosen after its action
            if game.dump() == before:
                await press(pilot, "enter")
        assert game.dump() != before

    on_table(first_decision_with(kind), script)
