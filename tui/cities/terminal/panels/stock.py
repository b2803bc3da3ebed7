"""Draws whose sea floor is up, and that player's resources, yield and projected score."""

from typing import Final

from tui.cities.present.table import Outlook
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.bars import action_of
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import width_of
from tui.terminal.widgets.symbols import SYMBOLS, Run, with_symbols

_PROJECTED: Final = ("if it ended now: ", "if ended: ", "end ")
_FULL: Final = {good: good for good in SYMBOLS}
_SHORT: Final = _FULL | {"steelplast": "steel", "science": "sci", "biomatter": "bio"}
# The names of the resources and the gap between them, from the longest form down.
_FORMS: Final = (
    (_FULL, "  "),
    (_SHORT, "  "),
    (_SHORT, " "),
    (_SHORT | {"credits": "cr"}, " "),
    (dict[str, str](), " "),
)


def draw_floor_tabs(canvas: Canvas, scene: Scene) -> None:
    """Each player's points, in play order. The tab that is lit is the sea floor on show."""
    table, x = scene.table, 0
    room = canvas.width // len(table.order)
    for board in (table.boards[seat] for seat in table.order):
        score = f" {board.score}★"
        name, style = scene.name(board.seat, room - len(score) - 1)
        style = f"bold $background on {style}" if board.seat == scene.floor_seat else style
        parts = ["▸" if board.waited_for else " ", name, score]
        parts += [" "] if len("".join(parts)) < room else []
        x = canvas.button(x, 0, [(part, style) for part in parts], action_of(board.look))
    if table.goal:
        canvas.right(0, f" {table.goal} ", "$muted")


def draw_stock(canvas: Canvas, scene: Scene) -> None:
    """As things are, or as the choice that is pointed at would leave them."""
    now, shown = scene.board.outlook, scene.table.shown
    after = scene.detail.preview or now
    owner: list[Run] = [] if scene.own_board_shown else [scene.name(shown, 8), (" ", "")]
    for names, gap in _FORMS:
        runs = owner.copy()
        for good, amount in list(now.stock)[:-1]:
            then = getattr(after.stock, good)
            style = f"bold ${good}" if then == amount else f"bold underline ${good}"
            runs.append((_shift(amount, then) + SYMBOLS[good], style))
            runs.append(((f" {names[good]}" if names else "") + gap, f"${good}"))
        if width_of(runs) <= canvas.width - 1 + len(gap):
            break
    canvas.runs(1, 0, [*runs[:-1], (runs[-1][0].rstrip(), runs[-1][1])])
    if scene.table.forecasting:
        _draw_forecast(canvas, now, after)


def _draw_forecast(canvas: Canvas, now: Outlook, after: Outlook) -> None:
    same = after.production == now.production
    heading = ("Yield ", "$muted") if same else ("Yield→", "bold $cursor")
    x = canvas.amounts(canvas.runs(1, 1, [heading]), 1, with_symbols(after.production))
    if after.hunger:
        x = canvas.write(x + 1, 1, "hunger!", "bold $background on $error")
    final = _shift(now.final_score, after.final_score) + "★"
    label = next((each for each in _PROJECTED if x + len(each + final) + 1 < canvas.width), "")
    style = "bold" if after.final_score == now.final_score else "bold $cursor"
    runs = [(label, "$muted"), (final, style)]
    canvas.button(canvas.width - width_of(runs) - (1 if label else 0), 1, runs, "act('scores')")


def _shift(now: int, then: int) -> str:
    return str(now) if now == then else f"{now}→{then}"
