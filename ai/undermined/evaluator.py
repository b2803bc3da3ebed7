"""Undermined for the search."""

from ai import estimator
from ai.estimator import Estimator
from ai.evaluator import Mindset
from ai.undermined.deals import memory
from ai.undermined.features.seat import VERSION
from ai.undermined.position import UnderminedPosition
from ai.undermined.styles import STYLES
from ai.undermined.viewpoint import Viewpoint
from core import Game
from core.undermined.game import Undermined
from core.undermined.model.state import Step

_PLAIN = Mindset()


def shipped_estimator() -> Estimator:
    return estimator.shipped("undermined", VERSION)


class UnderminedEvaluator:
    value_noise = 0.003  # of a chance of winning: about half a dollar
    tree_error = 0.003
    rollout_noise = 0.04
    rollout_cost = 80
    longest_horizon = 1.0
    tree_share = 0.8
    patience = 0.3
    plans: tuple[str, ...] = ("gambler", "hoarder")

    def position(self, game: Game, seat: int, mindset: Mindset = _PLAIN) -> UnderminedPosition:
        assert isinstance(game, Undermined)
        state = game.state.copy(keep_log=False)
        state.at_table = False
        view = Viewpoint(state, seat, shipped_estimator())
        view.foresight, view.style = mindset.foresight, STYLES[mindset.style]
        view.has_manners = mindset.has_manners
        view.memory = memory.recall(game.state, seat, view.style)
        if mindset.attention < 1:
            view.overlook(state, mindset.attention)
        return UnderminedPosition(state, view)

    def time_share(self, game: Game, seat: int) -> float:
        return 0.4

    def is_bargaining(self, game: Game) -> bool:
        assert isinstance(game, Undermined)
        return game.state.stack[-1].step in (Step.HELP, Step.DEAL, Step.DRAFT)


EVALUATOR = UnderminedEvaluator()
