"""Draws the log, and a summary of what happened since one's last turn."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Final

from core.text.english import capital, with_count
from core.views import LogLine
from net.protocol import REMARK, SEAT_CHANGE, ChatLine
from tui.terminal.widgets.canvas import Canvas, Run, fit, width_of, wrap
from tui.terminal.widgets.symbols import coloured, with_symbols

YOU: Final = "You"  # what the screens call their own seat
CHAT: Final = "chat"  # the kind of a line of chat in the log
_PLAYER: Final = re.compile(r"\b([Pp])layer ([1-9])\b('s)?")


def seat_style(seat: int) -> str:
    return f"$seat{seat}"


def named(text: str, names: Sequence[str]) -> str:
    """A game's text with people's names in place of "player 1"."""

    def name(match: re.Match[str]) -> str:
        seat, owning = int(match[2]) - 1, match[3] or ""
        if seat >= len(names):
            return match[0]
        if names[seat] != YOU:
            return names[seat] + owning
        pronoun = "your" if owning else "you"
        return capital(pronoun) if match[1] == "P" else pronoun

    return _PLAYER.sub(name, text)


def chat_text(line: ChatLine) -> str:
    spoken = line.kind in ("", REMARK)
    watching = line.seat is None and line.kind != SEAT_CHANGE
    name = f"{line.name} (watching)" if watching else line.name
    return f"{name}: {line.text}" if spoken else f"{name} {line.text}"


def with_chat(log: list[LogLine], chat: Sequence[ChatLine]) -> list[LogLine]:
    """The log, with each line of chat where it was said."""
    merged = log.copy()
    for line in sorted(chat, key=lambda line: (line.place, line.number), reverse=True):
        merged.insert(min(line.place, len(log)), _as_log_line(line.seat, chat_text(line)))
    return merged


@lru_cache(maxsize=1024)
def _as_log_line(seat: int | None, text: str) -> LogLine:
    return LogLine(seat=seat, text=text, kind=CHAT)


def chat_rows(text: str, seat: int | None, width: int) -> list[list[Run]]:
    mark: Run = ("» ", "$muted" if seat is None else seat_style(seat))
    lines = wrap(text, width - 2)
    return [[("  ", "") if n else mark, (line, "bold")] for n, line in enumerate(lines)]


def draw_chat(canvas: Canvas, chat: Sequence[ChatLine]) -> None:
    """The latest lines. Of one that is too long to fit, it draws the start."""
    rows: list[list[Run]] = []
    for line in reversed(chat):
        more = chat_rows(chat_text(line), line.seat, canvas.width)
        if len(rows) + len(more) > canvas.height:
            cut = fit(chat_text(line), (canvas.width - 2) * canvas.height)
            rows = rows or chat_rows(cut, line.seat, canvas.width)
            break
        rows = more + rows
    _draw(canvas, rows)


@lru_cache(maxsize=2048)
def _rows(line: LogLine, names: tuple[str, ...], width: int) -> list[list[Run]]:
    if line.kind == CHAT:
        return chat_rows(line.text, line.seat, width)
    text = with_symbols(named(line.text, names))
    if line.seat is None:
        return [[(row, "bold $accent")] for row in wrap(f"── {text}", width)]
    words = [[(names[line.seat], seat_style(line.seat))]]
    words += [[("(stand-in)", "$warning")]] if line.stand_in else []
    words += map(coloured, text.split())
    words += [[(word, "$muted")] for word in f"({line.cause})".split()] if line.cause else []
    rows: list[list[Run]] = [[]]
    for word in words:
        if rows[-1] and width_of(rows[-1] + word) > width:
            rows.append([("  ", "")])
        rows[-1] += [*word, (" ", "")]
    return [_joined(row) for row in rows]


def _joined(runs: list[Run]) -> list[Run]:
    groups = groupby(runs, itemgetter(1))
    return [("".join(text for text, _ in alike), style) for style, alike in groups]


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


def draw_full_log(
    canvas: Canvas, log: Sequence[LogLine], names: Sequence[str], seat: int | None
) -> None:
    """The whole log, on a growing canvas."""
    rows = [_rows(line, tuple(names), canvas.width) for line in log]
    if recent := since_last_turn(log, seat):
        rows.insert(
            recent.start, [[("── Since your last turn ".ljust(canvas.width, "─"), "$cursor")]]
        )
    _draw(canvas, [row for each in rows for row in each])


def draw_recap(
    canvas: Canvas, log: Sequence[LogLine], names: Sequence[str], seat: int | None
) -> int:
    """Draw a summary of each player's last moves. Returns the row after it, or 0 if it is empty."""
    summaries: dict[int, Counter[str]] = {}
    stood_in = {log[index].seat for index in since_last_turn(log, seat) if log[index].stand_in}
    for line in (log[index] for index in since_last_turn(log, seat)):
        if line.seat is not None and line.brief:
            summaries.setdefault(line.seat, Counter())[named(line.brief, names)] += 1
    y = 0
    if 0 < 2 * len(summaries) < canvas.height:
        canvas.button(0, 0, [("Since your last turn ", "$muted"), ("(l)", "$key")], "page('log')")
        y = 1
    for left, (actor, summary) in zip(range(len(summaries), 0, -1), summaries.items(), strict=True):
        who = fit(names[actor], 10) + (" (stand-in)" if actor in stood_in else "")
        x = canvas.write(0, y, f"{who}: ", seat_style(actor))
        text = with_symbols(", ".join(with_count(brief, n) for brief, n in summary.items()))
        for row in wrap(text, canvas.width - x, max(1, (canvas.height - y) // left)):
            canvas.amounts(x, y, row)
            y += 1
    return y


def draw_latest(canvas: Canvas, log: Sequence[LogLine], names: Sequence[str], top: int = 0) -> None:
    """As many of the last lines as fit whole, from row `top` down."""
    rows: list[list[Run]] = []
    for line in reversed(log):
        more = _rows(line, tuple(names), canvas.width)
        if (rows or top) and top + len(rows) + len(more) > canvas.height:
            break
        rows = more + rows
    _draw(canvas, rows, top)


def _draw(canvas: Canvas, rows: list[list[Run]], top: int = 0) -> None:
    for y, row in enumerate(rows, start=top):
        x = 0
        for text, style in row:
            x = canvas.write(x, y, text, style)
