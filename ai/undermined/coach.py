"""Undermined for hints and reviews."""

import math
from collections.abc import Callable, Sequence

from ai.undermined import hindsight
from ai.undermined.evaluator import shipped_estimator
from core import Game, Move
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import Step

_SLIM = 0.01  # the network can't tell smaller chances apart


class UnderminedCoach:
    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """All but proposals and muting. A proposal can't be judged before it has its terms."""
        assert isinstance(game, Undermined)
        if game.state.stack[-1].step in (Step.DRAFT, Step.KNOCK):
            return []
        empty = (Verb.PROPOSE, Verb.MUTE)
        return [m for m in game.choices(seat) if decode(int(m)).verb not in empty]

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        return lambda chance: math.log(max(chance, _SLIM) / max(1 - chance, _SLIM))

    def chances(self, game: Game) -> list[float]:
        assert isinstance(game, Undermined)
        return hindsight.chances(game.state, shipped_estimator())

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Undermined)
        return Undermined(hindsight.reshuffled(game.state, seed))

    def format_value(self, value: float) -> str:
        return f"{value:.1%} in winning chances"


COACH = UnderminedCoach()
