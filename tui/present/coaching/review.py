"""Puts a review into words: a list of topics, each with its details."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from ai.coach.course import Course
from ai.coach.game_coach import GameCoach, Lapse, coach_of
from ai.coach.judgement import Graded, Option
from ai.coach.review import Review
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


def topics(game: str, found: Review, people: People) -> list[Topic]:
    mistakes = [_mistake(each, people, coach_of(game)) for each in found.mistakes]
    accuracy = "" if found.accuracy is None else f": accuracy {found.accuracy:.0%}"
    return [
        Topic("summary", f"Summary{accuracy}", list(_summary(found, people))),
        *mistakes[:_NAMED_FIRST],
        *[_lapse(each, people) for each in found.lapses],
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


def topic_id(error: Graded | Lapse) -> str:
    return f"move {error.number}" if isinstance(error, Graded) else f"{error.theme} {error.step}"


def aim(course: Course, players: int) -> str:
    """What the chart shows the chance of."""
    return "winning" if players > 1 else "each medal" if course.medals else "the solo goal"


def _goal(medal: str, people: People) -> str:
    return medal or ("winning" if len(people.names) > 1 else "the solo goal")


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
    decisions = number(found.decisions, ("decision", "decisions"))
    verdict = f"{capital(faults or 'no real fault')} in {decisions}."
    yield paragraph(verdict if found.decisions else "No move of their own to judge.", strong=True)
    if outcome := found.course.outcome:
        yield people.paragraph(outcome.marked("text"))
    names, goal = people.names, _goal(found.course.medal, people)
    whose = "everyone's play" if len(names) > 1 else "play"
    yield paragraph(f"Where the chance of {goal} came from:", "muted")
    first, last = found.course.chances[0], found.course.chances[-1]
    for seat, luck in enumerate(found.course.luck):
        start = 1 / len(names) if len(names) > 1 else first[seat]
        play = last[seat] - start - luck
        yield paragraph(f"{names[seat]}: luck {luck:+z.0%}, {whose} {play:+z.0%}", seat_tint(seat))
    yield paragraph(people.times(), "muted")


def _move(lead: str, option: Option, people: People, strong: bool = False) -> list[Paragraph]:
    return [
        people.paragraph(f"{lead}: {option.marked('text')}", strong=strong),
        people.paragraph(f"{capital(option.marked('why'))}."),
    ]


def _by_source(option: Option, unit: str) -> list[Paragraph]:
    parts = [f"{name} {change:+.1f}{unit}" for name, change in option.outlook.items()][
        :_SOURCES_NAMED
    ]
    return [paragraph(f"The played move, by source: {', '.join(parts)}.", "muted")] if parts else []


def _stake(graded: Graded) -> str:
    return f"{graded.stake:.0%}" if graded.stake >= 0.1 else f"{graded.stake:.1%}"


def _mistake(mistake: Graded, people: People, coach: GameCoach) -> Topic:
    label = f"{capital(mistake.grade)}, round {mistake.round}: -{_stake(mistake)}"
    closer = "The game was lopsided here. In a closer one, it would cost"
    lead = closer if mistake.lopsided else "It cost"
    theme = f"{mistake.theme}. " if mistake.theme in coach.habits else ""
    goal = _goal(mistake.medal, people)
    paragraphs = [
        paragraph(f"{theme}{lead} {_stake(mistake)} of the chance of {goal}.", "cursor"),
        _move("Played", mistake.played, people)[0],
        *_move("Better", mistake.other, people, strong=True),
        *_by_source(mistake.played, coach.unit),
    ]
    return Topic(topic_id(mistake), label, paragraphs, mistake.step, mistake)


def _lapse(lapse: Lapse, people: People) -> Topic:
    label = f"{lapse.theme}, round {lapse.round}"
    return Topic(topic_id(lapse), label, [people.paragraph(lapse.marked("text"))], lapse.step)


def _good_move(good: Graded, people: People) -> Topic:
    paragraphs = [
        *_move("Played", good.played, people, strong=True),
        _move(f"Tempting, but {_stake(good)} worse", good.other, people)[0],
    ]
    label = f"Good move, round {good.round}: +{_stake(good)}"
    return Topic(topic_id(good), label, paragraphs, good.step, good)
