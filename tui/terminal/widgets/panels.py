"""Puts a screen together from panels, each of which draws on a canvas of its own."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from textual.geometry import Region

from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import fit, padded

S = TypeVar("S")

# A rule is a top edge alone. The boxes of a column share their edges: it has a first, then a
# middle for each but the last.
Frame = Literal["none", "rule", "box", "first", "middle", "last"]
_CORNERS: dict[Frame, str] = {
    "rule": "──",
    "box": "╭╮",
    "first": "╭╮",
    "middle": "├┤",
    "last": "├┤",
}


@dataclass(frozen=True)
class Panel(Generic[S]):
    name: str
    area: Region
    draw: Callable[[Canvas, S], None]
    frame: Frame = "none"
    title: str | Callable[[Canvas, S], None] = ""  # a function draws over the top edge
    ground: str = ""
    version: Hashable = None  # if given, the drawing is kept until this changes

    @property
    def inside(self) -> Region:
        if self.frame == "none":
            return self.area
        sides = int(self.frame != "rule")
        return self.area.shrink((1, sides, int(self.frame in ("box", "last")), sides))


class Painter(Generic[S]):
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Canvas]] = {}

    def paint(self, canvas: Canvas, panels: list[Panel[S]], scene: S) -> None:
        for panel in panels:
            if panel.frame != "none" and panel.area.height > 0:
                _draw_frame(canvas, panel, scene)
            if panel.inside.width > 0 and panel.inside.height > 0:
                canvas.paste(self._drawing(panel, scene), *panel.inside.offset)

    def _drawing(self, panel: Panel[S], scene: S) -> Canvas:
        version = (panel.version, panel.inside.size)
        kept = self._kept.get(panel.name)
        if panel.version is None or kept is None or kept[0] != version:
            drawing = Canvas(*panel.inside.size, panel.ground)
            panel.draw(drawing, scene)
            self._kept[panel.name] = kept = (version, drawing)
        return kept[1]


def _draw_frame(canvas: Canvas, panel: Panel[S], scene: S) -> None:
    (x, y, width, height), corners = panel.area, _CORNERS[panel.frame]
    if panel.frame != "rule":
        for row in range(y + 1, y + height):
            canvas.write(x, row, "│", "$frame")
            canvas.write(x + width - 1, row, "│", "$frame")
    if panel.frame in ("box", "last"):
        canvas.write(x, y + height - 1, f"╰{'─' * (width - 2)}╯", "$frame")
    canvas.write(x, y, f"{corners[0]}{'─' * (width - 2)}{corners[1]}", "$frame")
    if callable(panel.title):
        edge = Canvas(width - 2, 1)
        edge.write(0, 0, "─" * edge.width, "$frame")
        panel.title(edge, scene)
        canvas.paste(edge, x + 1, y)
    elif panel.title:
        canvas.write(x + 1, y, padded(fit(panel.title, width - 4)), "bold $accent")


def top(area: Region, rows: int) -> tuple[Region, Region]:
    """The top rows of an area, and the rest. `bottom`, `left` and `right` are alike."""
    return area.split_horizontal(min(rows, area.height))


def bottom(area: Region, rows: int) -> tuple[Region, Region]:
    rest, taken = area.split_horizontal(max(0, area.height - rows))
    return taken, rest


def left(area: Region, columns: int) -> tuple[Region, Region]:
    return area.split_vertical(min(columns, area.width))


def right(area: Region, columns: int) -> tuple[Region, Region]:
    rest, taken = area.split_vertical(max(0, area.width - columns))
    return taken, rest


def share(room: int, least: list[int], wanted: list[int]) -> list[int]:
    """Give each its least, and then hand out the rest one by one, up to what each wants."""
    sizes = least.copy()
    while sum(sizes) < room and (short := [i for i, n in enumerate(sizes) if n < wanted[i]]):
        for index in short[: room - sum(sizes)]:
            sizes[index] += 1
    return sizes
