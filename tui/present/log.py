"""The log with its chat, and what has happened since one's last turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from core.text.english import number, with_count
from core.views import LogLine
from net.input_limits import check_chat
from net.protocol import REMARK, SEAT_CHANGE, Chat, ChatLine
from tui.parts.effects import Tell
from tui.parts.log import Entry, Log, Summary
from tui.parts.text import text_of, words
from tui.present.notes import Outbox
from tui.session.live import LiveSession

PHRASES: Final = ("Nice!", "Thanks!", "Good game!")  # that take one key or tap to say
_UNSEEN: Final = {"draw": "drew", "discard": "discarded"}  # by the kind of line


def say(session: LiveSession, line: str, outbox: Outbox) -> None:
    try:
        session.client.send(Chat(text=check_chat(line)))
    except ValueError as error:
        outbox.add(Tell(f"Not sent: {error}.", 12, "warning"))


def chat_text(line: ChatLine) -> str:
    spoken = line.kind in ("", REMARK)
    watching = line.seat is None and line.kind != SEAT_CHANGE
    name = f"{line.name} (watching)" if watching else line.name
    return f"{name}: {line.text}" if spoken else f"{name} {line.text}"


def chat_entries(chat: Sequence[ChatLine]) -> tuple[Entry, ...]:
    return tuple(Entry(line.seat, text_of(chat_text(line)), chat=True) for line in chat)


def without_secret(line: LogLine) -> LogLine:
    """For a screen that the others are looking at."""
    if not line.secret:
        return line
    cards = sum((span.field, span.kind) == ("text", "card") for span in line.spans)
    text = f"{_UNSEEN[line.kind]} {number(cards, ('card', 'cards'))}"
    return LogLine(seat=line.seat, text=text, kind=line.kind)


def since_last_turn(log: Sequence[LogLine], seat: int | None) -> range:
    """The lines of the others' turns that came after the seat's last, or before its first."""
    starts = [(index, line.opens) for index, line in enumerate(log) if line.opens is not None]
    end = len(log)
    while starts and starts[-1][1] == seat:  # the turn that is under way
        end = starts.pop()[0]
    start = end
    while starts and starts[-1][1] != seat and seat is not None:
        start = starts.pop()[0]
    return range(start, end)


class LogReader:
    """It words each line once, since a log only grows or is cut back."""

    def __init__(self) -> None:
        self._names: tuple[str, ...] = ()
        self._lines: Sequence[LogLine] = ()
        self._entries: list[Entry] = []

    def read(
        self,
        lines: Sequence[LogLine],
        chat: Sequence[ChatLine],
        names: tuple[str, ...],
        seat: int | None,
    ) -> Log:
        self._catch_up(lines, names)
        entries, recent = self._entries.copy(), since_last_turn(lines, seat)
        said = sorted(chat, key=lambda line: (line.place, line.number), reverse=True)
        for line, entry in zip(said, chat_entries(said), strict=True):
            entries.insert(min(line.place, len(lines)), entry)
        since = recent.start + sum(line.place <= recent.start for line in said)
        recap = _recap(lines[recent.start : recent.stop], names)
        return Log(tuple(entries), since if recent else None, recap)

    def _catch_up(self, lines: Sequence[LogLine], names: tuple[str, ...]) -> None:
        kept = min(len(lines), len(self._lines)) if names == self._names else 0
        while kept and lines[kept - 1] is not self._lines[kept - 1]:
            kept -= 1
        self._entries[kept:] = [
            Entry(
                line.seat,
                text_of(line.marked("text"), names),
                words(text_of(line.marked("cause"), names)),
                line.stand_in,
            )
            for line in lines[kept:]
        ]
        self._lines, self._names = lines, names


def _recap(lines: Sequence[LogLine], names: tuple[str, ...]) -> tuple[Summary, ...]:
    deeds: dict[int, Counter[str]] = {}
    marked: dict[str, str] = {}  # two copies of a card count as one
    for line in lines:
        if line.seat is not None and line.brief:
            brief = marked.setdefault(line.brief, line.marked("brief"))
            deeds.setdefault(line.seat, Counter())[brief] += 1
    stood_in = {line.seat for line in lines if line.stand_in}
    return tuple(
        Summary(
            seat,
            text_of(", ".join(with_count(*each) for each in counted.items()), names),
            seat in stood_in,
        )
        for seat, counted in deeds.items()
    )
