"""Draws a cut through the mine: the town, the shaft, and the gallery with its miners and rocks."""

import zlib
from typing import Final, NamedTuple

from textual.geometry import Region

from tui.parts.text import words
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import width_of
from tui.terminal.widgets.symbols import Run, seat_style, style_of
from tui.undermined.present.table import Rock
from tui.undermined.terminal.scene import PER_ROCK, TUMBLE, Scene


class _Art(NamedTuple):
    rock: tuple[str, ...]
    miner: tuple[str, ...]
    digger: tuple[str, ...]  # a miner whose pick is down


_SMALL: Final = _Art(
    (" ▄▟███▙▖", "████████", "▝▜████▛▘"),
    (" ▄ ╤", "▟█▙╯", "▐ ▌ "),
    (" ▄  ", "▟█▙─", "▐ ▌╨"),
)
_LARGE: Final = _Art(
    ("   ▄▄▟██▙▄▖  ", " ▟█████████▙ ", "█████████████", "▜███████████▛", " ▀▜██████▛▀▘ "),
    ("  ▄▄ ═╤═", " ▀██▀ │ ", "▟████▀╯ ", "▘████   ", " █  █   "),
    ("  ▄▄    ", " ▀██▀   ", "▟████▄ ║", "▘████ ─╢", " █  █  ║"),
)
_HEADFRAME: Final = ("  ╭○╮  ", " ╱ │ ╲ ", "╱══╪══╲")
_TOWN: Final = (
    "  ▄▄▄▄▄▄     ▄     ╥       ▄▄▄▄    ▲    ▄▄▄▄▄▄▄    ╥  ",
    " ▐SALOON▌  ▟███▙  ╚╬╝     ▐BANK▌  ▟█▙  ▐ HOTEL ▌  ╚╬╝ ",
    " ▐█▀██▀█▌  █▀█▀█   ║      ▐█▀▀█▌  █▀█  ▐█▀█▀█▀█▌   ║  ",
)
_SHAFT: Final = 3  # the column of its rope
_BLAST: Final = ("*", "▒*▓", "▓*▒░", "░ ▒ *", "·  ░ ")  # by frame
_DIRT: Final = " " * 9 + "··░░▒"


def gallery_rows(width: int, height: int) -> int:
    """The rock, the roof's beam and the rails."""
    return len((_LARGE if width >= 64 and height >= 13 else _SMALL).rock) + 2


def draw_mine(canvas: Canvas, scene: Scene) -> None:
    rows = gallery_rows(canvas.width, canvas.height)
    art = _LARGE if rows > len(_SMALL.rock) + 2 else _SMALL
    above = max(0, canvas.height - rows)
    headroom = 1 if above > 5 else 0
    _draw_ground(canvas, above - headroom)
    beam, floor = above - headroom, canvas.height - 1
    for y in range(beam, floor):
        canvas.write(_SHAFT, y, "│", "$faint")
    canvas.write(0, beam, ("══╗│╔" + "═══════╦" * canvas.width)[: canvas.width], "$timber")
    canvas.write(0, floor, ("═╪══" * canvas.width)[: canvas.width], "$frame")
    for x in range(12, canvas.width if headroom else 0, 16):
        canvas.write(x, beam + 1, "▼", "bold $cursor")
    _draw_rocks(canvas, _draw_miners(canvas, floor, art, scene), floor - len(art.rock), art, scene)


def _draw_ground(canvas: Canvas, rows: int) -> None:
    """The town if there is room, and the earth down to the gallery."""
    town = len(_TOWN) if rows > len(_TOWN) else 0
    for y in range(town):
        canvas.write(0, y, _HEADFRAME[y], "$timber")
        canvas.write(len(_HEADFRAME[y]), y, (_TOWN[y] * 5)[: max(0, canvas.width - 7)], "$faint")
    for y in range(town, rows):
        specks = (zlib.crc32(bytes([x % 256, y, x * y % 251])) for x in range(canvas.width))
        dirt = "".join(_DIRT[speck % len(_DIRT)] for speck in specks)
        canvas.write(0, y, "▀" * canvas.width if town and y == town else dirt, "$earth on $surface")
        canvas.write(_SHAFT - 1, y, "║│║", "$timber")


def _draw_miners(canvas: Canvas, floor: int, art: _Art, scene: Scene) -> int:
    """The miner and as many helpers as fit, each in their colour. Returns the column after them."""
    roll = scene.shown_roll
    miner = roll.miner if roll else scene.table.active
    helpers = [seat for seat, _ in roll.helpers] if roll else scene.table.helping
    width, places = len(art.miner[0]), max(1, canvas.width // 3 // len(art.miner[0]))
    figure = art.digger if scene.tumbling and scene.frame % 2 else art.miner
    for place, seat in enumerate([miner, *helpers][:places], start=1):
        for y, row in enumerate(figure, start=floor - len(figure)):
            canvas.write((places - place) * width + 1, y, row, seat_style(seat))
    return places * width + 2


def _draw_rocks(canvas: Canvas, x: int, y: int, art: _Art, scene: Scene) -> None:
    """The rubble of the last roll, the rock that is next, and the unknown ones behind it."""
    roll, width = scene.shown_roll, len(art.rock[0]) + 1
    rocks = roll.rocks if roll else []
    broken, places = scene.rocks_broken if roll else 0, max(1, (canvas.width - x + 1) // width)
    for rock in rocks[max(0, broken + 1 - places) : broken]:
        _draw_rubble(canvas, Region(x, y, width - 1, len(art.rock)), rock)
        x += width
    hardness = rocks[broken].hardness if broken < len(rocks) else scene.table.hardness
    draw_rock(canvas, x, y, roll.hardness if roll and scene.tumbling else hardness, scene, art)
    if roll and broken < len(rocks) and not scene.tumbling:
        sparks = _BLAST[(scene.roll_frame - TUMBLE) % PER_ROCK] * width
        for row in range(len(art.rock)):
            if roll.explosive or row != len(art.rock) // 2:
                text = sparks[row : row + (width if roll.explosive else 3)]
                canvas.write(x - 1, y + row, text, "bold $explosive" if roll.explosive else "$rock")
    for behind in range(x + width, canvas.width, width):
        for row, line in enumerate(art.rock, start=y):
            canvas.write(behind, row, line, "$earth")
        canvas.write(behind + width // 2 - 1, y + len(art.rock) // 2, "?", "$muted on $earth")


def draw_rock(
    canvas: Canvas, x: int, y: int, hardness: int, scene: Scene, art: _Art = _SMALL
) -> None:
    spot, width = Spot("rock", 0), len(art.rock[0])
    colour = "$cursor" if spot in scene.highlighted else "$rock"
    for row, line in enumerate(art.rock, start=y):
        canvas.write(x, row, line, colour)
    label = str(hardness).center(width)
    canvas.write(x, y + len(art.rock) // 2, label, f"bold $background on {colour}")
    canvas.mark(spot, Region(x, y, width, len(art.rock)))


def _draw_rubble(canvas: Canvas, area: Region, rock: Rock) -> None:
    haul: list[Run] = [(f"${rock.dollars} ", "bold $money")] if rock.dollars else []
    for card in rock.finds:
        haul.append((f"{words(card.tally) or card.mark} ", style_of(card.tint, strong=True)))
    canvas.runs(area.x + max(0, area.width - width_of(haul) + 1) // 2, area.bottom - 2, haul)
    canvas.write(area.x, area.bottom - 1, ("▗▄▖▃▗▆▖▃" * 2)[: area.width], "$rock")
