"""Underwater Cities for the search."""

from collections.abc import Sequence
from functools import cache

from ai import network
from ai.cities.frame import Outset, RestOfTurn
from ai.cities.judge import Judge
from core import Game, Move
from core.cities.game import Cities
from core.cities.state import Step

_SHARES = {Step.PLAY: 0.8, Step.DISCARD: 0.15}


@cache
def _judge(naive: bool) -> Judge:
    return Judge(network.shipped("cities", trust=0.0 if naive else 1.0))


class CitiesEvaluator:
    doubt = 0.8  # points
    foresight = True

    def frame(self, game: Game, seat: int, naive: bool = False) -> RestOfTurn:
        assert isinstance(game, Cities)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        return RestOfTurn(state, Outset(state, seat, _judge(naive)))

    def share(self, game: Game, seat: int) -> float:
        assert isinstance(game, Cities)
        stack = game.state.stack
        return _SHARES.get(stack[-1].step, 0.5) if stack else 0.4

    def advisable(self, game: Game, seat: int) -> Sequence[Move]:
        return game.choices(seat)

    def amount(self, value: float) -> str:
        return f"{value:.1f} points"
