"""Draws the figures on pages and reports."""

from typing import Final

from rich.cells import cell_len

from core.text import marks
from tui.cities.present.table import (
    Items,
    PlayerFacts,
    Prices,
    ScoreRow,
    ScoreSheet,
    ScoreSource,
    Track,
)
from tui.cities.terminal.panels.main_board import draw_ladder
from tui.cities.terminal.panels.rivals import draw_standing
from tui.cities.terminal.scene import Scene
from tui.parts.text import text_of
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import signed, text_width, wrap
from tui.terminal.widgets.symbols import SYMBOLS, with_symbols

_LABELS: Final = 21  # the width of a score sheet's first column
_SOURCE_COLUMNS: Final = 46
_PRICE_COLUMNS: Final = (11, 24, 31)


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
        case ScoreSource():
            return _draw_source(canvas, y, figure)
        case Prices():
            return _draw_prices(canvas, y, figure)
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
        canvas.amounts(width + 3, y, change)
        y = _draw_label(canvas, 1, y, item.label, width, "$error" if item.hunger else "")
    return y


def _draw_label(canvas: Canvas, x: int, y: int, label: str, width: int, style: str) -> int:
    for line in wrap(label, width) or [""]:
        canvas.write(x, y, line, style)
        y += 1
    return y


def _draw_source(canvas: Canvas, y: int, source: ScoreSource) -> int:
    width = min(_SOURCE_COLUMNS, canvas.width) - 6
    rows = [(source.label, source.points, 1, "bold")]
    for label, points, x, style in rows + [(*part, 3, "$muted") for part in source.parts]:
        canvas.write(width + 1, y, f"{points:4}", style)
        y = _draw_label(canvas, x, y, label, width - x, style)
    return y


def _draw_prices(canvas: Canvas, y: int, prices: Prices) -> int:
    """With a key to the symbols."""
    for x, head in zip(_PRICE_COLUMNS, ("costs", "yields", "upgraded"), strict=True):
        canvas.write(x, y, head, "$muted")
    for piece, cost, yields, upgraded in prices.rows:
        y += 1
        canvas.write(1, y, piece, "bold")
        texts = (cost, yields, signed("+", upgraded))
        for x, text in zip(_PRICE_COLUMNS, texts, strict=True):
            canvas.amounts(x, y, with_symbols(text))
    key = " ".join(marks.amount(f"{symbol}{good}", good) for good, symbol in SYMBOLS.items())
    return canvas.paragraph(1, y + 1, text_of(key))


def draw_score_sheet(canvas: Canvas, scene: Scene, y: int, sheet: ScoreSheet) -> int:
    """All the players' points side by side, by their source."""
    width = max(4, min(12, (canvas.width - _LABELS) // len(sheet.seats)))
    labels = min(_LABELS, canvas.width - width * len(sheet.seats))

    def draw_rows(top: int, rows: tuple[ScoreRow, ...]) -> int:
        y = top
        for label, points, is_sum in rows:
            style = "bold $accent" if is_sum else ""
            for column, seat in enumerate(sheet.seats):
                text = str(points[seat]) if points[seat] or is_sum else "·"
                canvas.write(labels + column * width, y, text.rjust(width), style)
            y = _draw_label(canvas, 1, y, label, labels - 1, style)
        return y

    for column, seat in enumerate(sheet.seats, start=1):
        name, style = scene.name(seat, width - 1)
        canvas.write(labels + column * width - cell_len(name), y, name, f"bold {style}")
    y = draw_rows(y + 1, sheet.scored)
    if not sheet.to_come:
        return y
    return canvas.paragraph(1, draw_rows(y + 1, sheet.to_come) + 1, sheet.explanation, "$muted")
