"""What a member has at a table: deadlines, the next game, their notes, and what they missed."""

from collections.abc import Sequence
from typing import Final

from core.text import marks
from core.text.english import capital, listed, number
from core.views import LogLine
from net.input_limits import LONGEST_NOTES, check_notes
from net.protocol import REMARK
from net.protocol.club import AtTable, SetNotes
from tui.parts.acts import Act
from tui.parts.effects import Ask, Open, Tell
from tui.parts.log import Entry
from tui.parts.table import Notice
from tui.parts.text import Paragraph, paragraph, seat_tint, text_of
from tui.parts.things import Section
from tui.present.club import wording
from tui.present.commands import Handlers, command
from tui.present.log import LogReader
from tui.present.notes import Outbox
from tui.present.people import People
from tui.session.live import LiveSession

PAGE: Final = "since"
KEEP_NOTES: Final = Act("keep_notes")


class MemberAtTable:
    def __init__(self, session: LiveSession, outbox: Outbox) -> None:
        self._session, self._outbox = session, outbox
        # Fixed for this visit, since the host counts each move as having seen the table.
        self._lines_seen, self._chat_seen = self._own.lines_seen, self._own.chat_seen
        if session.update.table.days and self._is_seated and self._has_missed_something():
            outbox.add(Open("page", PAGE))

    @property
    def _own(self) -> AtTable:
        assert self._session.update.club is not None
        return self._session.update.club

    @property
    def _is_seated(self) -> bool:
        return self._session.update.seat is not None

    def _has_missed_something(self) -> bool:
        """At the end, the scores come first."""
        session, seat = self._session, self._session.update.seat
        lines = session.log[self._lines_seen :]
        deeds = any(line.told or line.brief for line in lines if line.seat != seat or line.stand_in)
        chat = (line for line in session.chat if line.seat != seat and line.kind != REMARK)
        said = any(line.number > self._chat_seen for line in chat)
        return not session.update.table.over and (deeds or said or bool(self._own.notes))

    def notices(self) -> list[Notice]:
        update = self._session.update
        if update.seat is None:
            return []
        seat, waiting = update.table.seats[update.seat], len(self._own.waiting)
        if (hours := seat.hours_left) is not None and not seat.bot:
            text = f"You have {wording.time_left(hours)} for this turn."
            return (
                [Notice(text_of(text))]
                if hours < 24 and not seat.on_holiday and self._session.needed()
                else []
            )
        if self._session.needed() or not (update.table.days or (waiting and update.table.over)):
            return []
        parts = [self._about_the_others()]
        if waiting:
            parts.append(
                f"{capital(number(waiting, ('other game waits', 'other games wait')))} for you."
            )
        acts = [command("next_game", "next game" if waiting else "your games")]
        acts += [Act("standing_answer", label="orders", key="@")] if self._own.orders else []
        text = " ".join(filter(None, parts)) or "Nothing else waits for you."
        return [Notice(text_of(text), acts=tuple(acts))]

    def _about_the_others(self) -> str:
        waited_for = [
            seat
            for seat in self._session.update.table.seats
            if seat.hours_left is not None and not seat.bot
        ]
        if resting := [str(seat.name) for seat in waited_for if seat.on_holiday]:
            return f"{listed(resting)} {'is' if len(resting) == 1 else 'are'} on holiday."
        if not waited_for:
            return ""
        last = max(waited_for, key=lambda seat: seat.hours_left or 0)
        return f"{last.name} has {wording.time_left(last.hours_left or 0)} left."

    def handlers(self) -> Handlers:
        return {
            "next_game": self._go_to_the_next,
            "notes": self._ask_for_notes,
            "since": lambda _: self._outbox.add(Open("page", PAGE)),
        }

    def _go_to_the_next(self, _: Act) -> None:
        if self._own.waiting:
            self._session.client.go_to(self._own.waiting[0], watch=False)
        else:
            self._session.to_hall()

    def _ask_for_notes(self, _: Act) -> None:
        about = "Only you see them, whenever you come back to this game."
        self._outbox.add(Ask("Your notes", about, self._own.notes, LONGEST_NOTES, KEEP_NOTES))

    def keep_notes(self, text: str) -> None:
        try:
            self._session.client.send(SetNotes(text=check_notes(text)))
        except ValueError as error:
            self._outbox.add(Tell(f"Not kept: {error}.", 12, "warning"))
        else:
            self._outbox.add(Tell("Your notes are kept.", 2))

    def page(self, lines: Sequence[LogLine], people: People) -> list[Section]:
        update, start = self._session.update, self._lines_seen
        sections = []
        seat = update.table.seats[update.seat or 0]
        if seat.hours_left is not None and not seat.bot:
            after = " after your holiday" if seat.on_holiday else ""
            left = f"It is your turn. You have {wording.time_left(seat.hours_left)}{after}."
            sections.append(Section(paragraphs=(paragraph(left, strong=True),)))
        if self._own.notes:
            sections.append(Section("Your notes", paragraphs=(paragraph(self._own.notes),)))
        said = [
            line.model_copy(update={"place": max(0, line.place - start)})
            for line in self._session.chat
            if line.number > self._chat_seen and line.kind != REMARK
        ]
        log = LogReader().read(lines[start:], said, people.names, update.seat)
        happened = tuple(_line(entry, people.names) for entry in log.entries)
        nothing = (paragraph("Nothing has happened.", "muted"),)
        return [*sections, Section("Since you were last here", paragraphs=happened or nothing)]


def _line(entry: Entry, names: tuple[str, ...]) -> Paragraph:
    if entry.chat:
        return Paragraph(entry.text, "" if entry.seat is None else seat_tint(entry.seat))
    if entry.seat is None:
        return Paragraph(entry.text, "muted", strong=True)
    who = text_of(
        f"{capital(marks.seat(entry.seat))}{' (stand-in)' if entry.stand_in else ''} ", names
    )
    return Paragraph((*who, *entry.text, *text_of(f" ({entry.cause})" if entry.cause else "")))
