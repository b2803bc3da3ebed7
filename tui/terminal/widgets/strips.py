"""Draws things as a list of strips, each a row or a few, where there is no room for tiles."""

from collections.abc import Collection, Sequence
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from tui.parts.text import words
from tui.parts.things import Spot, Thing
from tui.terminal.widgets.canvas import CURSOR, Canvas, showing
from tui.terminal.widgets.lines import SPACE, fit, text_width, wrap_text
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.symbols import style_of, with_symbols
from tui.terminal.widgets.tiles import NARROWEST, draw_tiles, name_of, tiles_fit

_INDENT: Final = 2  # for the key
_COLUMN: Final = 38  # the least width of a column


def draw_cards(
    canvas: Canvas,
    things: Sequence[Thing],
    pointed: Collection[Spot],
    least_rows: int = 1,
    narrowest: int = NARROWEST,
) -> None:
    """As tiles if they all fit, or else as strips."""
    if tiles_fit(len(things), canvas.width, canvas.height, narrowest):
        draw_tiles(canvas, things, pointed)
    else:
        draw_strips(canvas, things, pointed, least_rows)


def rows_wanted(thing: Thing, width: int) -> int:
    text, badge = with_symbols(thing.short or thing.text), with_symbols(thing.badge)
    if cell_len(f"{name_of(thing)} {words(badge)} {words(text)}") + _INDENT <= width:
        return 1
    return 1 + len(wrap_text(text, width - _INDENT))


def draw_strips(
    canvas: Canvas, things: Sequence[Thing], pointed: Collection[Spot], least_rows: int = 1
) -> None:
    """Fill a canvas, column by column. If they don't all fit, show the page with the cursor."""
    columns = min(max(1, canvas.width // _COLUMN), max(1, len(things)))
    if len(things) * least_rows > canvas.height // least_rows * least_rows * columns:
        least_rows = 1
    paged = len(things) > canvas.height * columns
    per_column = max(1, canvas.height if paged else -(-len(things) // columns))
    width, per_page = (canvas.width - (2 if paged else 0)) // columns, per_column * columns
    page = next((i for i, thing in enumerate(things) if thing.spot in pointed), 0) // per_page
    for first in range(0, len(things), per_column):
        column, y = things[first : first + per_column], 0
        wanted = [rows_wanted(thing, width - 1) for thing in column]
        sooner = [1 if thing.dim else rows for thing, rows in zip(column, wanted, strict=True)]
        heights = share(canvas.height, [least_rows] * len(column), sooner)
        heights = share(canvas.height, heights, wanted)
        # The other pages lie far off to either side.
        x = first % per_page // per_column * width + (first // per_page - page) * 1000
        for thing, height in zip(column, heights, strict=True):
            strip = Canvas(max(1, width - (1 if columns > 1 else 0)), height)
            _draw_strip(strip, thing, thing.spot in pointed)
            canvas.paste(strip, x, y)
            canvas.mark(thing.spot, Region(x, y, width, height))
            y += height
    if paged:
        following = (page + 1) * per_page
        spot = showing(things[following if following < len(things) else 0].spot)
        canvas.write(canvas.width - 1, canvas.height - 1, "▶", "bold $key")
        canvas.mark(spot, Region(canvas.width - 2, 0, 2, canvas.height))


def _draw_strip(canvas: Canvas, thing: Thing, pointed: bool) -> None:
    colour, style = ("$faint", "$faint") if thing.dim else (style_of(thing.tint), "")
    whole, short = with_symbols(thing.text), with_symbols(thing.short or thing.text)
    canvas.write(0, 0, thing.key or ("▸" if thing.held else ""), "bold $key")
    badge = SPACE + with_symbols(thing.badge) if thing.badge else ()
    room = canvas.width - _INDENT - text_width(badge)
    name_style = CURSOR if pointed else f"bold {colour}" if thing.key or thing.held else colour
    x = canvas.write(_INDENT, 0, fit(name_of(thing), room), name_style)
    x = canvas.amounts(x, 0, badge, style or "$muted")
    if canvas.height == 1:
        canvas.amounts(x + 1, 0, whole if x + text_width(whole) < canvas.width else short, style)
        return
    if thing.foot and x + text_width(thing.foot) + 2 <= canvas.width:
        canvas.right(0, words(thing.foot), "$faint")
    whole_fits = len(wrap_text(whole, canvas.width - _INDENT)) < canvas.height
    canvas.paragraph(_INDENT, 1, whole if whole_fits else short, style)
    for y in range(1, canvas.height):
        canvas.write(0, y, "▌", colour or "$frame")
