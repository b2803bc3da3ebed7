"""Draws buttons, and things that have no room for more than a label, in rows."""

from dataclasses import dataclass

from textual.geometry import Region

from tui.parts.text import Text, text_of, words
from tui.parts.things import Spot, Thing
from tui.terminal.widgets.canvas import CURSOR, Canvas, showing
from tui.terminal.widgets.lines import fit, fit_text, text_width
from tui.terminal.widgets.symbols import with_symbols

BUTTON = "on $panel"


@dataclass(frozen=True)
class Chip:
    spot: Spot
    text: Text
    style: str = BUTTON
    key: str = ""

    @property
    def label(self) -> Text:
        return text_of(f"{self.key} ") + self.text if self.key else self.text


def chip_for(thing: Thing) -> Chip:
    return Chip(thing.spot, with_symbols(thing.title), key=thing.key)


def _places(chips: list[Chip], width: int) -> list[Region]:
    places, line, x = [], 0, 0
    for chip in chips:
        length = min(width, text_width(chip.label) + 2)
        if x and x + length > width:
            line, x = line + 1, 0
        places.append(Region(x, line, length, 1))
        x += length + 1
    return places


def lines_needed(chips: list[Chip], width: int) -> int:
    return _places(chips, width)[-1].bottom if chips else 0


def draw_chips(
    canvas: Canvas, area: Region, chips: list[Chip], cursor: Spot | None, height: int = 1
) -> None:
    """Fill an area, line by line. If they don't all fit, show the page that holds the cursor."""
    lines = max(1, area.height // height)
    paged = lines_needed(chips, area.width) > lines
    placed = list(zip(chips, _places(chips, area.width - (2 if paged else 0)), strict=True))
    shown = next((place.y // lines for chip, place in placed if chip.spot == cursor), 0)
    for chip, place in placed:
        page, line = divmod(place.y, lines)
        # The other pages lie far off to either side.
        x, y = area.x + place.x + (page - shown) * 1000, area.y + line * height
        style = CURSOR if chip.spot == cursor else chip.style
        canvas.write(x, y, " " * place.width, style)
        for row in range(1, height):
            canvas.write(x, y + row, "▀" * place.width, "$cursor" if style == CURSOR else "$panel")
        if page == shown and chip.style == BUTTON and style != CURSOR:
            canvas.amounts(x + 1, y, fit_text(chip.label, place.width - 2), style)
        else:
            canvas.write(x + 1, y, fit(words(chip.label), place.width - 2), style)
        if style != CURSOR:
            canvas.write(x + 1, y, chip.key, f"{style} bold $key")
        canvas.mark(chip.spot, Region(x, y, place.width, height))
    if paged:
        following = [chip for chip, place in placed if place.y // lines > shown] or chips
        canvas.write(area.right - 1, area.bottom - height, "▶", "bold $key")
        canvas.mark(showing(following[0].spot), Region(area.right - 2, area.y, 2, area.height))
