"""Undermined for the search and the learner."""

import math
from collections.abc import Callable, Sequence

from ai import estimator
from ai.estimator import Estimator
from ai.evaluator import Curriculum, Habits, final_chances
from ai.record import Record
from ai.undermined import hindsight, memory, self_play
from ai.undermined.features.seat import VERSION
from ai.undermined.position import UnderminedPosition
from ai.undermined.styles import STYLES
from ai.undermined.viewpoint import Viewpoint
from core import Game, Move
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import Step

_PLAIN = Habits()
_SLIM = 0.01  # the network can't tell smaller chances apart


def shipped_estimator() -> Estimator:
    return estimator.shipped("undermined", VERSION)


class UnderminedEvaluator:
    value_noise = 0.003  # of a chance of winning: about half a dollar
    rollout_noise = 0.04
    rollout_cost = 80
    tree_share = 0.8
    patience = 0.3
    plans: tuple[str, ...] = ("gambler", "hoarder")
    curriculum = Curriculum(
        version=VERSION,
        units=(192, 48),
        points=1.0,
        sharpness=0.35,
        score_weight=0.0002,
        edge_weight=0.0,
        decay=1.0,
        carry=0.6,
        moments_per_turn=1.75,
        players=(4, 2, 4, 3, 2, 4, 2, 4, 5, 3, 4, 2, 4, 2, 6),
        numbers=("price", "bonus", "uses", "amount", "dollars", "value", "hardness", "copies"),
    )

    def position(self, game: Game, seat: int, habits: Habits = _PLAIN) -> UnderminedPosition:
        assert isinstance(game, Undermined)
        state = game.state.copy(keep_log=False)
        view = Viewpoint(state, seat, shipped_estimator())
        view.foresight, view.style = habits.foresight, STYLES[habits.style]
        view.memory = memory.recall(game.state, seat, view.style)
        if habits.attention < 1:
            view.overlook(state, habits.attention)
        return UnderminedPosition(state, view)

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        return lambda chance: math.log(max(chance, _SLIM) / max(1 - chance, _SLIM))

    def chances(self, game: Game) -> list[float]:
        assert isinstance(game, Undermined)
        return hindsight.chances(game.state, shipped_estimator())

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Undermined)
        return Undermined(hindsight.reshuffled(game.state, seed))

    def self_play(self, game: Game, estimators: list[Estimator], seed: int) -> Record:
        assert isinstance(game, Undermined)
        record, wins = self_play.play(game.state, estimators, seed), final_chances(game)
        record.finish(wins, [float(score) for score in game.scores()])
        par = 1 / game.players
        record.merits = [win - luck - par for win, luck in zip(wins, record.luck, strict=True)]
        return record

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


EVALUATOR = UnderminedEvaluator()
