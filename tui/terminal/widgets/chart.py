"""Draws lines over labelled axes. Each line has a sign of its own, as well as a colour."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.symbols import Run

SIGNS: Final = "●■◆▲×○"


class Line(NamedTuple):
    values: Sequence[float]  # evenly spaced from the left edge to the right
    sign: str
    style: str


class Axes(NamedTuple):
    low: float
    high: float
    form: str  # the format of a value
    across: str  # what the other axis counts
    labels: Mapping[int, str]  # of that axis, by the place of a value


def draw_chart(
    canvas: Canvas, lines: Sequence[Line], axes: Axes, marks: Mapping[int, Run] | None = None
) -> None:
    """`marks` stand on the lower axis, by the place of a value."""
    height, count = canvas.height - 2, len(lines[0].values)
    rows = {0, height - 1} | ({height // 2} if height % 2 else set())
    span = (axes.high - axes.low) or 1
    ticks = {y: format(axes.high - span * y / max(1, height - 1), axes.form) for y in rows}
    left = max(len(axes.across), *map(len, ticks.values())) + 1
    width = canvas.width - left - 1
    if height < 2 or width < 2 or not count:
        return

    def column(place: int) -> int:
        return left + 1 + round(place * (width - 1) / max(1, count - 1))

    for y in range(height):
        canvas.write(0, y, ticks.get(y, "").rjust(left - 1), "$muted")
        canvas.write(left, y, "┤" if y in ticks else "│", "$frame")
    canvas.write(left, height, "└" + "─" * width, "$frame")
    end = canvas.write(0, height + 1, axes.across, "$muted")
    for place, label in axes.labels.items():
        if (x := min(column(place), canvas.width - len(label))) > end:
            end = canvas.write(x, height + 1, label, "$muted")
    for place, (sign, style) in (marks or {}).items():
        canvas.write(column(place), height, sign, style)
    for x in range(width if count > 1 else 1):
        # Where lines meet, they take turns to be on top.
        for line in [*lines[x % len(lines) :], *lines[: x % len(lines)]]:
            value = _between(line.values, x * (count - 1) / (width - 1))
            y = round((axes.high - value) / span * (height - 1))
            canvas.write(left + 1 + x, max(0, min(height - 1, y)), line.sign, line.style)


def _between(values: Sequence[float], place: float) -> float:
    before, share = values[int(place)], place % 1
    return before + share * (values[min(int(place) + 1, len(values) - 1)] - before)
