"""Tells a player what has happened to them. It stays until they make a move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from core.text import marks
from core.text.english import capital, listed, with_count
from core.text.marks import fragments
from core.views import LogLine
from tui.parts.table import Notice
from tui.present.log import since_last_turn
from tui.present.people import People

_BAD: Final = ("broke", "decline", "hit", "cancelled")  # kinds of line
_LAPSES: Final = {"decline": "offer", "refuse": "call for help"}  # what went unanswered


@dataclass
class _Item:
    sentence: str
    bad: bool
    in_own_turn: bool
    card: int | str | None = None  # whose costs belong to it
    lead: str = "It"
    when: str = ""
    costs: Counter[str] = field(default_factory=Counter)

    def text(self) -> str:
        taken = listed([with_count(*each) for each in self.costs.items()])
        parts = (self.when, self.sentence, taken and f"{self.lead} cost you {taken}.")
        return " ".join(filter(None, parts))


class News:
    """One seat's. It outlasts its presenter, since the keyboard may be passed on."""

    def __init__(self, lines: Sequence[LogLine], seat: int | None) -> None:
        self._seat = seat
        self._start = self._shown = since_last_turn(lines, seat).start
        self._others: list[str] = []  # what has no line in the log
        self._others_shown = 0

    def add(self, marked: str) -> None:
        self._others.append(marked)

    def follow(self, lines: Sequence[LogLine]) -> None:
        """The log may have been cut back."""
        self._start, self._shown = min(self._start, len(lines)), min(self._shown, len(lines))

    def note_shown(self, lines: Sequence[LogLine]) -> None:
        self._shown, self._others_shown = len(lines), len(self._others)

    def clear(self) -> None:
        """Only what has been shown is forgotten."""
        self._start = self._shown
        self._others, self._others_shown = self._others[self._others_shown :], 0

    def notices(self, lines: Sequence[LogLine], people: People) -> tuple[Notice, ...]:
        items: list[_Item] = []
        openings = (lines[at].opens for at in reversed(range(self._start)))
        own_turn = next((seat for seat in openings if seat is not None), None) == self._seat
        for line in lines[self._start :] if self._seat is not None else ():
            if sentence := self._sentence(line, people):
                items.append(_Item(sentence, line.kind in _BAD, own_turn, _card_in(sentence)))
            elif line.cost and line.seat == self._seat:
                _item_for(items, line, own_turn).costs[line.marked("cost")] += 1
            elif line.opens is not None:
                own_turn = line.opens == self._seat
                for item in items:
                    item.card = None  # the same card in another turn is another bill
                    if own_turn and item.in_own_turn:  # or else it would seem to be about this one
                        item.when = "Earlier:" if item.when else "Last turn:"
        items += [_Item(marked, bad=False, in_own_turn=False) for marked in self._others]
        return tuple(
            Notice(people.say(item.text()), item.bad or bool(item.costs)) for item in items
        )

    def _sentence(self, line: LogLine, people: People) -> str:
        told = line.marked("told")
        if not line.stand_in or line.kind not in _LAPSES or line.seat is None:
            return told
        if line.seat == self._seat:
            return f"You didn't answer the {_LAPSES[line.kind]}, so it was turned down."
        if told and people.seats[line.seat].bot is None:
            return (
                f"{capital(marks.seat(line.seat))} didn't answer your {_LAPSES[line.kind]} in time."
            )
        return told


def _card_in(marked: str) -> int | str | None:
    return next((each.ref for each in fragments(marked) if each.kind == "card"), None)


def _item_for(items: list[_Item], line: LogLine, in_own_turn: bool) -> _Item:
    """That of the line's cause, which is added if it has none yet."""
    card = _card_in(line.marked("cause"))
    item = next((item for item in reversed(items) if item.card == card), None)
    if item is None:
        items.append(item := _Item("", True, in_own_turn, card, line.marked("cause")))
    return item
