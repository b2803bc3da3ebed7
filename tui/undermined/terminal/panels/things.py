"""Draws the shop, the player's own things, and the buttons and answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from textual.geometry import Region

from tui.parts.text import text_of
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.chips import Chip, chip_for, draw_chips
from tui.terminal.widgets.lines import SPACE
from tui.terminal.widgets.strips import draw_cards, draw_strips
from tui.terminal.widgets.symbols import style_of
from tui.terminal.widgets.tiles import draw_tile, name_of
from tui.undermined.present.table import Card, Discards
from tui.undermined.terminal.names import short_name
from tui.undermined.terminal.scene import Scene

LABEL: Final = 8  # the columns before a row of chips
_LIT: Final = "bold reverse $event on $panel"
_NAME_COLUMNS: Final = 25  # of a discarded card


def _pointed(scene: Scene, chips: list[Chip]) -> Spot | None:
    pointed = {*scene.highlighted, scene.table.held}
    return next((chip.spot for chip in chips if chip.spot in pointed), None)


def draw_shop(canvas: Canvas, scene: Scene) -> None:
    """In a row or a column of tiles, or else as a list."""
    shop = scene.table.shop
    across, down = canvas.width // len(shop), min(6, canvas.height // len(shop))
    if down < 4 and (across < 15 or canvas.height < 4):
        draw_strips(canvas, shop, scene.highlighted, 2 if scene.narrow else 1)
        return
    for place, thing in enumerate(shop):
        area = Region(0, place * down, canvas.width, down)
        if down < 4:
            area = Region(place * across, 0, across, canvas.height)
            thing = thing if len(name_of(thing)) <= across - 2 else replace(thing, mark="")
        draw_tile(canvas, area, thing, thing.spot in scene.highlighted)


def draw_own_tiles(canvas: Canvas, scene: Scene, cards: Sequence[Card]) -> None:
    draw_cards(canvas, cards, scene.highlighted)


def own_chips(scene: Scene, cards: Sequence[Card]) -> list[Chip]:
    chips = []
    for card in cards:
        mark = "▸ " if card.in_use else f"{card.mark} " if scene.narrow else ""
        text = text_of(mark) + short_name(card) + (SPACE + card.badge if card.badge else ())
        style = "$faint" if card.dim else style_of(card.tint)
        style = _LIT if card.lit else f"{style} on $panel"
        chips.append(Chip(card.spot, text, style, card.key))
    return chips


def draw_own_chips(
    canvas: Canvas, scene: Scene, cards: Sequence[Card], label: str = "", height: int = 1
) -> None:
    x, chips = LABEL if label else 0, own_chips(scene, cards)
    canvas.write(1, 0, label, "$muted")
    area = Region(x, 0, canvas.width - x, canvas.height)
    draw_chips(canvas, area, chips, _pointed(scene, chips), height)


def draw_answers(canvas: Canvas, scene: Scene) -> None:
    if any(thing.text for thing in scene.table.answers):
        draw_cards(canvas, scene.table.answers, scene.highlighted)
    else:
        draw_buttons(canvas, scene)


def buttons(scene: Scene) -> list[Chip]:
    """The answers other than cards, which are chosen where they lie."""
    return [chip_for(thing) for thing in scene.table.answers if thing.spot.kind != "card"]


def draw_buttons(canvas: Canvas, scene: Scene) -> None:
    chips, area = buttons(scene), Region(0, 0, canvas.width, canvas.height)
    draw_chips(canvas, area, chips, _pointed(scene, chips), 2 if scene.narrow else 1)


def draw_stock(canvas: Canvas, scene: Scene) -> None:
    if (seat := scene.table.seat) is not None:
        own = scene.table.miners[seat]
        runs = [(f"{own.score}★  ", "bold"), (f"${own.dollars}  ", "bold $money")]
        canvas.runs(1, 0, [*runs, (scene.table.holdings, "$muted")])


def draw_discards(scene: Scene, canvas: Canvas, y: int, discards: object) -> int:
    """The one figure on this game's pages. Returns the row after it."""
    assert isinstance(discards, Discards)
    for card in discards.cards:
        end = canvas.write(1, y, name_of(card), style_of(card.tint))
        below = scene.narrow or end >= _NAME_COLUMNS
        y = canvas.paragraph(*((3, y + 1) if below else (_NAME_COLUMNS, y)), card.text, "$muted")
    return y
