"""Steps through all that the others did since one's last turn, a turn at a time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final, NamedTuple

from core.text.marks import fragments
from core.views import LogLine
from tui.parts.acts import Act
from tui.parts.table import Note
from tui.parts.text import Paragraph
from tui.parts.things import Spot
from tui.present.log import since_last_turn
from tui.present.notes import DISMISS, OpenNote
from tui.present.people import People

ON: Final = Act("turn_recap", Spot("turns", 1), "next", "enter")
BACK: Final = Act("turn_recap", Spot("turns", -1), "before", "←")


class Step(NamedTuple):
    """A turn, or what came between two, such as a production."""

    seat: int | None  # whose turn it was
    heading: str
    lines: list[LogLine]

    def named(self, kind: str, line_kinds: Sequence[str]) -> list[int | str]:
        """What the spans of one kind refer to, in the lines of these kinds."""
        texts = [line.marked("text") for line in self.lines if line.kind in line_kinds]
        return [each.ref for text in texts for each in fragments(text) if each.kind == kind]


def steps_of(lines: Sequence[LogLine], seat: int | None, players: int) -> list[Step]:
    """An onlooker gets the last turn of each player."""
    recent = since_last_turn(lines, seat)
    if seat is None:
        starts = [index for index, line in enumerate(lines) if line.opens is not None]
        recent = range(min(starts[-players:], default=len(lines)), len(lines))
    steps: list[Step] = []
    for line in lines[recent.start : recent.stop]:
        if line.opens is not None or line.seat is None:
            steps.append(Step(line.opens, line.text, []))
        if line.seat is not None or line.opens is None:
            steps[-1].lines.append(line)
    return [step for step in steps if step.seat is not None or step.lines[1:]]


class Recap(OpenNote):
    def __init__(self, steps: list[Step], people: People, first: int = 0) -> None:
        self._steps, self._people, self._at = steps, people, first
        super().__init__(self.describe())

    @property
    def step(self) -> Step:
        return self._steps[self._at]

    def describe(self) -> Note:
        seat, heading, lines = self.step
        title = heading if seat is None else f"{self._people.whose(seat)} turn"
        last = self._at == len(self._steps) - 1
        acts = (replace(ON, label="done") if last else ON, BACK, replace(DISMISS, label="close"))
        runs = groupby([line for line in lines if line.seat is not None], lambda line: line.seat)
        paragraphs = tuple(self._paragraph(list(run)) for _, run in runs)
        title += f", {self._at + 1} of {len(self._steps)}"
        return Note("recap", title, paragraphs, acts, terse=True)

    def _paragraph(self, lines: list[LogLine]) -> Paragraph:
        """Of lines about one player."""
        name = self._people.names[lines[0].seat or 0]
        name += " (stand-in)" if any(line.stand_in for line in lines) else ""
        return self._people.paragraph(f"{name} {'; '.join(map(_deed, lines))}.")

    def act(self, act: Act) -> None:
        if act.on is None or self._at + int(act.on.name) == len(self._steps):
            self.closed = True
        else:
            self._at = max(0, self._at + int(act.on.name))


def _deed(line: LogLine) -> str:
    """A slot is named once, where it is taken."""
    cause = line.marked("cause")
    obvious = not cause or any(each.kind == "slot" for each in fragments(cause))
    return line.marked("text") + ("" if obvious else f" ({cause})")
