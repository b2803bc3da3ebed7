"""Grades one seat's decisions in a finished game, by the chance of winning that they cost."""

from __future__ import annotations

import math
import statistics
from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from pydantic import BaseModel, Field

from ai.bots import SearchBot
from ai.coach import course
from ai.coach.course import Course, PastMove
from ai.coach.game_coach import coach_for
from ai.coach.hints import Analysis, Hint
from ai.levels import Level
from core import Game, Move

# A move that looks bad at a first glance is analysed again, for longer and with rollouts.
ROUGH: Final = 120  # simulations
CAREFUL: Final = 1000
_BEYOND_NOISE: Final = 2.0  # a regret must be twice the search's usual error to be a mistake
_GRADES: Final = (("blunder", 0.10), ("mistake", 0.04), ("slip", 0.0))  # by the least loss
_ACCURACY_SCALE: Final = 0.01  # a move that loses this much is 37% accurate
_GOOD_MOVES: Final = 2
# A move tempts if it gives the most at first sight, and a good player would at least look at it.
_FIRST_SIGHT: Final = Level("first sight", "", think=5.0, most_simulations=40, foresight=0.0)
_PLAIN_LEAD: Final = 0.5  # over the played move, in units of the search's usual error
_LEAST_PRIOR: Final = 0.03
_ROUGH_SHARE: Final = 0.3  # of the time
_LARGEST: Final = 10**9  # no game has so many points


class Option(Hint):
    loss: float  # of the chance of winning, against the best move
    sound: bool  # whether it is the best, as far as the search can tell


class Graded(BaseModel):
    """A mistake, or a good move."""

    number: int  # among all the game's moves
    step: int
    round: int
    grade: str
    stake: float  # the chance of winning that was lost, or saved
    played: Option
    other: Option  # the better move, or the tempting one
    lopsided: bool = False  # of a mistake: its stake is what it would be in a closer game
    options: list[Option] = Field(default_factory=list)  # of a mistake, to try it again


class Review(BaseModel):
    format: int = 1
    done: float = 0.0  # from 0 to 1
    problem: str = ""
    course: Course = Field(default_factory=Course)
    sources: dict[str, int] = Field(default_factory=dict)  # of the seat's points
    decisions: int = 0
    accuracy: float | None = None  # from 0 to 1
    mistakes: list[Graded] = Field(default_factory=list)  # the costliest first
    good_moves: list[Graded] = Field(default_factory=list)

    def is_whole(self) -> bool:
        """Whether it is finished, and its parts agree with each other."""
        rounds, chances, luck = self.course.rounds, self.course.chances, self.course.luck
        graded = [*self.mistakes, *self.good_moves]
        points = [point.step for point in self.course.turning_points]
        shares = [chance for by_seat in chances for chance in by_seat]
        shares += [self.accuracy or 0, *[each.stake for each in graded]]
        return (
            (self.done, self.problem) == (1, "")
            and len(rounds) == len(chances) > 0
            and all(len(by_seat) == len(luck) > 0 for by_seat in chances)
            and all(0 <= share <= 1 for share in shares)
            and all(abs(amount) < _LARGEST for amount in (*luck, *self.sources.values()))
            and all(0 <= step < len(rounds) for step in (*points, *[each.step for each in graded]))
            and len(set(points)) == len(points)
            and len({each.number for each in graded}) == len(graded) <= self.decisions
            and all(each.grade in dict(_GRADES) and each.options for each in self.mistakes)
            and (self.accuracy is None) == (self.decisions == 0)
        )


class _Rough(NamedTuple):
    past: PastMove
    loss: float
    foil: Move
    saving: float  # against the tempting move, if the played one is sound and that one is not


def review(
    steps: Sequence[Game], moves: Sequence[PastMove], seat: int, not_own: Collection[int] = ()
) -> Iterator[Review]:
    """Yield the review as it grows. The moves with the numbers in `not_own` are not graded."""
    found = Review(course=course.chances_in(steps), sources=steps[-1].point_sources(seat))
    yield found
    for _ in grade([past for past in moves if past.number not in not_own], seat, found):
        yield found
    found.course, found.done = course.with_luck(found.course, steps, moves), 1.0
    yield found


