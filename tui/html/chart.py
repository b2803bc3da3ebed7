"""Lays out the review's chart, in hundredths of its width and height."""

from typing import NamedTuple

from ai.coach.course import Course

_MOST_LABELS = 6


class Chart(NamedTuple):
    lines: list[str]  # by seat or medal, the points of its line
    rounds: list[tuple[float, int]]  # where some of them begin
    turning_points: list[float]
    chosen: float | None


def chart_of(course: Course, step: int | None) -> Chart | None:
    if len(course.chances) < 2:
        return None

    def across(step: int) -> float:
        return round(100 * step / (len(course.chances) - 1), 2)

    lines = [
        " ".join(f"{across(at)},{100 - 100 * chance:.1f}" for at, chance in enumerate(chances))
        for chances in zip(*(course.medals or course.chances), strict=True)
    ]
    rounds = sorted(set(course.rounds))
    labelled = rounds[:: 1 + len(rounds) // _MOST_LABELS]
    return Chart(
        lines,
        [(across(course.rounds.index(each)), each) for each in labelled],
        [across(point.step) for point in course.turning_points],
        None if step is None else across(step),
    )
