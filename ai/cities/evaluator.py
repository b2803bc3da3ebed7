"""Underwater Cities for the search."""

from ai import estimator
from ai.cities import value
from ai.cities.features.seat import VERSION
from ai.cities.position import CitiesPosition, SearchContext
from ai.cities.styles import LIKINGS
from ai.estimator import Estimator
from ai.evaluator import Habits
from core import Game
from core.cities.game import Cities
from core.cities.model.state import Step

_SHARES = {Step.PLAY: 0.8, Step.DISCARD: 0.15}
_PLAIN = Habits()


def shipped_estimator() -> Estimator:
    return estimator.shipped("cities", VERSION)


class CitiesEvaluator:
    value_noise = 0.8  # points
    rollout_noise = 2.4
    rollout_cost = 10
    tree_share = 0.2
    patience = 1.0
    plans = tuple(style for style in LIKINGS if style)

    def position(self, game: Game, seat: int, habits: Habits = _PLAIN) -> CitiesPosition:
        assert isinstance(game, Cities)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        judge = value.Judge(state, seat, shipped_estimator(), habits)
        return CitiesPosition(state, SearchContext(state, judge))

    def time_share(self, game: Game, seat: int) -> float:
        assert isinstance(game, Cities)
        stack = game.state.stack
        return _SHARES.get(stack[-1].step, 0.5) if stack else 0.4


EVALUATOR = CitiesEvaluator()
