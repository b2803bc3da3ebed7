"""Draws the log."""

from collections.abc import Sequence

from rich.cells import cell_len

from core.views import LogLine
from tui.widgets.canvas import Canvas, Run, wrap


def seat_style(seat: int) -> str:
    return f"$seat{seat}"


def _rows(line: LogLine, names: Sequence[str], width: int) -> list[list[Run]]:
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


def draw_latest(canvas: Canvas, log: Sequence[LogLine], names: Sequence[str]) -> None:
    """As many of the last lines as fit whole."""
    rows: list[list[Run]] = []
    for line in reversed(log):
        more = _rows(line, names, canvas.width)
        if rows and len(rows) + len(more) > canvas.height:
            break
        rows = more + rows
    _draw(canvas, rows)


def _draw(canvas: Canvas, rows: list[list[Run]]) -> None:
    for y, row in enumerate(rows):
        x = 0
        for text, style in row:
            x = canvas.write(x, y, text, style)
