"""Draws the players: progress, money, treasures, hand, their word, and their items."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.text.english import number
from tui.parts.text import text_of, words
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import CURSOR, Canvas
from tui.terminal.widgets.lines import width_of
from tui.terminal.widgets.symbols import Run, seat_style, style_of
from tui.undermined.present.table import Card, Miner
from tui.undermined.terminal.names import short_name, shortest_name
from tui.undermined.terminal.scene import Scene

_NAME: Final = 9
_HEADS: Final = {"points": "bold", "cash": "$money", "treasures": "$treasure", "Events": "$event"}
_BAR: Final = 6
BLOCK_ROWS: Final = 4


def draw_rows(canvas: Canvas, scene: Scene) -> None:
    """A row for each player, under column heads."""
    wide = canvas.width >= 60
    start = 1 + _NAME + (_BAR if wide else 0)
    end = canvas.write(start, 0, "".join(f" {head}" for head in _HEADS), "$muted")
    canvas.write(end + 2, 0, "items" if wide else "", "$muted")
    for y, miner in enumerate(scene.table.miners, start=1):
        _draw_name(canvas, Region(0, y, end, 1), miner.seat, scene, _NAME)
        if wide:
            canvas.runs(1 + _NAME + 1, y, _bar(miner, _BAR + 3, scene))
        cells = (f"{miner.score}★", f"${miner.dollars}", str(miner.treasures), str(miner.events))
        x = start
        for (head, style), cell in zip(_HEADS.items(), cells, strict=True):
            x += len(head) + 1
            canvas.write(x - len(cell), y, cell, style)
        if wide:
            x = canvas.runs(end + 2, y, _remarks(miner))
            _draw_things(canvas, Region(x, y, 0, 1), miner.cards, scene)


def draw_blocks(canvas: Canvas, scene: Scene) -> None:
    """A few rows for each player."""
    rows = max(2, min(BLOCK_ROWS + 1, canvas.height // len(scene.table.miners)))
    for miner in scene.table.miners:
        y = miner.seat * rows
        _draw_name(canvas, Region(0, y, canvas.width, 2), miner.seat, scene, 12)
        end = canvas.runs(14, y, _bar(miner, min(scene.table.target, canvas.width - 19), scene))
        end = canvas.write(end, y, f" {miner.score:2}★", "bold")
        if end + len(miner.role) < canvas.width:
            canvas.right(y, miner.role, "$faint")
        facts = [
            (f"${miner.dollars}  ", "$money"),
            (number(miner.treasures, ("treasure", "treasures")) + "  ", "$treasure"),
            (number(miner.events, ("Event", "Events")), "$event"),
        ]
        canvas.runs(2, y + 1, facts)
        remarks = _remarks(miner)
        x, top = canvas.runs(2, y + 2, remarks), y + 2
        if width_of(remarks) > canvas.width // 2 and rows > 3:
            x, top = 2, top + 1
        _draw_things(canvas, Region(x, top, 0, y + rows - top), miner.cards, scene)


def _draw_name(canvas: Canvas, area: Region, seat: int, scene: Scene, width: int) -> None:
    spot, active = Spot("player", seat), seat == scene.table.active
    name, style = scene.name(seat, width)
    canvas.write(0, area.y, "▸" if active else " ", "bold $cursor")
    style = CURSOR if spot in scene.highlighted else f"bold {style}" if active else style
    canvas.write(1, area.y, name, style)
    canvas.mark(spot, area)


def _bar(miner: Miner, length: int, scene: Scene) -> list[Run]:
    halves = max(0, min(length * 2, miner.score * length * 2 // scene.table.target))
    bar = "■" * (halves // 2) + "▪" * (halves % 2)
    return [(bar, seat_style(miner.seat)), ("·" * (length - len(bar)), "$faint")]


def _remarks(miner: Miner) -> list[Run]:
    return [(f"{words(each.text)}  ", style_of(each.tint, each.strong)) for each in miner.remarks]


def _draw_things(canvas: Canvas, area: Region, cards: Sequence[Card], scene: Scene) -> None:
    """The players' page shows what doesn't fit."""
    labels = [words(short_name(card)) for card in cards]
    if sum(cell_len(label) + 2 for label in labels) > (canvas.width - area.x - 4) * area.height + 6:
        labels = [shortest_name(card) for card in cards]
    x, y = area.offset
    for card, label in zip(cards, labels, strict=True) if area.height > 0 else ():
        if x + cell_len(label) > canvas.width and y + 1 < area.bottom:
            x, y = 2, y + 1
        style = CURSOR if card.spot in scene.highlighted else style_of(card.tint)
        if (end := canvas.amounts(x, y, text_of(label), style)) > x:
            canvas.mark(card.spot, Region(x, y, end - x, 1))
        x = end + 2