def grade(moves: Sequence[PastMove], seat: int, found: Review) -> Iterator[None]:
    """Fill in the review's grades and accuracy. It yields whenever it has got further."""
    decisions = [past for past in moves if past.seat == seat and _can_be_judged(past)]
    found.decisions, rough = len(decisions), list[_Rough]()
    for past in decisions:
        rough.append(_first_look(past))
        found.done = _ROUGH_SHARE * len(rough) / len(decisions)
        yield
    losses = {each.past.number: each.loss for each in rough}
    suspects = sorted([each for each in rough if each.loss], key=lambda each: -each.loss)
    for each in suspects:
        analysis = Analysis(each.past.game, seat, CAREFUL)
        losses[each.past.number] = _certain_loss(analysis, each.past.move)
        if analysis.regrets.get(each.past.move, 0.0) >= _BEYOND_NOISE:
            found.mistakes.append(_mistake(each.past, analysis))
            found.mistakes.sort(key=lambda mistake: -mistake.stake)
        found.done += 0.9 * (1 - _ROUGH_SHARE) / len(suspects)
        yield
    if losses:
        found.accuracy = statistics.fmean(math.exp(-x / _ACCURACY_SCALE) for x in losses.values())
    for each in sorted(rough, key=lambda each: -each.saving)[: 2 * _GOOD_MOVES]:
        if each.saving and len(found.good_moves) < _GOOD_MOVES:
            found.good_moves += _good_move(each.past, each.foil)
    yield


def _can_be_judged(past: PastMove) -> bool:
    moves = coach_for(past.game).hint_moves(past.game, past.seat)
    return past.move in moves and len(moves) > 1


def _first_look(past: PastMove) -> _Rough:
    analysis = Analysis(past.game, past.seat, ROUGH, rollouts=False)
    plain = SearchBot(_FIRST_SIGHT, past.number, None, None, rival="")
    regrets = plain.analyse(past.game, past.seat, list(analysis.regrets))
    foil = min(regrets, key=regrets.__getitem__)
    tempts = regrets.get(past.move, 0.0) >= _PLAIN_LEAD and analysis.prior(foil) >= _LEAST_PRIOR
    saving = _saving(analysis, past.move, foil) if tempts else 0.0
    return _Rough(past, _certain_loss(analysis, past.move), foil, saving)


def _certain_loss(analysis: Analysis, move: Move) -> float:
    """Without as much as the search's usual error."""
    return analysis.loss(max(0.0, analysis.regrets.get(move, 0.0) - 1))


def _saving(analysis: Analysis, played: Move, foil: Move) -> float:
    regret, tempting = (analysis.regrets.get(move, math.nan) for move in (played, foil))
    if regret < 1 and tempting - regret >= _BEYOND_NOISE:
        return analysis.loss(tempting) - analysis.loss(regret)
    return 0.0


def _option(analysis: Analysis, move: Move, worse: Move, name: str) -> Option:
    """A sound move's reason is its advantage over the worse one, which goes by that name."""
    regret, hint = analysis.regrets[move], analysis.hint(move)
    sound = regret < _BEYOND_NOISE / 2
    texts = {field: hint.marked(field) for field in ("text", "verdict", "why")}
    texts |= {"why": analysis.advantage(move, worse, name)} if sound else {}
    facts = hint.model_dump(exclude={"spans", *texts})
    return Option.model_validate(facts | texts | {"loss": analysis.loss(regret), "sound": sound})


def _graded(past: PastMove, grade: str, stake: float, played: Option, other: Option) -> Graded:
    place = {"number": past.number, "step": past.step, "round": past.game.round}
    return Graded(**place, grade=grade, stake=stake, played=played, other=other)


def _mistake(past: PastMove, analysis: Analysis) -> Graded:
    options = {
        move: _option(analysis, move, past.move, "the move played") for move in analysis.regrets
    }
    played = options[past.move]
    word = next(word for word, least in _GRADES if played.loss >= least)
    mistake = _graded(past, word, played.loss, played, options[analysis.best])
    mistake.options, mistake.lopsided = list(options.values()), analysis.is_lopsided()
    return mistake


def _good_move(past: PastMove, foil: Move) -> list[Graded]:
    """The move, if a longer look bears it out."""
    analysis = Analysis(past.game, past.seat, CAREFUL)
    if not (saving := _saving(analysis, past.move, foil)):
        return []
    played, other = (
        _option(analysis, move, foil, "the tempting move") for move in (past.move, foil)
    )
    return [_graded(past, "good move", saving, played, other)]
