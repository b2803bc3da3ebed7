"""One seat's play in a finished game: its course, its graded moves and its lapses."""

from __future__ import annotations

import math
import statistics
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final

from pydantic import BaseModel, Field

from ai.coach import course, medals
from ai.coach.course import Course, PastMove
from ai.coach.game_coach import Lapse, coach_for
from ai.coach.judgement import FORMAT, GRADES, Graded, Judgement, can_be_judged, judge
from core import Game
from core.packs.challenges import MEDALS, Challenge

_ACCURACY_SCALE: Final = 0.01  # a move that loses this much is 37% accurate
_GOOD_MOVES: Final = 2
_GRADING_SHARE: Final = 0.95  # of the time
_LARGEST: Final = 10**9  # no game has so many points


class Review(BaseModel):
    format: int = FORMAT
    done: float = 0.0  # from 0 to 1
    problem: str = ""
    course: Course = Field(default_factory=Course)
    sources: dict[str, int] = Field(default_factory=dict)  # of the seat's points
    decisions: int = 0
    accuracy: float | None = None  # from 0 to 1
    mistakes: list[Graded] = Field(default_factory=list)  # the costliest first
    good_moves: list[Graded] = Field(default_factory=list)
    lapses: list[Lapse] = Field(default_factory=list)

    def is_whole(self) -> bool:
        """Whether it is finished, and its parts agree with each other."""
        rounds, chances, luck = self.course.rounds, self.course.chances, self.course.luck
        graded, by_medal = [*self.mistakes, *self.good_moves], self.course.medals
        points = [point.step for point in self.course.turning_points]
        steps = [*points, *[each.step for each in graded], *[each.step for each in self.lapses]]
        shares = [chance for step in (*chances, *by_medal) for chance in step]
        shares += [self.accuracy or 0, *[each.stake for each in graded]]
        costs = [each.cost for each in graded] + [each.cost for each in self.lapses]
        return (
            (self.done, self.problem) == (1, "")
            and len(rounds) == len(chances) > 0
            and all(len(by_seat) == len(luck) > 0 for by_seat in chances)
            and [len(step) for step in by_medal] in ([], [len(MEDALS)] * len(rounds))
            and all(0 <= share <= 1 for share in shares)
            and all(abs(amount) < _LARGEST for amount in (*luck, *costs, *self.sources.values()))
            and all(0 <= step < len(rounds) for step in steps)
            and len(set(points)) == len(points)
            and len({each.number for each in graded}) == len(graded) <= self.decisions
            and all(each.grade in dict(GRADES) and each.options for each in self.mistakes)
            and (self.accuracy is None) == (self.decisions == 0)
        )


def review(
    steps: Sequence[Game],
    moves: Sequence[PastMove],
    seat: int,
    not_own: Collection[int] = (),
    challenge: Challenge | None = None,
    judged: Mapping[int, Judgement] = {},
) -> Iterator[Review]:
    """Yield the review as it grows.

    `not_own` has the numbers of the moves that are not graded, and `judged` those that have been.
    """
    aim = medals.in_question(steps[-1], challenge)
    found = Review(
        course=course.chances_in(steps, challenge, aim),
        sources=steps[-1].point_sources(seat),
        lapses=coach_for(steps[0]).lapses(steps, seat),
    )
    yield found
    own = [past for past in moves if past.number not in not_own]
    for _ in grade(own, seat, found, challenge, judged):
        yield found
    found.course, found.done = course.with_luck(found.course, steps, moves, aim), 1.0
    yield found


def _rank(graded: Graded) -> tuple[bool, float]:
    """In a challenge, what put a medal at risk comes before what would only have done so."""
    return bool(graded.medal) and graded.lopsided, -graded.stake


def grade(
    moves: Sequence[PastMove],
    seat: int,
    found: Review,
    challenge: Challenge | None = None,
    judged: Mapping[int, Judgement] = {},
) -> Iterator[None]:
    """Fill in the review's grades and accuracy. It yields whenever it has got further."""
    own = [past for past in moves if past.seat == seat]
    decisions = [past for past in own if can_be_judged(past.game, seat, past.move)]
    found.decisions, losses = len(decisions), list[float]()
    for past in decisions:
        judgement = judged.get(past.number)
        if judgement is None or judgement.move != past.move:
            judgement = judge(past.game, seat, past.move, challenge)
        if judgement.graded:
            graded = judgement.graded.model_copy(update={"number": past.number, "step": past.step})
            kind = found.mistakes if graded.options else found.good_moves
            kind[:] = sorted([*kind, graded], key=_rank)
            del found.good_moves[_GOOD_MOVES:]
        losses.append(judgement.loss)
        found.done = _GRADING_SHARE * len(losses) / len(decisions)
        yield
    if losses:
        found.accuracy = statistics.fmean(math.exp(-loss / _ACCURACY_SCALE) for loss in losses)
