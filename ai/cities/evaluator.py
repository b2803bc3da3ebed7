"""Underwater Cities for the search and the learner."""

import math
from collections.abc import Callable, Sequence

from ai import estimator
from ai.cities import hindsight, self_play, value
from ai.cities.features.seat import VERSION
from ai.cities.position import CitiesPosition, SearchContext
from ai.cities.styles import LIKINGS
from ai.estimator import Estimator
from ai.evaluator import Curriculum, Habits, final_chances
from ai.record import Record
from core import Game, Move
from core.cities.game import Cities
from core.cities.model.state import Step
from core.text import marks

_SHARES = {Step.PLAY: 0.8, Step.DISCARD: 0.15}
_PLAIN = Habits()


def _estimator() -> Estimator:
    return estimator.shipped("cities", VERSION)


class CitiesEvaluator:
    value_noise = 0.8  # points
    rollout_noise = 2.4
    rollout_cost = 10
    tree_share = 0.2
    patience = 1.0
    plans = tuple(style for style in LIKINGS if style)
    curriculum = Curriculum(
        version=VERSION,
        units=(256, 64),
        points=10.0,
        sharpness=0.12,
        score_weight=0.01,
        edge_weight=0.002,
        decay=0.1,
        carry=0.6,
        moments_per_turn=1.0,
        players=(2, 2, 1, 2, 3, 2, 2, 1, 2, 4),
        numbers=("credits", "kelp", "steelplast", "science", "points", "steps", "times", "most"),
    )

    def position(self, game: Game, seat: int, habits: Habits = _PLAIN) -> CitiesPosition:
        assert isinstance(game, Cities)
        state = game.state.copy(keep_log=False)
        state.decider = seat  # so that only what is revealed raises the barriers
        judge = value.Judge(state, seat, _estimator(), habits)
        return CitiesPosition(state, SearchContext(state, judge))

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        assert isinstance(game, Cities)
        (table,) = value.Judge(game.state, seat, _estimator(), _PLAIN).tables([game.state])
        table = value.with_goal(table)
        sharpness, goal = estimator.sharpness(table), table[1].base if game.players == 1 else 0.0
        return lambda lead: sharpness * (lead - goal) - math.log(len(table) - 1)

    def chances(self, game: Game) -> list[float]:
        assert isinstance(game, Cities)
        return hindsight.chances(game.state, _estimator())

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Cities)
        return Cities(hindsight.reshuffled(game.state, seed))

    def self_play(self, game: Game, estimators: list[Estimator], seed: int) -> Record:
        assert isinstance(game, Cities)
        record = self_play.play(game.state, estimators, seed)
        wins, scores = final_chances(game), value.final_scores(game.state)
        if game.players == 1:
            goal = record.moments[-1].open_rows[1].base
            record.finish([wins[0], 1 - wins[0]], [scores[0], goal])
        else:
            record.finish(wins, scores)
            record.merits = [score - sum(scores) / game.players for score in scores]
        return record

    def time_share(self, game: Game, seat: int) -> float:
        assert isinstance(game, Cities)
        stack = game.state.stack
        return _SHARES.get(stack[-1].step, 0.5) if stack else 0.4

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        return game.choices(seat)

    def format_value(self, value: float) -> str:
        return marks.amount(f"{value:.1f} points", "points")


EVALUATOR = CitiesEvaluator()
