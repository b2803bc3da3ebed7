"""A player's costliest habits, from the reviews of their games."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from ai.coach.game_coach import Lapse, coach_of
from ai.coach.judgement import Graded
from ai.coach.review import Review

_NAMED: Final = 3


class Habit(NamedTuple):
    name: str
    advice: str
    cost: float  # in a game, on average, and in the unit that the coach shows
    review: int  # the place of the one that has the example
    example: Graded | Lapse


def _cost_in_a_game(errors: Sequence[Graded | Lapse]) -> float:
    """A lapse follows from the mistakes that led to it, so only the larger of the two counts."""
    return max(
        math.fsum(each.cost for each in errors if isinstance(each, kind))
        for kind in (Graded, Lapse)
    )


def costliest(game: str, reviews: Sequence[Review]) -> list[Habit]:
    """The costliest first. The example is the worst mistake, or else the worst lapse."""
    found = []
    for name, advice in coach_of(game).habits.items():
        errors: dict[int, list[Graded | Lapse]] = defaultdict(list)
        for place, review in enumerate(reviews):
            errors[place] += [each for each in review.mistakes if each.theme == name]
            errors[place] += [each for each in review.lapses if each.theme == name]
        if examples := [(place, each) for place, some in errors.items() for each in some]:
            example = max(examples, key=lambda pair: (isinstance(pair[1], Graded), pair[1].cost))
            cost = math.fsum(map(_cost_in_a_game, errors.values())) / len(reviews)
            found.append(Habit(name, advice, cost, *example))
    return sorted(found, key=lambda habit: -habit.cost)[:_NAMED]
