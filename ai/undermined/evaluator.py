"""Undermined for the search.

A dollar matters far less than a roll of the dice, so sampled rolls would drown every choice in
noise. The search therefore stops short of the dice, and `Outlook` averages over them. For the same
reason the rivals follow their instinct, where a search would have them try out bad bargains.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, cast

from ai.undermined.instinct import candidates
from ai.undermined.outlook import Outlook
from core import Game, Move
from core.undermined import flow, sampling
from core.undermined.game import Undermined
from core.undermined.moves import Verb, encode
from core.undermined.state import State, Step

_SKIP: Final = encode(Verb.SKIP)
_STOPS: Final = (Step.DICE, Step.MINE, Step.NEXT_TURN)


class _UpToTheDice(Undermined):
    """One seat's view of the rest of a turn."""

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state)
        self.searcher = seat

    def apply(self, seat: int, move: Move) -> None:
        assert isinstance(move, int)
        flow.play(self.state, seat, move, _STOPS)
        _play_by_instinct(self.state, self.searcher)

    def copy(self, *, log: bool = True) -> _UpToTheDice:
        return _UpToTheDice(self.state.copy(log), self.searcher)

    def sample(self, seat: int, seed: int) -> _UpToTheDice:
        return _UpToTheDice(sampling.sample(self.state, seat, seed), self.searcher)


def _play_by_instinct(state: State, until: int | None = None) -> None:
    while (seats := flow.waiting(state)) and until not in seats:
        flow.play(state, seats[0], candidates(state, seats[0], thorough=False)[0], _STOPS)


def _state(game: Game) -> State:
    assert isinstance(game, Undermined)
    return game.state


class UnderminedEvaluator:
    def frame(self, game: Game, seat: int) -> Game:
        return _UpToTheDice(_state(game).copy(keep_log=False), seat)

    def values(self, game: Game) -> list[float]:
        assert isinstance(game, _UpToTheDice)
        state = game.state
        _play_by_instinct(state)
        if winners := game.winners():
            return [(seat in winners) / len(winners) for seat in range(game.players)]
        return Outlook(state, game.searcher).values()

    def priors(self, game: Game, seat: int, moves: Sequence[Move]) -> list[float]:
        first, *rest = candidates(_state(game), seat, thorough=True)
        weights = dict.fromkeys(rest, 1.0) | {first: 2.0}
        if _SKIP in weights:  # the next rock is a gamble, which takes many samples to judge
            weights[_SKIP] = 8.0
        return [weights.get(move, 0.0) for move in cast("Sequence[int]", moves)]

    def share(self, game: Game, seat: int) -> float:
        return 0.3 if _state(game).stack[-1].step is Step.MENU else 0.08
