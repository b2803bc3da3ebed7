"""A player's costliest habits, from the reviews of their games."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from ai.coach.game_coach import Lapse, coach_of
from ai.coach.judgement import Graded, without_repeats
from ai.coach.review import Review

_NAMED: Final = 3


class Habit(NamedTuple):
    name: str
    advice: str
    cost: float  # in a game, on average, and in the unit that the coach shows
    review: int  # the place of the one that has the example
    example: Graded | Lapse


def _total_cost(errors: Sequence[Sequence[Graded | Lapse]]) -> float:
    """They are given by game. One blunder makes no habit, so the worst counts like the next.

    A lapse follows from the mistakes that led to it, so in a game only the larger sum counts.
    """
    mistakes = sorted(each.cost for some in errors for each in some if isinstance(each, Graded))
    most = mistakes[-2] if len(mistakes) > 1 else 0.0
    return math.fsum(
        max(
            math.fsum(min(each.cost, most) for each in some if isinstance(each, Graded)),
            math.fsum(each.cost for each in some if isinstance(each, Lapse)),
        )
        for some in errors
    )


def costliest(game: str, reviews: Sequence[Review]) -> list[Habit]:
    """The costliest first. The example is the worst mistake or lapse."""
    found = []
    by_game: list[list[Graded | Lapse]]
    by_game = [[*without_repeats(review.mistakes), *review.lapses] for review in reviews]
    for name, advice in coach_of(game).habits.items():
        errors = [[each for each in some if each.theme == name] for some in by_game]
        if cost := _total_cost(errors):
            examples = [(place, each) for place, some in enumerate(errors) for each in some]
            example = max(examples, key=lambda pair: pair[1].cost)
            found.append(Habit(name, advice, cost / len(reviews), *example))
    return sorted(found, key=lambda habit: -habit.cost)[:_NAMED]
