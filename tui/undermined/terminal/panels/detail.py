"""Draws what a decision is about, and the detail of what is pointed at."""

from typing import Final

from tui.terminal.table.scene import draw_recent
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.symbols import styled
from tui.terminal.widgets.tiles import draw_flavour
from tui.undermined.terminal.scene import Scene

_LOG_ROWS: Final = 4  # that a line of flavour must leave for the log


def draw_detail(canvas: Canvas, scene: Scene, with_log: bool) -> None:
    """`with_log` is for a table that has no other place for the log."""
    detail, y = scene.detail, 0
    # The question comes first, unless the player has moved on to look at something.
    question, pointed, looking = detail.question, detail.paragraphs, scene.looking
    for paragraph in pointed + question if looking else question + pointed:
        y = canvas.paragraph(0, y, *styled(paragraph))
    y = draw_flavour(canvas, 0, y, detail.flavour, spare_rows=_LOG_ROWS if with_log else 0)
    if with_log and scene.note is None and y + 1 < canvas.height:
        canvas.write(0, y, "┄" * canvas.width if y else "", "$faint")
        draw_log(canvas, scene, top=y + 1 if y else 0)


def draw_log(canvas: Canvas, scene: Scene, top: int = 0) -> None:
    """The summary of the others' turns waits until their roll has been shown."""
    draw_recent(canvas, scene.table, with_recap=scene.animation is None, top=top)
