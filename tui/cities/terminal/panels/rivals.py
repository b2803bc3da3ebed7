"""Draws how each rival stands, what they did last, and their sea floor where there is room."""

from rich.cells import cell_len
from textual.geometry import Region

from core.cities.view.schema import PlayerView
from core.text.english import number
from tui.cities.terminal.panels.floor_plan import LEAST_ROWS
from tui.cities.terminal.panels.sea_floor import draw_sea_floor
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import slot_tag, stock_text
from tui.terminal.widgets.canvas import ACTION, Canvas, Spot, wrap
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.symbols import with_symbols

_SMALLEST_FLOOR = 8  # rows


def rivals(scene: Scene) -> list[int]:
    """In the order of their seats, which unlike the order of play never changes."""
    return [seat for seat in range(len(scene.names)) if seat != scene.shown]


def last_turn_text(player: PlayerView) -> str:
    turn = player.last_turn
    if turn is None:
        return ""
    slot = slot_tag(turn.slot).replace("0", "Open slot")
    card = f" {'with' if turn.match else 'discarding'} {turn.card.name}" if turn.card else ""
    return with_symbols(f"{slot}{card}: {', '.join(turn.deeds)}".removesuffix(": "))


def rows_wanted(scene: Scene, width: int) -> list[int]:
    players = scene.view.players
    return [2 + len(wrap(last_turn_text(players[seat]), width - 1)) for seat in rivals(scene)]


def draw_rivals(canvas: Canvas, scene: Scene) -> None:
    seats, y = rivals(scene), 0
    heights = share(canvas.height, [2] * len(seats), rows_wanted(scene, canvas.width))
    for seat, height in zip(seats, heights, strict=True):
        block = Canvas(canvas.width, height)
        draw_standing(block, scene, seat)
        _draw_stock(block, 1, scene.view.players[seat])
        block.paragraph(1, 2, last_turn_text(scene.view.players[seat]), "$muted")
        canvas.paste(block, 0, y)
        canvas.mark(Spot(ACTION, f"show_floor({seat})"), Region(0, y, canvas.width, height))
        y += height


def draw_standing(canvas: Canvas, scene: Scene, seat: int) -> None:
    view, away = scene.view, " away" if scene.seats[seat].away else ""
    points, final = f" {view.scores[seat]}★", view.players[seat].final_score
    endings = [""] if view.over else [f", {final} if it ended now", f", {final} if ended"]
    room = canvas.width - 2 - len(points + away)
    ending = next((e for e in endings if cell_len(scene.names[seat] + e) <= room), endings[-1])
    name, style = scene.name(seat, room - len(ending))
    turn = ("▸" if seat in view.waiting else " ", "bold $cursor")
    runs = [turn, (name, f"bold {style}"), (away, "$error"), (points, "bold"), (ending, "$muted")]
    canvas.runs(0, 0, [*runs, (" ", "")])


def _draw_stock(canvas: Canvas, y: int, player: PlayerView) -> None:
    cities = number(player.connected_cities, ("city", "cities"))
    canvas.amounts(1, y, f"{cities}  {stock_text(player.stock)}")


def draw_rival_board(canvas: Canvas, scene: Scene, seat: int) -> None:
    player = scene.view.players[seat]
    text = last_turn_text(player)
    least = LEAST_ROWS if canvas.height >= LEAST_ROWS + 3 else _SMALLEST_FLOOR
    rows = max(1, min(2 if canvas.height < 20 else 3, canvas.height - least - 1))
    floor = Canvas(canvas.width, max(0, canvas.height - 1 - rows), "on $surface")
    draw_sea_floor(floor, scene, seat, pointable=False)
    canvas.paste(floor, 0, 0)
    _draw_stock(canvas, floor.height, player)
    canvas.paragraph(1, floor.height + 1, text, "$muted")
    canvas.mark(Spot(ACTION, f"show_floor({seat})"), Region(0, 0, canvas.width, canvas.height))
