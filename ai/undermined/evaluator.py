"""Undermined for the search."""

from ai.undermined.frame import UpToTheDice
from core import Game
from core.undermined.game import Undermined


class UnderminedEvaluator:
    doubt = 0.003  # of a chance of winning: about half a dollar
    foresight = False  # the dice of later turns drown the difference between two moves

    def frame(self, game: Game, seat: int, naive: bool = False) -> UpToTheDice:
        assert isinstance(game, Undermined)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        return UpToTheDice(state, seat)

    def share(self, game: Game, seat: int) -> float:
        return 0.4
