"""Draws things as framed tiles, in a row or a grid."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from tui.parts.text import Text, words
from tui.parts.things import Spot, Thing
from tui.terminal.widgets import pictures
from tui.terminal.widgets.canvas import CURSOR, Canvas
from tui.terminal.widgets.lines import SPACE, fit, fit_text, text_width, wrap, wrap_text
from tui.terminal.widgets.symbols import with_symbols

NARROWEST: Final = 20
_WIDEST: Final = 36


def name_of(thing: Thing) -> str:
    title = words(with_symbols(thing.title))
    return f"{thing.mark} {title}" if thing.mark else title


def draw_tile(canvas: Canvas, area: Region, thing: Thing, pointed: bool = False) -> None:
    canvas.paste(_drawing(thing, area.width, area.height, pointed), area.x, area.y)
    canvas.mark(thing.spot, area)


@lru_cache(maxsize=256)
def _drawing(thing: Thing, width: int, height: int, pointed: bool) -> Canvas:
    canvas = Canvas(width, height)
    corners, edge, side = ("╭╮╰╯", "─", "│")
    if pointed or thing.held:
        corners, edge, side = ("╔╗╚╝", "═", "║") if thing.held else ("┏┓┗┛", "━", "┃")
    frame = "$faint" if thing.dim and not pointed else f"${thing.tint or 'frame'}"
    for row in range(1, height - 1):
        canvas.write(0, row, side + " " * (width - 2) + side, frame)
    canvas.write(0, 0, corners[0] + edge * (width - 2) + corners[1], frame)
    canvas.write(0, height - 1, corners[2] + edge * (width - 2) + corners[3], frame)

    name = name_of(thing)
    name = f" {name} " if cell_len(name) <= width - 4 else fit(name, width - 2)
    canvas.write(1, 0, name, CURSOR if pointed else "$muted" if thing.dim else "bold")
    canvas.amounts(1, height - 1, _foot(thing, width - 5 if thing.key else width - 2), frame)
    if thing.key:
        canvas.write(width - 4, height - 1, f" {thing.key} ", "bold $key")
    rows = max(0, height - 2 - len(thing.figures))
    face = Canvas(max(0, width - 2), rows, "on $panel" if pointed else "on $surface")
    _draw_face(face, thing)
    canvas.paste(face, 1, 1)
    for y, line in enumerate(thing.figures, 1 + rows):
        canvas.write(1, y, fit(line, width - 2), "$accent")
    return canvas


def _foot(thing: Thing, room: int) -> Text:
    badge = with_symbols(thing.badge)
    foot = badge + (SPACE if badge and thing.foot else ()) + thing.foot
    foot = foot if text_width(foot) <= room or not badge else badge
    return SPACE + foot + SPACE if foot and text_width(foot) < room - 1 else fit_text(foot, room)


def _draw_face(canvas: Canvas, thing: Thing) -> None:
    """The text, beside the picture if there is room for both."""
    picture = pictures.PICTURES.get(thing.motif) if canvas.height >= pictures.HEIGHT else None
    indents = [pictures.WIDTH + 2, 1, 0] if picture else [1, 0]
    texts = map(with_symbols, (thing.text, thing.short or thing.text))
    forms = [(text, x) for text in texts for x in indents]
    text, x = next(
        ((text, x) for text, x in forms if _fits(words(text), canvas.width - x, canvas.height)),
        forms[-1],
    )
    lines = wrap_text(text, canvas.width - x, canvas.height)
    flavour = wrap(thing.flavour, canvas.width - x) if thing.flavour else []
    height = len(lines) + len(flavour)
    height = height if height <= canvas.height else len(lines)
    top = (canvas.height - height) // 2 if canvas.height > pictures.HEIGHT else 0
    draw_flavour(canvas, x, top + len(lines), thing.flavour)
    for y, line in enumerate(lines, start=top):
        canvas.amounts(x, y, line, "$muted" if thing.dim else "")
    if picture and x > pictures.WIDTH:
        colour, *rows = picture
        for y, row in enumerate(rows, start=(canvas.height - pictures.HEIGHT) // 2):
            canvas.write(1, y, row, "$faint" if thing.dim else colour)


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


def draw_tiles(canvas: Canvas, things: Sequence[Thing], pointed: Collection[Spot]) -> None:
    """Fill a canvas with tiles, all of which must fit."""
    if not things:
        return
    rows = min(max(1, canvas.height // 5), -(-len(things) // max(1, canvas.width // 26)))
    columns = -(-len(things) // rows)
    width, height = min(_WIDEST, canvas.width // columns), min(7, canvas.height // rows)
    for index, thing in enumerate(things):
        row, column = divmod(index, columns)
        area = Region(column * width, row * height, width, height)
        draw_tile(canvas, area, thing, thing.spot in pointed)


def draw_tile_grid(canvas: Canvas, y: int, things: Sequence[Thing]) -> int:
    """Lay out tiles from a row downwards on a growing canvas, and return the row after them."""
    columns = max(1, canvas.width // 26)
    width = canvas.width // columns
    for first in range(0, len(things), columns):
        row = things[first : first + columns]
        height = 2 + max(_rows_wanted(thing, width) for thing in row)
        for column, thing in enumerate(row):
            draw_tile(canvas, Region(column * width, y, width, height), thing)
        y += height
    return y


def _rows_wanted(thing: Thing, width: int) -> int:
    pictured = thing.motif in pictures.PICTURES
    room = width - pictures.WIDTH - 4 if pictured else width - 3
    rows = sum(len(wrap(text, room)) for text in (words(with_symbols(thing.text)), thing.flavour))
    return max(pictures.HEIGHT if pictured else 1, rows) + len(thing.figures)
