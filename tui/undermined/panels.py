"""Draws the header, the shop, and the player's own things."""

from dataclasses import replace
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.undermined.view.schema import CardView
from tui.undermined.faces import card_style, card_tile, chance_text, helpers, odds_of, short_name
from tui.undermined.scene import Scene
from tui.widgets.bars import draw_tabs
from tui.widgets.canvas import Canvas, Spot
from tui.widgets.chips import Chip, draw_chips
from tui.widgets.tiles import NARROWEST, Tile, draw_tile, draw_tray

PAGE_NAMES: Final = ("players", "cards", "log")
_LABEL: Final = 8
_SHORT_KINDS: Final = {"explosive": "blast", "equipment": "gear", "treasure": "prize"}


def draw_header(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    title = " Undermined! Pairadice City  " if canvas.width >= 110 else " Undermined!  "
    round_ = (view.turn - 1) // len(view.players) + 1
    finds_shown = canvas.width >= 110 or view.piles.finds <= 10
    status = f"first to {view.target}"
    if canvas.width >= 110 or not finds_shown:
        status += f", round {round_}"
    if finds_shown:
        status += f", {view.piles.finds} finds left"
    canvas.runs(0, 0, [(title, "bold $accent"), (status, "")])
    draw_tabs(canvas, PAGE_NAMES, scene.page)


def draw_shop(canvas: Canvas, scene: Scene) -> None:
    width = canvas.width // len(scene.view.shop)
    choosing, keys = scene.picker.topic == "menu", scene.keys
    for place, card in enumerate(scene.view.shop):
        tile = Tile(Spot("empty", place), "Sold out", dim=True)
        if card is not None:
            tile = card_tile(card, dim=choosing and Spot("card", card.number) not in scene.targets)
            kind = card.kind if width > 22 else card.kind.split()[0]
            kind = kind if width > 20 or tile.spot not in keys else _SHORT_KINDS.get(kind, kind)
            tile = replace(tile, foot=f"${card.price} {kind}")
        area = Region(place * width, 0, width, canvas.height)
        draw_tile(canvas, area, tile, tile.spot == scene.cursor, keys.get(tile.spot, ""))


def draw_own(canvas: Canvas, scene: Scene) -> None:
    view, picker = scene.view, scene.picker
    if picker.in_tray:
        tiles = picker.tiles()
        bare = not any(tile.text for tile in tiles)
        narrowest = max(cell_len(tile.title) for tile in tiles) + 4 if bare else NARROWEST - 3
        tray = Canvas(canvas.width, min(canvas.height, 6))
        draw_tray(tray, tiles, scene.cursor, keys=scene.keys, narrowest=narrowest)
        canvas.paste(tray, 0, canvas.height - tray.height)
        if canvas.height >= tray.height + 4:
            _draw_as_chips(canvas, 2, scene)
        return
    if view.seat is None:
        return
    player = view.players[view.seat]
    if canvas.height >= 12:
        _draw_tiles(canvas, 0, [*player.items, *player.ongoing], scene)
        _draw_tiles(canvas, 5, view.hand, scene)
        _draw_chips(canvas, "Loot", 10, 1, player.treasures, scene)
    else:
        _draw_as_chips(canvas, max(1, canvas.height - 3), scene)
    buttons = [
        Chip(tile.spot, f"{index + 1} {tile.title}" if index < 9 else tile.title, "bold on $panel")
        for index, tile in enumerate(picker.tiles())
    ]
    draw_chips(canvas, Region(0, canvas.height - 1, canvas.width, 1), buttons, scene.cursor)


def _draw_as_chips(canvas: Canvas, event_rows: int, scene: Scene) -> None:
    player = scene.view.players[scene.view.seat or 0]
    _draw_chips(canvas, "Items", 0, 1, [*player.items, *player.ongoing], scene)
    _draw_chips(canvas, "Loot", 1, 1, player.treasures, scene)
    _draw_chips(canvas, "Events", 2, event_rows, scene.view.hand, scene)


def _closed(card: CardView, scene: Scene) -> bool:
    passive = card.kind in ("equipment", "treasure item") or card.number == scene.view.tool
    return bool(scene.targets) and Spot("card", card.number) not in scene.targets and not passive


def _chance(card: CardView, scene: Scene) -> str:
    odds = odds_of(scene.view, card.number)
    return f" {chance_text(odds, helpers(scene.view))}" if odds else ""


def _draw_tiles(canvas: Canvas, y: int, cards: list[CardView], scene: Scene) -> None:
    tiles = [card_tile(card, _closed(card, scene)) for card in cards]
    tiles = [
        replace(tile, foot=tile.foot + _chance(card, scene), raised=card.number == scene.view.tool)
        for card, tile in zip(cards, tiles, strict=True)
    ]
    row = Canvas(canvas.width, 5)
    draw_tray(row, tiles, scene.cursor, keys=scene.keys, narrowest=23)
    canvas.paste(row, 0, y)


def _draw_chips(
    canvas: Canvas, label: str, y: int, rows: int, cards: list[CardView], scene: Scene
) -> None:
    canvas.write(1, y, label, "$muted")
    chips, keys = [], scene.keys
    for card in cards:
        text = short_name(card) + _chance(card, scene)
        text += f" ${card.price}" if card.kind == "treasure" else ""
        style = "$faint" if _closed(card, scene) else f"{card_style(card)} on $surface"
        # While the tray holds the choices, these are only to look at.
        kind = "held" if scene.picker.in_tray else "card"
        spot = Spot(kind, card.number)
        lead = "» " if card.number == scene.view.tool else f"{keys[spot]}: " if spot in keys else ""
        chips.append(Chip(spot, lead + text, style))
    draw_chips(canvas, Region(_LABEL, y, canvas.width - _LABEL, rows), chips, scene.cursor)
