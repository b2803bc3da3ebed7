"""Draws whose sea floor is up, and that player's resources, yield and projected score."""

from typing import Final

from core.cities.view.schema import Item
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import SHORT_NAMES, change_text, total
from tui.terminal.widgets.canvas import Canvas, Run, fit, width_of
from tui.terminal.widgets.symbols import SYMBOLS

_PROJECTED: Final = ("if it ended now: ", "if ended: ", "end ")


def draw_floor_tabs(canvas: Canvas, scene: Scene) -> None:
    """Each player's points, in play order. The tab that is lit is the sea floor on show."""
    view, x = scene.view, 0
    room = canvas.width // len(view.order)
    for seat in view.order:
        score = f" {view.scores[seat]}★"
        name, style = scene.name(seat, room - len(score) - 1)
        style = f"bold $background on {style}" if seat == scene.floor_seat else style
        label = ("▸" if seat in view.waiting else " ") + name + score
        x = canvas.button(
            x, 0, [(f"{label} " if len(label) < room else label, style)], f"show_floor({seat})"
        )
    if view.goal and not scene.in_challenge:
        cities = f"{scene.player.connected_cities}/{view.goal.cities} cities"
        canvas.right(0, f" goal: {view.goal.points}★, {cities} ", "$muted")


def draw_stock(canvas: Canvas, scene: Scene) -> None:
    """As things are, or as the choice that is pointed at would leave them."""
    player, preview = scene.player, scene.preview
    after = preview.stock if preview else player.stock
    owner: list[Run] = [] if scene.own_board_shown else [scene.name(scene.shown, 8), (" ", "")]
    full = {good: good for good in SYMBOLS}
    short = full | SHORT_NAMES
    forms = (
        (full, "  "),
        (short, "  "),
        (short, " "),
        (short | {"credits": "cr"}, " "),
        (dict[str, str](), " "),
    )
    for names, gap in forms:
        runs = owner.copy()
        for good, amount in list(player.stock)[:-1]:
            then = getattr(after, good)
            style = f"bold ${good}" if then == amount else f"bold underline ${good}"
            runs.append((_shift(amount, then) + SYMBOLS[good], style))
            runs.append(((f" {names[good]}" if names else "") + gap, f"${good}"))
        if width_of(runs) <= canvas.width - 1 + len(gap):
            break
    canvas.runs(1, 0, [*runs[:-1], (runs[-1][0].rstrip(), runs[-1][1])])
    if scene.view.phase in ("setup", "turns"):
        _draw_forecast(canvas, scene)


def _draw_forecast(canvas: Canvas, scene: Scene) -> None:
    player, preview = scene.player, scene.preview
    now = total(player.forecast)
    made = preview.production if preview else now
    heading = ("Yield ", "$muted") if made == now else ("Yield→", "bold $cursor")
    x = canvas.amounts(canvas.runs(1, 1, [heading]), 1, change_text(made))
    if preview.hunger if preview else any(item.hunger for item in player.forecast):
        x = canvas.write(x + 1, 1, "hunger!", "bold $background on $error")
    final = _shift(player.final_score, preview.final_score if preview else player.final_score) + "★"
    label = next((each for each in _PROJECTED if x + len(each + final) + 1 < canvas.width), "")
    runs = [(label, "$muted"), (final, "bold $cursor" if "→" in final else "bold")]
    canvas.button(canvas.width - width_of(runs) - (1 if label else 0), 1, runs, "scores")


def _shift(now: int, then: int) -> str:
    return str(now) if now == then else f"{now}→{then}"


def draw_items(canvas: Canvas, items: list[Item], y: int) -> int:
    """An itemised list, with the changes in a column. Returns the row after it."""
    changes = [change_text(item.change) for item in items]
    longest = max((len(item.label) for item in items), default=0)
    width = min(longest, canvas.width - 3 - max(map(len, changes), default=0))
    for item, change in zip(items, changes, strict=True):
        canvas.write(1, y, fit(item.label, width), "$error" if item.hunger else "")
        canvas.amounts(width + 3, y, change)
        y += 1
    return y
