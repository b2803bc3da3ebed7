"""Underwater Cities for hints and reviews."""

import math
from collections.abc import Callable, Sequence

from ai import estimator
from ai.cities import forecast, hindsight, lines, value
from ai.cities.evaluator import shipped_estimator
from ai.evaluator import Habits
from core import Game, Move
from core.cities.game import Cities
from core.text import marks


class CitiesCoach:
    scale, unit = 1.0, ""

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        return game.choices(seat)

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        assert isinstance(game, Cities)
        (table,) = value.Judge(game.state, seat, shipped_estimator(), Habits()).tables([game.state])
        table = value.with_goal(table)
        sharpness, goal = estimator.sharpness(table), table[1].base if game.players == 1 else 0.0
        return lambda lead: sharpness * (lead - goal) - math.log(len(table) - 1)

    def chances(self, game: Game) -> list[float]:
        assert isinstance(game, Cities)
        return hindsight.chances(game.state, shipped_estimator())

    def forecast(self, game: Game) -> list[dict[str, float]]:
        assert isinstance(game, Cities)
        return forecast.final_points(game.state, shipped_estimator())

    def outcome(self, game: Game, seat: int, plan: Sequence[Move]) -> Game:
        assert isinstance(game, Cities)
        return Cities(lines.outcome(game.state, seat, list(map(int, plan)), shipped_estimator()))

    def outlook(self, start: Game, outcome: Game, seat: int) -> dict[str, float]:
        assert isinstance(start, Cities) and isinstance(outcome, Cities)
        return lines.outlook(start.state, outcome.state, seat, shipped_estimator())

    def future(self, outcome: Game, seat: int, seed: int) -> list[Game]:
        assert isinstance(outcome, Cities)
        return list(map(Cities, lines.future(outcome.state, seat, seed, shipped_estimator())))

    def standing(self, start: Game, outcome: Game, seat: int) -> str:
        return ""

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Cities)
        return Cities(hindsight.reshuffled(game.state, seed))

    def format_value(self, value: float) -> str:
        return marks.amount(f"{value:.1f} points", "points") + " by the end"


COACH = CitiesCoach()
