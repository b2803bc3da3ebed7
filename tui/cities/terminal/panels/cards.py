"""Draws the hand, the cards in play, and the choices that have no place of their own."""

from dataclasses import replace

from textual.geometry import Region

from core.cities.view.schema import PlayerView
from tui.cities.present.faces import KIND_MARKS, card_tile
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.canvas import Canvas, Spot
from tui.terminal.widgets.chips import Chip, draw_chips
from tui.terminal.widgets.strips import draw_cards, draw_strips
from tui.terminal.widgets.tiles import Tile


def offered_keys(scene: Scene) -> dict[Spot, str]:
    return {spot: key for spot, key in scene.keys.items() if spot in scene.targets}


def draw_hand(canvas: Canvas, scene: Scene) -> None:
    """The cards lie in the order of their numbers."""
    cards = sorted(scene.view.hand, key=lambda c: scene.hand_keys.get(Spot("card", c.number), "~"))
    tiles = [_in_hand(card_tile(card), scene) for card in cards]
    keyed = scene.marking or scene.picker.topic in ("play", "discard")
    keys = scene.hand_keys if keyed else {}
    draw_cards(canvas, tiles, scene.highlighted, keys, 2 if scene.narrow else 1, narrowest=24)


def _in_hand(tile: Tile, scene: Scene) -> Tile:
    picker = scene.picker
    if tile.spot == picker.held:
        return replace(tile, raised=True)
    if picker.topic is None and tile.spot.name in scene.marked:
        return replace(tile, dim=True, badge="✗ to discard")
    if picker.topic == "discard" and tile.spot == scene.cursor:
        return replace(tile, foot="discard this?")
    if picker.held and picker.held.kind == "slot" and tile.spot not in scene.targets:
        return replace(tile, dim=True)
    return tile


def tiles_in_play(player: PlayerView) -> list[Tile]:
    """Action cards first, and last the Specials that have had their effect."""
    order = [*list(KIND_MARKS)[1:], next(iter(KIND_MARKS))]
    cards = sorted(player.cards, key=lambda card: order.index(card.kind))
    return [card_tile(card, in_play=True) for card in cards]


def draw_in_play(canvas: Canvas, scene: Scene) -> None:
    keys = offered_keys(scene) if scene.own_board_shown else {}
    tiles = [replace(tile, foot="") for tile in tiles_in_play(scene.player)]
    draw_strips(canvas, tiles, {*scene.highlighted, *filter(None, [scene.picker.held])}, keys)


def choice_tiles(scene: Scene) -> list[Tile]:
    """With room for the whole table, a card is chosen where it lies."""
    tiles = scene.picker.tiles() + scene.picker.closed_tiles()
    return [tile for tile in tiles if tile.spot.kind != "card" or not scene.roomy]


def draw_choices(canvas: Canvas, scene: Scene) -> None:
    tiles, rows = choice_tiles(scene), 2 if scene.narrow else 1
    draw_cards(canvas, tiles, scene.highlighted, scene.keys, rows)


def choice_chips(scene: Scene) -> list[Chip]:
    return [Chip(t.spot, t.title, key=scene.keys.get(t.spot, "")) for t in choice_tiles(scene)]


def draw_choice_chips(canvas: Canvas, scene: Scene) -> None:
    chips, area = choice_chips(scene), Region(0, 0, canvas.width, canvas.height)
    pointed = next((chip.spot for chip in chips if chip.spot in scene.highlighted), None)
    draw_chips(canvas, area, chips, pointed, 2 if scene.narrow else 1)
