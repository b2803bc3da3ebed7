"""How a finished game went: everyone's chance of winning by turn, and what luck did to it."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from pydantic import BaseModel, Field

from ai.coach import medals
from ai.coach.game_coach import GameCoach, coach_for
from ai.evaluator import Aim
from core import Game, Move
from core.packs.challenges import Challenge
from core.text import marks
from core.text.english import capital, listed
from core.views import Worded

_OTHER_OUTCOMES: Final = 16  # what chance gave is compared with so many that it might have given
_TURNING_POINTS: Final = 3
_LEAST_SWING: Final = 0.05
_DEEDS_NAMED: Final = 3


class PastMove(NamedTuple):
    number: int  # its place among all the game's moves
    step: int  # of the turn that it was made in
    game: Game  # before it
    seat: int
    move: Move


class TurningPoint(Worded):
    step: int
    text: str


class Outcome(Worded):
    text: str


class Course(BaseModel):
    """A step is the start of a turn, or the end of the game."""

    rounds: list[int] = Field(default_factory=list)  # by step
    chances: list[list[float]] = Field(default_factory=list)  # by step and seat
    luck: list[float] = Field(default_factory=list)  # by seat, in chances of winning
    turning_points: list[TurningPoint] = Field(default_factory=list)
    # The rest is of a solo challenge.
    medal: str = ""  # the one that counts as winning in all the above
    medals: list[list[float]] = Field(default_factory=list)  # chances, by step and medal
    outcome: Outcome | None = None


def chances_in(
    steps: Sequence[Game], challenge: Challenge | None = None, aim: Aim | None = None
) -> Course:
    coach = coach_for(steps[0], aim)
    chances = [_rounded(coach.chances(game)) for game in steps]
    course = Course(rounds=[game.round for game in steps], chances=chances)
    if challenge and aim:
        course.medal, course.outcome = aim.medal, _outcome(steps[-1], challenge, aim)
        course.medals = [_rounded(medals.chances(game, challenge).values()) for game in steps]
    return course


def _rounded(chances: Iterable[float]) -> list[float]:
    return [round(chance, 4) for chance in chances]


def _outcome(end: Game, challenge: Challenge, aim: Aim) -> Outcome:
    won = challenge.medal(end, 0)
    text = f"{capital(won or 'no medal')}, with {marks.points(end.scores()[0])}."
    conditions = challenge.goals[aim.medal].conditions(end.name, end, 0)
    if missing := [condition.text for condition in conditions if not condition.met]:
        text += f" {capital(aim.medal)} needed {listed(missing)}."
    return Outcome(text=text)


def with_luck(
    course: Course, steps: Sequence[Game], moves: Sequence[PastMove], aim: Aim | None = None
) -> Course:
    players, coach = steps[0].players, coach_for(steps[0], aim)
    by_step = [[0.0] * players for _ in steps]
    for past in moves:
        if _reveals(past):
            for seat, gain in enumerate(_luck_of(coach, past)):
                by_step[past.step][seat] += gain
    # The deal is luck too. A solo game has no par to measure it against.
    deal = [chance - 1 / players if players > 1 else 0.0 for chance in course.chances[0]]
    luck = [sum(gains) for gains in zip(deal, *by_step, strict=True)]
    points = _turning_points(coach, course, steps, moves, by_step)
    return course.model_copy(update={"luck": luck, "turning_points": points})


def _reveals(past: PastMove) -> bool:
    """An answer that only leaves others to answer too has no luck in it."""
    if past.game.reversible(past.seat, past.move):
        return False
    after = past.game.copy(log=False)
    after.apply(past.seat, past.move)
    return (after.barriers, after.turn) != (past.game.barriers, past.game.turn)


def _luck_of(coach: GameCoach, past: PastMove) -> list[float]:
    """What a move led to, less what it leads to on average. So its mean is zero."""
    seeds = range(past.number * _OTHER_OUTCOMES, (past.number + 1) * _OTHER_OUTCOMES)
    games = [past.game.copy(log=False), *[coach.reshuffled(past.game, ~seed) for seed in seeds]]
    for game in games:
        game.apply(past.seat, past.move)
    by_seat = zip(*map(coach.chances, games), strict=True)
    return [real - statistics.fmean(others) for real, *others in by_seat]


def _turning_points(
    coach: GameCoach,
    course: Course,
    steps: Sequence[Game],
    moves: Sequence[PastMove],
    luck: list[list[float]],
) -> list[TurningPoint]:
    """The turns that moved the most of anyone's chance."""
    swings = []
    for step, (before, after) in enumerate(pairwise(course.chances)):
        changes = [abs(new - old) for old, new in zip(before, after, strict=True)]
        mover = steps[step].active
        # Between two players the swings are the same, and the mover's is the one to tell.
        seat = max(range(len(changes)), key=lambda each: changes[each] + 0.001 * (each == mover))
        swings.append((changes[seat], step, seat))
    largest = [each for each in sorted(swings)[-_TURNING_POINTS:] if each[0] >= _LEAST_SWING]
    points = []
    for _, step, seat in sorted(largest, key=lambda swing: swing[1]):
        old, new = course.chances[step][seat], course.chances[step + 1][seat]
        cause = ", mostly by luck" if luck[step][seat] / (new - old) >= 0.5 else ""
        chance = f"chance of {course.medal}" if course.medal else "chance"
        change = (
            f"{capital(marks.possessive(seat))} {chance} went from {old:.0%} to {new:.0%}{cause}."
        )
        in_step = [past for past in moves if past.step == step]
        deeds = _deeds(coach, steps[step], in_step, seat, math.copysign(1, new - old))
        points.append(TurningPoint(step=step, text=f"{change} {deeds}".strip()))
    return points


def _deeds(
    coach: GameCoach, start: Game, moves: Sequence[PastMove], seat: int, direction: float
) -> str:
    """What came of the move that did the most for a swing, and then of the moves after it."""
    game = start.copy()
    chances, lengths = [coach.chances(game)[seat]], [game.log_length(None)]
    for past in moves:
        game.apply(past.seat, past.move)
        chances.append(coach.chances(game)[seat])
        lengths.append(game.log_length(None))
    if not moves:
        return ""
    place = max(range(len(moves)), key=lambda at: direction * (chances[at + 1] - chances[at]))
    lines, count = game.log(None, lengths[place]), lengths[place + 1] - lengths[place]
    own, later = ([line for line in part if line.brief] for part in (lines[:count], lines[count:]))
    named = [line for line in own[-_DEEDS_NAMED:] + later if line.seat is not None][:_DEEDS_NAMED]
    parts = [
        f"by {marks.seat(doer)}: {listed([line.marked('brief') for line in deeds])}"
        for doer, deeds in groupby(named, key=lambda line: line.seat or 0)
    ]
    return f"The cause, {'; '.join(parts)}." if parts else ""
