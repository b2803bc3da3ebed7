"""Puts a review into words: a list of topics, each with its details."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from ai.coach.review import Graded, Option, Review
from core.text.english import capital, listed, number
from tui.parts.text import Paragraph, paragraph, seat_tint
from tui.present.people import People

_SOURCES_NAMED: Final = 4
_NAMED_FIRST: Final = 3  # the other mistakes come last


class Topic(NamedTuple):
    id: str
    label: str
    paragraphs: list[Paragraph]
    step: int | None = None  # of the saved game
    graded: Graded | None = None

    @property
    def mistake(self) -> Graded | None:
        return self.graded if self.graded and self.graded.options else None


def topics(found: Review, people: People) -> list[Topic]:
    mistakes = [_mistake(each, people) for each in found.mistakes]
    accuracy = "" if found.accuracy is None else f": accuracy {found.accuracy:.0%}"
    return [
        Topic("summary", f"Summary{accuracy}", list(_summary(found, people))),
        *mistakes[:_NAMED_FIRST],
        *[_good_move(each, people) for each in found.good_moves],
        *[
            Topic(
                f"turn {point.step}",
                f"Turning point {place}, round {found.course.rounds[point.step]}",
                [people.paragraph(point.marked("text"))],
                point.step,
            )
            for place, point in enumerate(found.course.turning_points, 1)
        ],
        *mistakes[_NAMED_FIRST:],
    ]


def _summary(found: Review, people: People) -> Iterator[Paragraph]:
    if found.problem:
        yield paragraph(found.problem)
        return
    if found.done < 1:
        yield paragraph(f"The coach is going through the game: {found.done:.0%}", strong=True)
        yield paragraph("It judges each move by what the player knew then.", "muted")
        return
    grades = Counter(mistake.grade for mistake in found.mistakes)
    faults = listed([number(count, (grade, f"{grade}s")) for grade, count in grades.items()])
    verdict = f"{capital(faults or 'no real fault')} in {found.decisions} decisions."
    yield paragraph(verdict, strong=True)
    yield paragraph("Winning chances that came from luck, and from everyone's play:", "muted")
    names = people.names
    first, last = found.course.chances[0], found.course.chances[-1]
    for seat, luck in enumerate(found.course.luck):
        start = 1 / len(names) if len(names) > 1 else first[seat]
        play = last[seat] - start - luck
        yield paragraph(f"{names[seat]}: luck {luck:+z.0%}, play {play:+z.0%}", seat_tint(seat))
    yield paragraph(people.times(), "muted")


def _move(lead: str, option: Option, people: People, strong: bool = False) -> list[Paragraph]:
    return [
        people.paragraph(f"{lead}: {option.marked('text')}", strong=strong),
        people.paragraph(f"{capital(option.marked('why'))}."),
    ]


def _by_source(option: Option) -> list[Paragraph]:
    parts = [f"{name} {change:+.1f}" for name, change in option.outlook.items()][:_SOURCES_NAMED]
    return (
        [paragraph(f"Where the played move differs: {', '.join(parts)}.", "muted")] if parts else []
    )


def _stake(graded: Graded) -> str:
    return f"{graded.stake:.0%}" if graded.stake >= 0.02 else f"{graded.stake:.1%}"


def _mistake(mistake: Graded, people: People) -> Topic:
    label = f"{capital(mistake.grade)}, round {mistake.round}: -{_stake(mistake)}"
    lead = "In a closer game it would cost" if mistake.lopsided else "It cost"
    paragraphs = [
        paragraph(f"{lead} {_stake(mistake)} of the chance of winning.", "cursor"),
        _move("Played", mistake.played, people)[0],
        *_move("Better", mistake.other, people, strong=True),
        *_by_source(mistake.played),
    ]
    return Topic(f"move {mistake.number}", label, paragraphs, mistake.step, mistake)


def _good_move(good: Graded, people: People) -> Topic:
    paragraphs = [
        *_move("Played", good.played, people, strong=True),
        _move(f"Tempting, but {_stake(good)} worse", good.other, people)[0],
    ]
    label = f"Good move, round {good.round}: +{_stake(good)}"
    return Topic(f"move {good.number}", label, paragraphs, good.step, good)
