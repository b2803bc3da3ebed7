"""Draws the sections of a page, one below the other."""

from collections.abc import Callable, Iterable

from tui.parts.things import Section
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.symbols import styled
from tui.terminal.widgets.tiles import draw_tile_grid

DrawFigure = Callable[[Canvas, int, object], int]  # from a row down; it returns the row after it


def draw_sections(
    canvas: Canvas, y: int, sections: Iterable[Section], figure: DrawFigure, spaced: bool = True
) -> int:
    """Returns the row after them."""
    for section in sections:
        y = canvas.heading(y, section.title, spaced) if section.title else y
        y = y if section.figure is None else figure(canvas, y, section.figure)
        for paragraph in section.paragraphs:
            y = canvas.paragraph(1, y, *styled(paragraph))
        y = draw_tile_grid(canvas, y, section.things)
    return y
