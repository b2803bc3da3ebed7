"""Draws all the players' points side by side, by their source."""

from typing import Final

from rich.cells import cell_len

from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.canvas import Canvas, fit

_LABELS: Final = 21  # the width of the first column
_EXPLANATION: Final = (
    "“If it ended now” is the points so far, one more production with its feeding, and then the "
    "final scoring, with every exchange for points made. Resources left give 1 point for 4."
)


def draw_score_sheet(canvas: Canvas, scene: Scene, y: int, seats: list[int]) -> int:
    """Returns the row after it."""
    view = scene.view
    width = max(4, min(12, (canvas.width - _LABELS) // len(seats)))
    labels = min(_LABELS, canvas.width - width * len(seats))

    def row(y: int, label: str, points: list[int], style: str = "") -> int:
        canvas.write(1, y, fit(label, labels - 1), style)
        for column, seat in enumerate(seats):
            text = str(points[seat]) if points[seat] or style else "·"
            canvas.write(labels + column * width, y, text.rjust(width), style)
        return y + 1

    for column, seat in enumerate(seats, start=1):
        name, style = scene.name(seat, width - 1)
        canvas.write(labels + column * width - cell_len(name), y, name, f"bold {style}")
    y += 1
    for each in (each for each in view.score_sheet if each.scored):
        y = row(y, each.label, each.points)
    y = row(y, "Total" if view.over else "Points so far", view.scores, "bold $accent")
    if view.phase not in ("setup", "turns"):
        return y
    y += 1
    for each in (each for each in view.score_sheet if not each.scored):
        y = row(y, each.label, each.points)
    y = row(y, "If it ended now", [player.final_score for player in view.players], "bold $accent")
    return canvas.paragraph(1, y + 1, _EXPLANATION, "$muted")
