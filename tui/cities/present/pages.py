"""The pages on which everything public can be looked up."""

from collections import Counter
from dataclasses import replace

from core.cities.view.schema import CardView
from core.text.english import number, with_count
from tui.cities.present.faces import card_tile
from tui.cities.terminal.panels.cards import tiles_in_play
from tui.cities.terminal.panels.main_board import contract_tile, draw_ladder
from tui.cities.terminal.panels.rivals import draw_standing, last_turn_text
from tui.cities.terminal.panels.score_sheet import draw_score_sheet
from tui.cities.terminal.panels.stock import draw_items
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import stock_text
from tui.terminal.widgets.canvas import Canvas, Spot
from tui.terminal.widgets.symbols import with_symbols
from tui.terminal.widgets.tiles import Tile, draw_tile_grid


def _seats(scene: Scene) -> list[int]:
    """The shown player first, then the others in play order."""
    return sorted(scene.view.order, key=lambda seat: seat != scene.shown)


def draw_players(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    y = canvas.heading(0, "Players, in play order")
    for seat in view.order:
        player, standing = view.players[seat], Canvas(canvas.width, 1)
        draw_standing(standing, scene, seat)
        canvas.paste(standing, 0, y)
        facts = [
            stock_text(player.stock),
            number(player.connected_cities, ("city", "cities")),
            number(player.hand_size, ("card", "cards")),
            scene.role(seat),
        ]
        y = canvas.paragraph(3, y + 1, ", ".join(filter(None, facts)))
        y = canvas.paragraph(3, y, last_turn_text(player), "$muted")
    y = canvas.paragraph(1, y, scene.times(), "$muted")
    draw_ladder(canvas, scene, canvas.heading(y, "Federation track"))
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
        tiles = tiles_in_play(player)
        for tile in player.metropolises:
            colour = "brown" if tile.place == "brown" else "blue"
            foot = f"{tile.place}, connected" if tile.connected else f"{tile.place} metropolis"
            spot = Spot("metropolis", tile.place)
            tiles.append(
                Tile(
                    spot, tile.name, with_symbols(tile.text), foot, f"${colour}", motif="metropolis"
                )
            )
        title = f"{scene.whose(seat)} cards, on {player.board}"
        y = draw_tile_grid(canvas, canvas.heading(y, title), tiles)


def draw_specials(canvas: Canvas, scene: Scene) -> None:
    view, supply = scene.view, scene.view.supply
    y = 0
    if view.contracts:
        tiles = [contract_tile(contract, scene) for contract in view.contracts]
        tiles = [replace(tile, foot=tile.short, badge="") for tile in tiles]
        y = draw_tile_grid(canvas, canvas.heading(y, "Contracts"), tiles)
    specials = [*view.face_up_specials, *filter(None, [view.top_special])]
    y = canvas.heading(y, "Specials: face up, and deck's top")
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


def draw_scores(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    y = draw_score_sheet(canvas, scene, canvas.heading(0, "Score sheet"), _seats(scene))
    for report in reversed([report for report in view.reports if not report.final]):
        y = canvas.heading(y, f"{report.title}: {scene.names[scene.shown]}")
        y = draw_items(canvas, report.items[scene.shown], y)
