"""Draws the log, the chat, and the summary of what happened since one's last turn."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from textual.geometry import Region

from tui.parts.log import Entry, Log
from tui.parts.text import words
from tui.parts.things import Spot
from tui.present.commands import COMMANDS
from tui.terminal.widgets.bars import action_of
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import fit, split_words, width_of, wrap, wrap_text
from tui.terminal.widgets.symbols import Run, coloured, seat_style, with_symbols


def _chat_rows(text: str, seat: int | None, width: int, height: int = 999) -> list[list[Run]]:
    mark: Run = ("» ", "$muted" if seat is None else seat_style(seat))
    lines = wrap(text, width - 2, height)
    return [[("  ", "") if n else mark, (line, "bold")] for n, line in enumerate(lines)]


def chat_rows(chat: Sequence[Entry], width: int) -> int:
    return sum(len(_chat_rows(words(line.text), line.seat, width)) for line in chat)


def draw_chat(canvas: Canvas, chat: Sequence[Entry]) -> None:
    """The latest lines. Of one that is too long to fit, it draws the start."""
    rows: list[list[Run]] = []
    for line in reversed(chat):
        more = _chat_rows(words(line.text), line.seat, canvas.width)
        if len(rows) + len(more) > canvas.height:
            rows = rows or _chat_rows(words(line.text), line.seat, canvas.width, canvas.height)
            break
        rows = more + rows
    _draw(canvas, rows)


@lru_cache(maxsize=2048)
def _rows(line: Entry, names: tuple[str, ...], width: int) -> list[list[Run]]:
    if line.chat:
        return _chat_rows(words(line.text), line.seat, width)
    text = with_symbols(line.text)
    if line.seat is None:
        return [[(row, "bold $accent")] for row in wrap(f"── {words(text)}", width)]
    parts = [[(names[line.seat], seat_style(line.seat))]]
    parts += [[("(stand-in)", "$warning")]] if line.stand_in else []
    parts += map(coloured, split_words(text))
    parts += [[(word, "$muted")] for word in f"({line.cause})".split()] if line.cause else []
    rows: list[list[Run]] = [[]]
    for word in parts:
        if rows[-1] and width_of(rows[-1] + word) > width:
            rows.append([("  ", "")])
        rows[-1] += [*word, (" ", "")]
    return [_joined(row) for row in rows]


def _joined(runs: list[Run]) -> list[Run]:
    groups = groupby(runs, itemgetter(1))
    return [("".join(text for text, _ in alike), style) for style, alike in groups]


def draw_full_log(canvas: Canvas, log: Log, names: tuple[str, ...]) -> None:
    """The whole log, on a growing canvas."""
    rows = [_rows(line, names, canvas.width) for line in log.entries]
    if log.since is not None:
        rows.insert(log.since, [[("── Since your last turn ".ljust(canvas.width, "─"), "$cursor")]])
    _draw(canvas, [row for each in rows for row in each])


def draw_recap(canvas: Canvas, log: Log, names: tuple[str, ...]) -> int:
    """Draw a summary of each player's last moves. Returns the row after it, or 0 if it is empty."""
    y = 0
    if 0 < 2 * len(log.recap) < canvas.height:
        key = COMMANDS["recap"].key
        canvas.runs(0, 0, [("Since your last turn ", "$muted"), (f"({key})", "$key")])
        y = 1
    for done, (seat, text, stand_in) in enumerate(log.recap):
        who = fit(names[seat], 10) + (" (stand-in)" if stand_in else "")
        x = canvas.write(0, y, f"{who}: ", seat_style(seat))
        rows = max(1, (canvas.height - y) // (len(log.recap) - done))
        for row in wrap_text(with_symbols(text), canvas.width - x, rows):
            canvas.amounts(x, y, row)
            y += 1
    canvas.mark(Spot(ACTION, action_of(COMMANDS["recap"])), Region(0, 0, canvas.width, y))
    return y


def draw_latest(canvas: Canvas, log: Log, names: tuple[str, ...], top: int = 0) -> None:
    """As many of the last lines as fit whole, from row `top` down."""
    rows: list[list[Run]] = []
    for line in reversed(log.entries):
        more = _rows(line, names, canvas.width)
        if (rows or top) and top + len(rows) + len(more) > canvas.height:
            break
        rows = more + rows
    _draw(canvas, rows, top)


def _draw(canvas: Canvas, rows: list[list[Run]], top: int = 0) -> None:
    for y, row in enumerate(rows, start=top):
        x = 0
        for text, style in row:
            x = canvas.write(x, y, text, style)
