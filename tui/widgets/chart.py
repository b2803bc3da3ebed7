"""Draws the players' scores over a game, each as a line of its own pattern."""

from collections.abc import Sequence
from typing import Final

from tui.widgets.canvas import Canvas, fit
from tui.widgets.log import seat_style

_MARKS: Final = "●■◆▲×○"
_AXIS: Final = 5


def draw_chart(canvas: Canvas, scores: Sequence[Sequence[int]], names: Sequence[str]) -> None:
    """Draw the chart. `scores` is by turn and then by seat."""
    legend = 18 if canvas.width >= 60 else 13
    width, height = canvas.width - _AXIS - legend, canvas.height
    if not scores or width < 2 or height < 2:
        return
    top = max(1, *map(max, scores))
    for y in range(height):
        label = (
            round(top * (height - 1 - y) / (height - 1))
            if y in (0, height // 2, height - 1)
            else ""
        )
        canvas.runs(0, y, [(f"{label:>3} ", "$muted"), ("│", "$frame")])
    for x in range(width):
        turn = scores[round(x * (len(scores) - 1) / (width - 1))]
        # Where lines meet, they take turns to be on top.
        for seat in sorted(range(len(names)), key=lambda seat: (seat + x) % len(names)):
            y = height - 1 - round(max(0, turn[seat]) * (height - 1) / top)
            canvas.write(_AXIS + x, y, _MARKS[seat], seat_style(seat))
    ranking = sorted(range(len(names)), key=lambda seat: -scores[-1][seat])
    for y, seat in enumerate(ranking):
        label = f"{_MARKS[seat]} {scores[-1][seat]:3} {fit(names[seat], legend - 8)}"
        canvas.write(_AXIS + width + 2, y, label, seat_style(seat))
