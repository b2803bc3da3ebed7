"""Underwater Cities for hints and reviews."""

import math
from collections.abc import Callable, Mapping, Sequence

from ai import estimator
from ai.cities import forecast, habits, hindsight, lines, value
from ai.cities.evaluator import shipped_estimator
from ai.coach.game_coach import Lapse, Miss
from ai.evaluator import Aim, Mindset
from core import Game, Move
from core.cities.game import Cities
from core.cities.model.terms import ERA_ENDS, SOLO_CITIES, SOLO_POINTS, Count
from core.packs.challenges import Challenge
from core.text import marks


class CitiesCoach:
    scale, unit = 1.0, ""
    habits: Mapping[str, str] = habits.ADVICE

    def __init__(self, aim: Aim | None = None) -> None:
        self._aim = aim

    def aims(self, game: Game, challenge: Challenge) -> list[Aim]:
        found = []
        for medal, goal in challenge.goals.items() if game.players == 1 else ():
            points = max(goal.points or 0, goal.lead or 0, SOLO_POINTS if goal.win else 0)
            cities = [(Count.CITY.value, SOLO_CITIES)] if goal.win else []
            found.append(Aim(medal, points, (*goal.have.items(), *cities)))
        return found

    def towards(self, aim: Aim | None) -> "CitiesCoach":
        return CitiesCoach(aim)

    def theme(self, miss: Miss) -> tuple[str, str]:
        start, end, best = miss.start, miss.worse.outcome, miss.better.outcome
        assert isinstance(start, Cities) and isinstance(end, Cities) and isinstance(best, Cities)
        moves, ends = (int(miss.worse.moves[0]), int(miss.better.moves[0])), (end.state, best.state)
        costs = {int(move): cost for move, cost in miss.costs.items()}
        return habits.theme(start.state, miss.seat, moves, ends, miss.gains, costs)

    def follow_ups(self, game: Game, seat: int, plan: Sequence[Move]) -> list[str]:
        """A reason names what they build and gain."""
        return []

    def lapses(self, steps: Sequence[Game], seat: int) -> list[Lapse]:
        found = []
        for era, last_round in enumerate(ERA_ENDS, 1):
            in_era = [at for at, game in enumerate(steps[:-1]) if game.round <= last_round]
            if own := [at for at in in_era if steps[at].active == seat]:
                after = steps[in_era[-1] + 1]
                assert isinstance(after, Cities)
                found += [
                    Lapse(theme=theme, step=own[-1], round=last_round, cost=cost, text=text)
                    for theme, cost, text in habits.lapses(after.state, seat, era)
                    if cost >= 1
                ]
        return found

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        return game.choices(seat)

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        assert isinstance(game, Cities)
        judge = value.Judge(game.state, seat, shipped_estimator(), Mindset(aim=self._aim))
        (table,) = judge.tables([game.state])
        table = value.with_goal(table)
        sharpness, goal = estimator.sharpness(table), table[1].base if game.players == 1 else 0.0
        goal = self._aim.points if self._aim else goal
        return lambda lead: sharpness * (lead - goal) - math.log(len(table) - 1)

    def chances(self, game: Game) -> list[float]:
        assert isinstance(game, Cities)
        if self._aim:
            return [hindsight.chance_of_medal(game.state, self._aim, shipped_estimator())]
        return hindsight.chances(game.state, shipped_estimator())

    def forecast(self, game: Game) -> list[dict[str, float]]:
        assert isinstance(game, Cities)
        return forecast.final_points(game.state, shipped_estimator())

    def outcome(self, game: Game, seat: int, plan: Sequence[Move]) -> Game:
        assert isinstance(game, Cities)
        moves = list(map(int, plan))
        return Cities(lines.outcome(game.state, seat, moves, shipped_estimator(), self._aim))

    def outlook(self, start: Game, outcome: Game, seat: int) -> dict[str, float]:
        assert isinstance(start, Cities) and isinstance(outcome, Cities)
        return lines.outlook(start.state, outcome.state, seat, shipped_estimator(), self._aim)

    def future(self, outcome: Game, seat: int, seed: int) -> list[Game]:
        assert isinstance(outcome, Cities)
        states = lines.future(outcome.state, seat, seed, shipped_estimator(), self._aim)
        return list(map(Cities, states))

    def standing(self, start: Game, outcome: Game, seat: int) -> str:
        return ""

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Cities)
        return Cities(hindsight.reshuffled(game.state, seed))

    def format_value(self, value: float) -> str:
        return marks.amount(f"{value:.1f} points", "points") + " by the end"


COACH = CitiesCoach()
