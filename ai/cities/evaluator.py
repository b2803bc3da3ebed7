"""Underwater Cities for the search."""

from ai import estimator
from ai.cities.features.seat import VERSION
from ai.cities.position import CitiesPosition, position_for
from ai.cities.styles import LIKINGS
from ai.estimator import Estimator
from ai.evaluator import Mindset
from core import Game
from core.cities.game import Cities
from core.cities.model.state import Step

_SHARES = {Step.PLAY: 0.8, Step.DISCARD: 0.15}
_PLAIN = Mindset()


def shipped_estimator() -> Estimator:
    return estimator.shipped("cities", VERSION)


class CitiesEvaluator:
    value_noise = 0.8  # points
    tree_error = 1.3
    rollout_noise = 2.4
    rollout_cost = 15
    longest_horizon = 3.0
    tree_share = 0.1
    patience = 1.0
    plans = tuple(style for style in LIKINGS if style)

    def position(self, game: Game, seat: int, mindset: Mindset = _PLAIN) -> CitiesPosition:
        assert isinstance(game, Cities)
        return position_for(game.state, seat, shipped_estimator(), mindset)

    def time_share(self, game: Game, seat: int) -> float:
        assert isinstance(game, Cities)
        stack = game.state.stack
        return _SHARES.get(stack[-1].step, 0.5) if stack else 0.4

    def is_bargaining(self, game: Game) -> bool:
        return False


EVALUATOR = CitiesEvaluator()
