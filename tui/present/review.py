"""Puts a review into words: a list of topics, each with its details."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from ai.coach.review import Graded, Option, Review
from core.text.english import capital, listed, number
from net.protocol import SeatInfo
from tui.terminal.widgets.bars import duration
from tui.terminal.widgets.canvas import Run
from tui.terminal.widgets.log import named, seat_style
from tui.terminal.widgets.symbols import with_symbols

_NAMED_FIRST: Final = 3  # the other mistakes come last


class Topic(NamedTuple):
    id: str
    label: str
    paragraphs: list[Run]
    step: int | None = None  # of the saved game
    mistake: Graded | None = None


def topics(found: Review, names: Sequence[str], seats: Sequence[SeatInfo]) -> list[Topic]:
    mistakes = [_mistake(each, names) for each in found.mistakes]
    accuracy = "" if found.accuracy is None else f": accuracy {found.accuracy:.0%}"
    return [
        Topic("summary", f"Summary{accuracy}", list(_summary(found, names, seats))),
        *mistakes[:_NAMED_FIRST],
        *[_good_move(each, names) for each in found.good_moves],
        *[
            Topic(
                f"turn {point.step}",
                f"Turning point {place}, round {found.course.rounds[point.step]}",
                [(with_symbols(named(point.text, names)), "")],
                point.step,
            )
            for place, point in enumerate(found.course.turning_points, 1)
        ],
        *mistakes[_NAMED_FIRST:],
    ]


def _summary(found: Review, names: Sequence[str], seats: Sequence[SeatInfo]) -> Iterator[Run]:
    if found.problem:
        yield found.problem, ""
        return
    if found.done < 1:
        yield f"The coach is going through the game: {found.done:.0%}", "bold"
        yield "It judges each move by what the player knew then.", "$muted"
        return
    grades = Counter(mistake.grade for mistake in found.mistakes)
    faults = listed([number(count, (grade, f"{grade}s")) for grade, count in grades.items()])
    yield f"{capital(faults or 'no real fault')} in {found.decisions} decisions.", "bold"
    yield "Winning chances that came from luck, and from everyone's play:", "$muted"
    first, last = found.course.chances[0], found.course.chances[-1]
    for seat, luck in enumerate(found.course.luck):
        start = 1 / len(names) if len(names) > 1 else first[seat]
        play = last[seat] - start - luck
        yield f"{names[seat]}: luck {luck:+z.0%}, play {play:+z.0%}", seat_style(seat)
    times = (f"{name} {duration(seat.seconds)}" for name, seat in zip(names, seats, strict=True))
    yield f"Time used: {', '.join(times)}", "$muted"


def _move(lead: str, option: Option, names: Sequence[str], style: str) -> list[Run]:
    text, why = (with_symbols(named(each, names)) for each in (option.text, option.why))
    return [(f"{lead}: {text}", style), (f"{capital(why)}.", "$muted")]


def _stake(graded: Graded) -> str:
    return f"{graded.stake:.0%}" if graded.stake >= 0.02 else f"{graded.stake:.1%}"


def _mistake(mistake: Graded, names: Sequence[str]) -> Topic:
    label = f"{capital(mistake.grade)}, round {mistake.round}: -{_stake(mistake)}"
    lead = "In a closer game it would cost" if mistake.lopsided else "It cost"
    paragraphs = [
        (f"{lead} {_stake(mistake)} of the chance of winning.", "$cursor"),
        _move("Played", mistake.played, names, "")[0],
        *_move("Better", mistake.other, names, "bold"),
    ]
    return Topic(f"move {mistake.number}", label, paragraphs, mistake.step, mistake)


def _good_move(good: Graded, names: Sequence[str]) -> Topic:
    paragraphs = [
        *_move("Played", good.played, names, "bold"),
        _move(f"Tempting, but {_stake(good)} worse", good.other, names, "")[0],
    ]
    label = f"Good move, round {good.round}: +{_stake(good)}"
    return Topic(f"move {good.number}", label, paragraphs, good.step)
