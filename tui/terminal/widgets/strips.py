"""Draws cards as a list of strips, each a row or a few, where there is no room for tiles."""

from collections.abc import Collection, Mapping
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from tui.terminal.widgets.canvas import CURSOR, Canvas, Spot, fit, showing, wrap
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.tiles import NARROWEST, Tile, draw_tiles, tiles_fit

_INDENT: Final = 2  # for the key
_SHORTEST_NAME: Final = 12
_COLUMN: Final = 38  # the least width of a column


def draw_cards(
    canvas: Canvas,
    tiles: list[Tile],
    pointed: Collection[Spot],
    keys: Mapping[Spot, str],
    least_rows: int = 1,
    narrowest: int = NARROWEST,
) -> None:
    """As tiles if they all fit, or else as strips."""
    if tiles_fit(len(tiles), canvas.width, canvas.height, narrowest):
        draw_tiles(canvas, tiles, pointed, keys)
    else:
        draw_strips(canvas, tiles, pointed, keys, least_rows)


def columns_in(width: int) -> int:
    return max(1, width // _COLUMN)


def rows_wanted(tile: Tile, width: int) -> int:
    text = tile.short or tile.text
    if cell_len(f"{tile.name} {tile.badge} {text}") + _INDENT <= width:
        return 1
    return 1 + len(wrap(text, width - _INDENT))


def draw_strips(
    canvas: Canvas,
    tiles: list[Tile],
    pointed: Collection[Spot],
    keys: Mapping[Spot, str],
    least_rows: int = 1,
) -> None:
    """Fill a canvas, column by column. If they don't all fit, show the page with the cursor."""
    columns = min(columns_in(canvas.width), max(1, len(tiles)))
    if len(tiles) * least_rows > canvas.height // least_rows * least_rows * columns:
        least_rows = 1
    paged = len(tiles) > canvas.height * columns
    per_column = max(1, canvas.height if paged else -(-len(tiles) // columns))
    width, per_page = (canvas.width - (2 if paged else 0)) // columns, per_column * columns
    page = next((i for i, tile in enumerate(tiles) if tile.spot in pointed), 0) // per_page
    for first in range(0, len(tiles), per_column):
        column, y = tiles[first : first + per_column], 0
        wanted = [rows_wanted(tile, width - 1) for tile in column]
        sooner = [1 if tile.dim else rows for tile, rows in zip(column, wanted, strict=True)]
        heights = share(canvas.height, [least_rows] * len(column), sooner)
        heights = share(canvas.height, heights, wanted)
        # The other pages lie far off to either side.
        x = first % per_page // per_column * width + (first // per_page - page) * 1000
        for tile, height in zip(column, heights, strict=True):
            strip = Canvas(max(1, width - (1 if columns > 1 else 0)), height)
            _draw_strip(strip, tile, tile.spot in pointed, keys.get(tile.spot, ""))
            canvas.paste(strip, x, y)
            canvas.mark(tile.spot, Region(x, y, width, height))
            y += height
    if paged:
        following = (page + 1) * per_page
        spot = showing(tiles[following if following < len(tiles) else 0].spot)
        canvas.write(canvas.width - 1, canvas.height - 1, "▶", "bold $key")
        canvas.mark(spot, Region(canvas.width - 2, 0, 2, canvas.height))


def _draw_strip(canvas: Canvas, tile: Tile, pointed: bool, key: str) -> None:
    colour = "$faint" if tile.dim else "" if tile.colour == "$frame" else tile.colour
    style, text = "$faint" if tile.dim else "", tile.short or tile.text
    canvas.write(0, 0, key or ("▸" if tile.raised else ""), "bold $key")
    badge = f" {tile.badge}" if tile.badge else ""
    room = canvas.width - _INDENT - cell_len(badge)
    if canvas.height == 1 and text:
        room = max(_SHORTEST_NAME, room - cell_len(text) - 1)
    name_style = CURSOR if pointed else f"bold {colour}" if key or tile.raised else colour
    x = canvas.write(_INDENT, 0, fit(tile.name, room), name_style)
    x = canvas.amounts(x, 0, badge, style or "$muted")
    if canvas.height == 1:
        canvas.amounts(
            x + 1, 0, tile.text if x + cell_len(tile.text) < canvas.width else text, style
        )
        return
    if tile.foot and x + cell_len(tile.foot) + 2 <= canvas.width:
        canvas.right(0, tile.foot, "$faint")
    width = canvas.width - _INDENT
    text = tile.text if len(wrap(tile.text, width)) < canvas.height else text
    canvas.paragraph(_INDENT, 1, text, style)
    for y in range(1, canvas.height):
        canvas.write(0, y, "▌", colour or "$frame")
