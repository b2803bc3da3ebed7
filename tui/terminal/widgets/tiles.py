"""Draws cards as framed tiles, in a row or a grid."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from tui.terminal.widgets import pictures
from tui.terminal.widgets.canvas import CURSOR, Canvas, Spot, fit, wrap

NARROWEST: Final = 20
_WIDEST: Final = 36


@dataclass(frozen=True)
class Tile:
    spot: Spot
    title: str
    text: str = ""
    foot: str = ""
    colour: str = "$frame"
    dim: bool = False
    raised: bool = False  # picked up, waiting for the rest of the choice
    mark: str = ""  # the sign of its kind
    motif: str = ""  # of its picture
    short: str = ""  # for where the text doesn't fit
    badge: str = ""  # a word or two that are shown even on a single line
    flavour: str = ""  # shown where there is room left

    @property
    def name(self) -> str:
        return f"{self.mark} {self.title}" if self.mark else self.title


def draw_tile(
    canvas: Canvas, area: Region, tile: Tile, pointed: bool = False, key: str = ""
) -> None:
    canvas.paste(_drawing(tile, area.width, area.height, pointed, key), area.x, area.y)
    canvas.mark(tile.spot, area)


@lru_cache(maxsize=256)
def _drawing(tile: Tile, width: int, height: int, pointed: bool, key: str) -> Canvas:
    canvas = Canvas(width, height)
    corners, edge, side = ("╭╮╰╯", "─", "│")
    if pointed or tile.raised:
        corners, edge, side = ("╔╗╚╝", "═", "║") if tile.raised else ("┏┓┗┛", "━", "┃")
    frame = "$faint" if tile.dim and not pointed else tile.colour
    for row in range(1, height - 1):
        canvas.write(0, row, side + " " * (width - 2) + side, frame)
    canvas.write(0, 0, corners[0] + edge * (width - 2) + corners[1], frame)
    canvas.write(0, height - 1, corners[2] + edge * (width - 2) + corners[3], frame)

    name = f" {tile.name} " if cell_len(tile.name) <= width - 4 else fit(tile.name, width - 2)
    canvas.write(1, 0, name, CURSOR if pointed else "$muted" if tile.dim else "bold")
    if foot := " ".join(filter(None, [tile.badge, tile.foot])):
        room = width - 5 if key else width - 2
        foot = foot if cell_len(foot) <= room or not tile.badge else tile.badge
        canvas.amounts(
            1, height - 1, f" {foot} " if len(foot) < room - 1 else fit(foot, room), frame
        )
    if key:
        canvas.write(width - 4, height - 1, f" {key} ", "bold $key")
    face = Canvas(max(0, width - 2), max(0, height - 2), "on $panel" if pointed else "on $surface")
    _draw_face(face, tile)
    canvas.paste(face, 1, 1)
    return canvas


def _draw_face(canvas: Canvas, tile: Tile) -> None:
    """The text, beside the picture if there is room for both."""
    picture = pictures.PICTURES.get(tile.motif) if canvas.height >= pictures.HEIGHT else None
    indents = [pictures.WIDTH + 2, 1, 0] if picture else [1, 0]
    forms = [(text, x) for text in (tile.text, tile.short or tile.text) for x in indents]
    text, x = next(
        ((text, x) for text, x in forms if _fits(text, canvas.width - x, canvas.height)), forms[-1]
    )
    lines = wrap(text, canvas.width - x, canvas.height)
    flavour = wrap(tile.flavour, canvas.width - x) if tile.flavour else []
    height = len(lines) + len(flavour)
    height = height if height <= canvas.height else len(lines)
    top = (canvas.height - height) // 2 if canvas.height > pictures.HEIGHT else 0
    draw_flavour(canvas, x, top + len(lines), tile.flavour)
    for y, line in enumerate(lines, start=top):
        canvas.amounts(x, y, line, "$muted" if tile.dim else "")
    if picture and x > pictures.WIDTH:
        colour, *rows = picture
        for y, row in enumerate(rows, start=(canvas.height - pictures.HEIGHT) // 2):
            canvas.write(1, y, row, "$faint" if tile.dim else colour)


def draw_flavour(canvas: Canvas, x: int, y: int, text: str, spare_rows: int = 0) -> int:
    """Draw a card's line of flavour whole or not at all, and return the row after it."""
    lines = wrap(text, canvas.width - x) if text else []
    if y + len(lines) + spare_rows > canvas.height:
        return y
    for row, line in enumerate(lines, start=y):
        canvas.write(x, row, line, "italic $muted")
    return y + len(lines)


def _fits(text: str, width: int, height: int) -> bool:
    longest_word = max(map(cell_len, text.split()), default=0)
    return longest_word <= width and len(wrap(text, width)) <= height


def tiles_fit(count: int, width: int, height: int, narrowest: int = NARROWEST) -> bool:
    return height >= 4 and count <= width // narrowest * max(1, height // 5)


def draw_tiles(
    canvas: Canvas, tiles: list[Tile], pointed: Collection[Spot], keys: Mapping[Spot, str]
) -> None:
    """Fill a canvas with tiles, all of which must fit."""
    if not tiles:
        return
    rows = min(max(1, canvas.height // 5), -(-len(tiles) // max(1, canvas.width // 26)))
    columns = -(-len(tiles) // rows)
    width, height = min(_WIDEST, canvas.width // columns), min(7, canvas.height // rows)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, columns)
        area = Region(column * width, row * height, width, height)
        draw_tile(canvas, area, tile, tile.spot in pointed, keys.get(tile.spot, ""))


def draw_tile_grid(canvas: Canvas, y: int, tiles: list[Tile]) -> int:
    """Lay out tiles from a row downwards on a growing canvas, and return the row after them."""
    columns = max(1, canvas.width // 26)
    width = canvas.width // columns
    for first in range(0, len(tiles), columns):
        row = tiles[first : first + columns]
        height = 2 + max(map(_rows_wanted, row, [width] * columns))
        for column, tile in enumerate(row):
            draw_tile(canvas, Region(column * width, y, width, height), tile)
        y += height
    return y


def _rows_wanted(tile: Tile, width: int) -> int:
    pictured = tile.motif in pictures.PICTURES
    room = width - pictures.WIDTH - 4 if pictured else width - 3
    rows = sum(len(wrap(text, room)) for text in (tile.text, tile.flavour) if text)
    return max(pictures.HEIGHT if pictured else 1, rows)
