"""Draws how each rival stands, what they did last, and their sea floor where there is room."""

from rich.cells import cell_len
from textual.geometry import Region

from tui.cities.present.table import Board
from tui.cities.terminal.panels.floor_plan import LEAST_ROWS
from tui.cities.terminal.panels.sea_floor import draw_sea_floor
from tui.cities.terminal.scene import Scene
from tui.parts.text import text_of
from tui.parts.things import Spot
from tui.terminal.widgets.bars import action_of
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import wrap_text
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.symbols import with_symbols

_SMALLEST_FLOOR = 8  # rows


def rivals(scene: Scene) -> list[Board]:
    """In the order of their seats, which unlike the order of play never changes."""
    return [board for board in scene.table.boards if board.seat != scene.table.shown]


def rows_wanted(scene: Scene, width: int) -> list[int]:
    return [2 + len(wrap_text(with_symbols(each.last_turn), width - 1)) for each in rivals(scene)]


def draw_rivals(canvas: Canvas, scene: Scene) -> None:
    boards, y = rivals(scene), 0
    heights = share(canvas.height, [2] * len(boards), rows_wanted(scene, canvas.width))
    for board, height in zip(boards, heights, strict=True):
        block = Canvas(canvas.width, height)
        draw_standing(block, scene, board.seat)
        _draw_stock_and_turn(block, 1, board)
        canvas.mark(Spot(ACTION, action_of(board.look)), Region(0, y, canvas.width, height))
        canvas.paste(block, 0, y)
        y += height


def draw_standing(canvas: Canvas, scene: Scene, seat: int) -> None:
    table, board = scene.table, scene.table.boards[seat]
    points, away, final = (
        f" {board.score}★",
        " away" if board.away else "",
        board.outlook.final_score,
    )
    endings = [""] if table.calendar.over else [f", {final} if it ended now", f", {final} if ended"]
    room = canvas.width - 2 - len(points + away)
    ending = next((e for e in endings if cell_len(table.names[seat] + e) <= room), endings[-1])
    name, style = scene.name(seat, room - len(ending))
    turn = ("▸" if board.waited_for else " ", "bold $cursor")
    runs = [turn, (name, f"bold {style}"), (away, "$error"), (points, "bold"), (ending, "$muted")]
    canvas.runs(0, 0, [*runs, (" ", "")])


def _draw_stock_and_turn(canvas: Canvas, y: int, board: Board) -> None:
    canvas.amounts(1, y, text_of(f"{board.cities}  ") + with_symbols(board.resources))
    canvas.paragraph(1, y + 1, with_symbols(board.last_turn), "$muted")
    if board.last_turn:
        rest = Region(0, y + 1, canvas.width, max(0, canvas.height - y - 1))
        canvas.mark(Spot(ACTION, action_of(board.recap)), rest)


def draw_rival_board(canvas: Canvas, scene: Scene, seat: int) -> None:
    board = scene.table.boards[seat]
    least = LEAST_ROWS if canvas.height >= LEAST_ROWS + 3 else _SMALLEST_FLOOR
    rows = max(1, min(2 if canvas.height < 20 else 3, canvas.height - least - 1))
    floor = Canvas(canvas.width, max(0, canvas.height - 1 - rows), "on $surface")
    draw_sea_floor(floor, scene, seat, pointable=False)
    canvas.paste(floor, 0, 0)
    canvas.mark(Spot(ACTION, action_of(board.look)), Region(0, 0, canvas.width, canvas.height))
    _draw_stock_and_turn(canvas, floor.height, board)
