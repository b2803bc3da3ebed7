"""Undermined for the search."""

from collections.abc import Sequence

from ai.undermined.frame import UpToTheDice
from core import Game, Move
from core.undermined.game import Undermined
from core.undermined.moves import Verb, decode
from core.undermined.state import Step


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

    def advisable(self, game: Game, seat: int) -> Sequence[Move]:
        """A proposal is only as good as its terms, which come later."""
        assert isinstance(game, Undermined)
        if game.state.stack[-1].step in (Step.DRAFT, Step.KNOCK):
            return []
        empty = (Verb.PROPOSE, Verb.MUTE)
        return [m for m in game.choices(seat) if decode(int(m)).verb not in empty]

    def amount(self, value: float) -> str:
        return f"{value:.1%} in winning chances"
