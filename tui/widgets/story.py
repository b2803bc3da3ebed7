"""Draws the log."""

import re
from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len

from core.views import LogLine
from tui.session import YOU
from tui.widgets.canvas import Canvas, Run, wrap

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
        return ("You" if match[1] == "P" else "you") + "r" * bool(owning)

    return _PLAYER.sub(name, text)


def _rows(line: LogLine, names: Sequence[str], width: int) -> list[list[Run]]:
    line = line.model_copy(update={"text": named(line.text, names)})
    if line.seat is None:
        return [[(text, "bold $accent")] for text in wrap(f"── {line.text}", width)]
    words = [(names[line.seat], seat_style(line.seat)), *[(word, "") for word in line.text.split()]]
    words += [(word, "$muted") for word in f"({line.cause})".split()] if line.cause else []
    rows: list[list[Run]] = [[]]
    used = 0
    for word, style in words:
        if rows[-1] and used + cell_len(word) > width:
            rows.append([("  ", "")])
            used = 2
        rows[-1].append((word + " ", style))
        used += cell_len(word) + 1
    return rows


def draw_story(canvas: Canvas, log: Sequence[LogLine], names: Sequence[str]) -> None:
    """The whole log, on a growing canvas."""
    _draw(canvas, [row for line in log for row in _rows(line, names, canvas.width)])


def draw_latest(canvas: Canvas, log: Sequence[LogLine], names: Sequence[str], top: int = 0) -> None:
    """As many of the last lines as fit whole, from row `top` down."""
    rows: list[list[Run]] = []
    for line in reversed(log):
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
