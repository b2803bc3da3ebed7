"""Draws what the players compete for: the Federation track, the contracts and the Specials."""

from dataclasses import replace

from core.cities.view.schema import CardView, ContractView
from tui.cities.present.faces import card_tile
from tui.cities.terminal.panels.cards import offered_keys
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.canvas import Canvas, Run, Spot, width_of
from tui.terminal.widgets.strips import draw_strips
from tui.terminal.widgets.symbols import with_symbols
from tui.terminal.widgets.tiles import Tile


def draw_track(canvas: Canvas, scene: Scene) -> None:
    """A ladder where there is room. Otherwise the spaces in one row, and the players below."""
    if canvas.height >= len(scene.view.track):
        draw_ladder(canvas, scene, 0)
        return
    spaces = [(space.name.split()[-1], space) for space in reversed(scene.view.track[1:])]
    labels = [f"{name} +{s.bonus}" if s.bonus else name for name, s in spaces]
    canvas.amounts(1, 0, with_symbols(" │ ".join(labels)), "$muted")
    x, y = 1, 1
    for name, space in [*spaces, ("below", scene.view.track[0])]:
        for seat in space.seats:
            runs = [scene.name(seat, 8), (f" {name}", "")]
            if x + width_of(runs) > canvas.width:
                x, y = 1, y + 1
            x = canvas.runs(x, y, runs) + 2


def draw_ladder(canvas: Canvas, scene: Scene, y: int) -> None:
    """The furthest space is at the top."""
    for space in reversed(scene.view.track):
        canvas.write(1, y, space.name.capitalize().split(" the")[0], "$muted")
        canvas.amounts(9, y, with_symbols(f"+{space.bonus}") if space.bonus else "")
        start = 13 if space.bonus else 9
        room = (canvas.width - start + 1) // max(1, len(space.seats)) - 1
        names: list[Run] = [run for s in space.seats for run in (scene.name(s, room), (" ", ""))]
        canvas.runs(start, y, names[:-1])
        y += 1


def contract_tile(contract: ContractView, scene: Scene) -> Tile:
    tile = Tile(Spot("contract", contract.name), contract.name, with_symbols(contract.text))
    if contract.holder is not None:
        return replace(tile, short=f"won by {scene.say(f'player {contract.holder + 1}')}", dim=True)
    progress = contract.progress[scene.shown] if contract.progress else ""
    return replace(tile, colour="$accent", short=progress, badge=with_symbols(contract.reward))


def contract_tiles(scene: Scene) -> list[Tile]:
    tiles = [contract_tile(contract, scene) for contract in scene.view.contracts]
    return [replace(tile, text=tile.short or tile.text) for tile in tiles]


def draw_contracts(canvas: Canvas, scene: Scene) -> None:
    draw_strips(canvas, contract_tiles(scene), scene.highlighted, {})


def specials(scene: Scene) -> list[CardView]:
    """Those that are face up and the top of the deck, or else those that were just dug up."""
    view = scene.view
    dug = view.decision.cards if view.decision else []
    return dug or [*filter(None, [view.top_special]), *view.face_up_specials]


def special_tiles(scene: Scene) -> list[Tile]:
    return [replace(card_tile(card), foot="") for card in specials(scene)]


def draw_specials(canvas: Canvas, scene: Scene) -> None:
    draw_strips(canvas, special_tiles(scene), scene.highlighted, offered_keys(scene))
