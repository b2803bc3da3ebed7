"""The pages on which everything public can be looked up."""

from collections import Counter
from typing import Final

from core.cities.view.schema import CardView
from core.english import with_count
from tui.cities.panels import draw_items
from tui.cities.picker import card_tile
from tui.cities.scene import Scene
from tui.cities.slots import draw_track
from tui.widgets.canvas import Canvas, Spot
from tui.widgets.tiles import Tile, draw_tile_grid

_COLUMNS: Final = ("pts", "credits", "kelp", "steel", "sci", "bio", "cities", "hand")


def _seats(scene: Scene) -> list[int]:
    """The shown player first, then the others in play order."""
    return sorted(scene.view.order, key=lambda seat: seat != scene.shown)


def draw_players(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    y = canvas.heading(0, "Players, in play order")
    canvas.write(25, y, "".join(f"{name:>{len(name) + 2}}" for name in _COLUMNS), "$muted")
    for seat in view.order:
        y += 1
        player = view.players[seat]
        *resources, points = (amount for _, amount in player.stock)
        cells = (points, *resources, player.connected_cities, player.hand_size)
        canvas.runs(1, y, [scene.name(seat, 13), (f" {scene.role(seat)}", "$muted")])
        row = "".join(f"{n:>{len(name) + 2}}" for n, name in zip(cells, _COLUMNS, strict=True))
        canvas.write(25, y, row)
    finals = ", ".join(f"{scene.names[s]} {view.players[s].final_score}" for s in view.order)
    y = canvas.paragraph(
        1, y + 1, "" if view.over else f"If the game ended now: {finals}", "$muted"
    )
    y = canvas.paragraph(1, y, scene.times(), "$muted")
    draw_track(canvas, scene, canvas.heading(y, "Federation track"))
    order = ", ".join(scene.names[seat] for seat in view.next_order)
    y = canvas.paragraph(1, canvas.height, f"Next round's order as it stands: {order}", "$muted")
    for seat in _seats(scene):
        y = canvas.heading(y, f"{scene.whose(seat)} production, if it were now")
        y = draw_items(canvas, view.players[seat].forecast, y)


def draw_cards(canvas: Canvas, scene: Scene) -> None:
    y = 0
    hands = {seat: list(map(CardView.model_validate, h)) for seat, h in scene.open_hands.items()}
    for seat, hand in ({scene.view.seat or 0: scene.view.hand} | hands).items():
        if hand:
            y = canvas.heading(y, f"{scene.whose(seat)} hand")
            y = draw_tile_grid(canvas, y, list(map(card_tile, hand)))
    for seat in _seats(scene):
        player = scene.view.players[seat]
        tiles = [card_tile(card) for card in player.cards]
        for tile in player.metropolises:
            colour = "brown" if tile.place == "brown" else "blue"
            foot = f"{tile.place}, connected" if tile.connected else f"{tile.place} metropolis"
            spot = Spot("metropolis", tile.place)
            tiles.append(Tile(spot, tile.name, tile.text, foot, f"${colour}"))
        title = f"{scene.whose(seat)} cards and metropolises ({player.board})"
        y = draw_tile_grid(canvas, canvas.heading(y, title), tiles)


def draw_specials(canvas: Canvas, scene: Scene) -> None:
    view, supply = scene.view, scene.view.supply
    y = 0
    if view.contracts:
        tiles = [
            Tile(Spot("contract", c.name), c.name, c.text, "open", "$accent")
            if c.holder is None
            else Tile(Spot("contract", c.name), c.name, c.text, scene.names[c.holder], dim=True)
            for c in view.contracts
        ]
        y = draw_tile_grid(canvas, canvas.heading(y, "Contracts"), tiles)
    specials = [*view.face_up_specials, *filter(None, [view.top_special])]
    y = canvas.heading(y, "Specials: face up, then the top of the deck")
    y = draw_tile_grid(canvas, y, [card_tile(card) for card in specials])
    left = [
        f"{supply.ordinary_domes} ordinary domes",
        f"{'any number of' if view.goal else supply.symbiotic_domes} symbiotic domes",
        f"{supply.tunnels} tunnels",
        f"{supply.deck} cards in the deck",
    ]
    if supply.biodome:
        left.append("the biodome")
    if view.cloning:
        left.append("the cloning tile")
    y = canvas.paragraph(1, canvas.heading(y, "Supply"), ", ".join(left))
    played = Counter(card.name for card in view.discards)
    names = ", ".join(with_count(name, count) for name, count in played.items())
    canvas.paragraph(1, canvas.heading(y, "Discarded face up"), names or "Nothing yet", "$muted")
