"""Draws the shop, the player's own things, and the buttons and answers."""

from dataclasses import replace
from typing import Final

from textual.geometry import Region

from core.text.english import number
from core.undermined.view.schema import CardView
from tui.terminal.widgets.canvas import Canvas, Spot
from tui.terminal.widgets.chips import Chip, draw_chips
from tui.terminal.widgets.strips import draw_cards, draw_strips
from tui.terminal.widgets.tiles import Tile, draw_tile
from tui.undermined.present.faces import (
    KIND_MARKS,
    card_style,
    card_tile,
    chance_text,
    helpers,
    odds_of,
    short_name,
)
from tui.undermined.present.quiet_cards import BADGES
from tui.undermined.terminal.scene import Scene

LABEL: Final = 8  # the columns before a row of chips


def _keys(scene: Scene) -> dict[Spot, str]:
    return {
        spot: key
        for spot, key in scene.keys.items()
        if spot in scene.targets or spot.kind == "quiet"
    }


def _pointed(scene: Scene, spots: list[Spot]) -> Spot | None:
    return next(
        (spot for spot in spots if spot in scene.highlighted or spot == scene.picker.held), None
    )


def draw_shop(canvas: Canvas, scene: Scene) -> None:
    """In a row or a column of tiles, or else as a list."""
    tiles, keys = [], _keys(scene)
    for place, card in enumerate(scene.view.shop):
        if card is None:
            tiles.append(Tile(Spot("empty", place), "Sold out", dim=True))
        else:
            dim = scene.picker.topic == "menu" and Spot("card", card.number) not in scene.targets
            tiles.append(replace(card_tile(card, dim), badge=f"${card.price}"))
    across, down = canvas.width // len(tiles), min(6, canvas.height // len(tiles))
    if down < 4 and (across < 15 or canvas.height < 4):
        draw_strips(canvas, tiles, scene.highlighted, keys, 2 if scene.narrow else 1)
        return
    for place, tile in enumerate(tiles):
        area = Region(0, place * down, canvas.width, down)
        if down < 4:
            area = Region(place * across, 0, across, canvas.height)
            tile = replace(tile, mark=tile.mark if len(tile.name) <= across - 2 else "")
        draw_tile(canvas, area, tile, tile.spot in scene.highlighted, keys.get(tile.spot, ""))


def items(scene: Scene) -> list[CardView]:
    player = scene.view.players[scene.view.seat or 0]
    return [*player.items, *player.ongoing]


def treasures(scene: Scene) -> list[CardView]:
    return scene.view.players[scene.view.seat or 0].treasures


def events(scene: Scene) -> list[CardView]:
    return scene.view.hand


def _closed(card: CardView, scene: Scene) -> bool:
    passive = card.kind in ("equipment", "treasure item") or card.number == scene.view.tool
    return bool(scene.targets) and Spot("card", card.number) not in scene.targets and not passive


def _badge(card: CardView, scene: Scene) -> str:
    if odds := odds_of(scene.view, card.number):
        return chance_text(odds, helpers(scene.view))
    return f"${card.price}" if card.kind == "treasure" else BADGES[scene.quiet.rule(card.number)]


def draw_own_tiles(canvas: Canvas, scene: Scene, cards: list[CardView]) -> None:
    tiles = [
        replace(
            card_tile(card, _closed(card, scene)),
            badge=_badge(card, scene),
            raised=card.number == scene.view.tool or Spot("card", card.number) == scene.picker.held,
        )
        for card in cards
    ]
    draw_cards(canvas, tiles, scene.highlighted, _keys(scene))


def own_chips(scene: Scene, cards: list[CardView]) -> list[Chip]:
    chips, keys = [], _keys(scene)
    for card in cards:
        spot = Spot("card", card.number)
        mark = (
            "▸" if card.number == scene.view.tool else KIND_MARKS[card.kind] if scene.narrow else ""
        )
        text = " ".join(filter(None, [mark, short_name(card), _badge(card, scene)]))
        style = "$faint" if _closed(card, scene) else card_style(card)
        chips.append(Chip(spot, text, f"{style} on $panel", keys.get(spot, "")))
    return chips


def draw_own_chips(
    canvas: Canvas, scene: Scene, cards: list[CardView], label: str = "", height: int = 1
) -> None:
    x, chips = LABEL if label else 0, own_chips(scene, cards)
    canvas.write(1, 0, label, "$muted")
    area = Region(x, 0, canvas.width - x, canvas.height)
    draw_chips(canvas, area, chips, _pointed(scene, [chip.spot for chip in chips]), height)


def answers(scene: Scene) -> list[Tile]:
    quiet = [] if scene.picker.held else scene.quiet.tiles(scene.view)
    return scene.picker.tiles() + quiet


def draw_answers(canvas: Canvas, scene: Scene) -> None:
    if any(tile.text for tile in answers(scene)):
        draw_cards(canvas, answers(scene), scene.highlighted, _keys(scene))
    else:
        draw_buttons(canvas, scene)


def buttons(scene: Scene) -> list[Chip]:
    """The answers other than cards, which are chosen where they lie."""
    tiles = [tile for tile in answers(scene) if tile.spot.kind != "card"]
    return [Chip(tile.spot, tile.title, key=scene.keys.get(tile.spot, "")) for tile in tiles]


def draw_buttons(canvas: Canvas, scene: Scene) -> None:
    chips, area = buttons(scene), Region(0, 0, canvas.width, canvas.height)
    pointed = _pointed(scene, [chip.spot for chip in chips])
    draw_chips(canvas, area, chips, pointed, 2 if scene.narrow else 1)


def draw_stock(canvas: Canvas, scene: Scene) -> None:
    if (seat := scene.view.seat) is None:
        return
    player = scene.view.players[seat]
    hand = number(player.hand_size, ("Event", "Events"))
    held = f"{len(player.items)} of {player.item_limit} items, {hand}"
    runs = [
        (f"{scene.view.scores[seat]}★  ", "bold"),
        (f"${player.dollars}  ", "bold $money"),
        (held, "$muted"),
    ]
    canvas.runs(1, 0, runs)
