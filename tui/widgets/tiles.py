"""Draws cards and buttons as framed tiles, in rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from textual.geometry import Region

from tui.widgets.canvas import Canvas, Spot, fit, showing, wrap

NARROWEST: Final = 19
_WIDEST: Final = 30


@dataclass(frozen=True)
class Tile:
    spot: Spot
    title: str
    text: str = ""
    foot: str = ""
    colour: str = "$frame"
    dim: bool = False
    raised: bool = False  # picked up, waiting for the rest of the choice


def draw_tile(
    canvas: Canvas, area: Region, tile: Tile, pointed: bool = False, key: str = ""
) -> None:
    x, y, width, height = area
    corners, edge, side = ("╭╮╰╯", "─", "│")
    if pointed or tile.raised:
        corners, edge, side = ("╔╗╚╝", "═", "║") if tile.raised else ("┏┓┗┛", "━", "┃")
    frame = "$faint" if tile.dim and not pointed else tile.colour
    canvas.write(x, y, corners[0] + edge * (width - 2) + corners[1], frame)
    canvas.write(x, y + height - 1, corners[2] + edge * (width - 2) + corners[3], frame)
    for row in range(y + 1, y + height - 1):
        canvas.write(x, row, side + " " * (width - 2) + side, frame)

    title = f" {fit(tile.title, width - 4)} "
    title_style = "$muted" if tile.dim else "bold"
    canvas.write(x + 1, y, title, "bold $background on $cursor" if pointed else title_style)
    if tile.foot:
        room = width - 7 if key else width - 4
        canvas.write(x + 1, y + height - 1, f" {fit(tile.foot, room)} ", frame)
    if key:
        canvas.write(x + width - 4, y + height - 1, f" {key} ", "$key")
    margin = 2 if len(wrap(tile.text, width - 4)) <= height - 2 else 1
    for row, line in enumerate(wrap(tile.text, width - 2 * margin, height - 2), start=y + 1):
        canvas.write(x + margin, row, line, "$muted" if tile.dim else "")
    canvas.restyle(area.shrink((1, 1, 1, 1)), "on $panel" if pointed else "on $surface")
    canvas.mark(tile.spot, area)


def draw_tray(
    canvas: Canvas,
    tiles: list[Tile],
    cursor: Spot | None,
    keys: Mapping[Spot, str],
    narrowest: int = NARROWEST,
) -> None:
    """Fill a canvas with tiles. If they don't all fit, show the page that holds the cursor."""
    if not tiles:
        return
    rows = min(max(1, canvas.height // 5), rows_needed(len(tiles), canvas.width, narrowest))
    columns = min(-(-len(tiles) // rows), max(1, canvas.width // narrowest))
    per_page = rows * columns
    margin = 2 if len(tiles) > per_page else 0
    width = min(_WIDEST, (canvas.width - 2 * margin) // columns)
    height = min(7, canvas.height // rows)
    page = next((i for i, tile in enumerate(tiles) if tile.spot == cursor), 0) // per_page
    for index, tile in enumerate(tiles):
        row, column = divmod(index % per_page, columns)
        # The other pages lie off the canvas to either side, where arrow keys can still find them.
        x = margin + column * width + (index // per_page - page) * canvas.width
        key = keys.get(tile.spot, "")
        draw_tile(canvas, Region(x, row * height, width, height), tile, tile.spot == cursor, key)
    for x, arrow, index in (
        (0, "◀", page * per_page - 1),
        (canvas.width - 2, " ▶", (page + 1) * per_page),
    ):
        if 0 <= index < len(tiles):
            canvas.write(x, canvas.height // 2, arrow, "bold $key")
            canvas.mark(showing(tiles[index].spot), Region(x, 0, 2, canvas.height))


def rows_needed(tiles: int, width: int, narrowest: int = NARROWEST) -> int:
    """One row if the tiles fit in it at all; otherwise rows of comfortable ones."""
    return 1 if tiles <= width // narrowest else -(-tiles // max(1, width // 26))


def draw_tile_grid(canvas: Canvas, y: int, tiles: list[Tile]) -> int:
    """Lay out tiles from a row downwards on a growing canvas, and return the row after them."""
    columns = max(1, canvas.width // 26)
    width = canvas.width // columns
    for first in range(0, len(tiles), columns):
        row = tiles[first : first + columns]
        height = 2 + max(len(wrap(tile.text, width - 4)) for tile in row)
        for column, tile in enumerate(row):
            draw_tile(canvas, Region(column * width, y, width, height), tile)
        y += height
    return y
