"""Undermined for the search."""

from collections.abc import Sequence

from ai.undermined.position import UnderminedPosition
from core import Game, Move
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import Step


class UnderminedEvaluator:
    value_noise = 0.003  # of a chance of winning: about half a dollar
    has_rollouts = False  # the dice of later turns hide the difference between two moves

    def position(self, game: Game, seat: int, naive: bool = False) -> UnderminedPosition:
        assert isinstance(game, Undermined)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        return UnderminedPosition(state, seat)

    def time_share(self, game: Game, seat: int) -> float:
        return 0.4

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """All but proposals and muting. A proposal can't be judged before it has its terms."""
        assert isinstance(game, Undermined)
        if game.state.stack[-1].step in (Step.DRAFT, Step.KNOCK):
            return []
        empty = (Verb.PROPOSE, Verb.MUTE)
        return [m for m in game.choices(seat) if decode(int(m)).verb not in empty]

    def format_value(self, value: float) -> str:
        return f"{value:.1%} in winning chances"
