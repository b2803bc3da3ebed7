"""Underwater Cities for the search."""

from collections.abc import Sequence
from functools import cache

from ai import network
from ai.cities.position import CitiesPosition, SearchContext
from ai.cities.value import ScoreEstimator
from core import Game, Move
from core.cities.game import Cities
from core.cities.model.state import Step

_SHARES = {Step.PLAY: 0.8, Step.DISCARD: 0.15}


@cache
def _estimator(naive: bool) -> ScoreEstimator:
    return ScoreEstimator(network.shipped("cities", trust=0.0 if naive else 1.0))


class CitiesEvaluator:
    value_noise = 0.8  # points
    has_rollouts = True

    def position(self, game: Game, seat: int, naive: bool = False) -> CitiesPosition:
        assert isinstance(game, Cities)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        return CitiesPosition(state, SearchContext(state, seat, _estimator(naive)))

    def time_share(self, game: Game, seat: int) -> float:
        assert isinstance(game, Cities)
        stack = game.state.stack
        return _SHARES.get(stack[-1].step, 0.5) if stack else 0.4

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        return game.choices(seat)

    def format_value(self, value: float) -> str:
        return f"{value:.1f} points"
