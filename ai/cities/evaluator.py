"""Underwater Cities for the search: finishes the turn by instinct, then compares estimates."""

import math
from collections.abc import Sequence
from typing import Final, cast

from ai.cities.instinct import ratings
from ai.cities.position import estimate
from core import Game, Move
from core.cities import flow, rounds
from core.cities.game import Cities
from core.cities.state import State, Step
from core.cities.terms import SOLO_POINTS, Phase

_MARGIN: Final = 30.0  # the lead, in points, that is worth a value of about 0.73
_TURN_OPENINGS: Final = (Step.DISCARD, Step.PLAY)


def _state(game: Game) -> State:
    assert isinstance(game, Cities)
    return game.state


class CitiesEvaluator:
    def frame(self, game: Game, seat: int) -> Game:
        return game.copy(log=False)

    def values(self, game: Game) -> list[float]:
        state = _state(game)
        _finish_turn(state)
        seats = range(len(state.players))
        scores: Sequence[float] = game.scores()
        if state.phase is not Phase.OVER:
            scores = [estimate(state, seat, rounds.turns_left(state, seat)) for seat in seats]
        rivals = [
            max([scores[other] for other in seats if other != seat], default=SOLO_POINTS)
            for seat in seats
        ]
        return [0.5 + math.tanh((scores[seat] - rivals[seat]) / _MARGIN / 2) / 2 for seat in seats]

    def priors(self, game: Game, seat: int, moves: Sequence[Move]) -> list[float]:
        rated = ratings(_state(game), seat, cast("Sequence[int]", moves))
        best = max(rated)
        return [math.exp(rating - best) + 0.01 for rating in rated]

    def share(self, game: Game, seat: int) -> float:
        stack = _state(game).stack
        step = stack[-1].step if stack else None
        return 0.6 if step is Step.PLAY else 0.12 if step is Step.DISCARD else 0.35


def _finish_turn(state: State) -> None:
    """Half a turn can't be judged: the card is gone, and nothing is built yet."""
    while (seats := flow.waiting(state)) and not (
        state.stack and state.stack[-1].step in _TURN_OPENINGS
    ):
        moves = flow.choices(state, seats[0])
        rated = ratings(state, seats[0], moves)
        flow.play(state, seats[0], moves[rated.index(max(rated))])
