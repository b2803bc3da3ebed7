"""Draws the figures on pages and reports."""

from typing import Final

from rich.cells import cell_len

from tui.cities.present.table import Items, PlayerFacts, ScoreRow, ScoreSheet, Track
from tui.cities.terminal.panels.main_board import draw_ladder
from tui.cities.terminal.panels.rivals import draw_standing
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import fit, text_width
from tui.terminal.widgets.symbols import with_symbols

_LABELS: Final = 21  # the width of a score sheet's first column


def draw_figure(scene: Scene, canvas: Canvas, y: int, figure: object) -> int:
    """Like the functions below, it returns the row after the figure."""
    match figure:
        case PlayerFacts():
            return _draw_player(canvas, scene, y, figure)
        case Track():
            return draw_ladder(canvas, scene, y)
        case Items():
            return draw_items(canvas, y, figure)
        case ScoreSheet():
            return draw_score_sheet(canvas, scene, y, figure)
    raise TypeError(figure)


def _draw_player(canvas: Canvas, scene: Scene, y: int, player: PlayerFacts) -> int:
    standing = Canvas(canvas.width, 1)
    draw_standing(standing, scene, player.seat)
    canvas.paste(standing, 0, y)
    y = canvas.paragraph(3, y + 1, with_symbols(player.facts))
    return canvas.paragraph(3, y, with_symbols(scene.table.boards[player.seat].last_turn), "$muted")


def draw_items(canvas: Canvas, y: int, items: Items) -> int:
    """The changes stand in a column."""
    changes = [with_symbols(item.change) for item in items.lines]
    longest = max((len(item.label) for item in items.lines), default=0)
    width = min(longest, canvas.width - 3 - max(map(text_width, changes), default=0))
    for item, change in zip(items.lines, changes, strict=True):
        canvas.write(1, y, fit(item.label, width), "$error" if item.hunger else "")
        canvas.amounts(width + 3, y, change)
        y += 1
    return y


def draw_score_sheet(canvas: Canvas, scene: Scene, y: int, sheet: ScoreSheet) -> int:
    """All the players' points side by side, by their source."""
    width = max(4, min(12, (canvas.width - _LABELS) // len(sheet.seats)))
    labels = min(_LABELS, canvas.width - width * len(sheet.seats))

    def draw_rows(top: int, rows: tuple[ScoreRow, ...]) -> int:
        for y, (label, points, is_sum) in enumerate(rows, start=top):
            style = "bold $accent" if is_sum else ""
            canvas.write(1, y, fit(label, labels - 1), style)
            for column, seat in enumerate(sheet.seats):
                text = str(points[seat]) if points[seat] or is_sum else "·"
                canvas.write(labels + column * width, y, text.rjust(width), style)
        return top + len(rows)

    for column, seat in enumerate(sheet.seats, start=1):
        name, style = scene.name(seat, width - 1)
        canvas.write(labels + column * width - cell_len(name), y, name, f"bold {style}")
    y = draw_rows(y + 1, sheet.scored)
    if not sheet.to_come:
        return y
    return canvas.paragraph(1, draw_rows(y + 1, sheet.to_come) + 1, sheet.explanation, "$muted")
