"""Draws things as short labels in a row, where there is no room for tiles."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from tui.widgets.canvas import Canvas, Spot, fit, showing


@dataclass(frozen=True)
class Chip:
    spot: Spot
    text: str
    style: str = ""


def draw_chips(canvas: Canvas, area: Region, chips: list[Chip], cursor: Spot | None) -> None:
    """Fill an area, line by line. If they don't all fit, show the page that holds the cursor."""
    room = area.width - 2  # for the sign that there are more
    placed, line, x = [], 0, 0
    for chip in chips:
        text = f" {fit(chip.text, room - 2)} "
        if x and x + cell_len(text) > room:
            line, x = line + 1, 0
        placed.append((chip, text, x, *divmod(line, area.height)))
        x += cell_len(text) + 1
    shown = next((page for chip, _, _, page, _ in placed if chip.spot == cursor), 0)
    for chip, text, x, page, row in placed:
        # The other pages lie off the canvas to either side, where arrow keys can still find them.
        left = area.x + x + (page - shown) * canvas.width * 2
        style = "bold $background on $cursor" if chip.spot == cursor else chip.style
        canvas.write(left, area.y + row, text, style)
        canvas.mark(chip.spot, Region(left, area.y + row, cell_len(text), 1))
    if line >= area.height:
        following = [chip for chip, _, _, page, _ in placed if page > shown] or chips
        canvas.write(area.right - 1, area.bottom - 1, "▶", "bold $key")
        canvas.mark(showing(following[0].spot), Region(area.right - 2, area.bottom - 1, 2, 1))
