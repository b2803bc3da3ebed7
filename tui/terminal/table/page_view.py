"""Shows the part of a long page that has been scrolled to."""

from collections.abc import Callable, Hashable

from textual.geometry import Region

from tui.parts.things import Spot
from tui.terminal.widgets.canvas import ACTION, Canvas


class PageView:
    def __init__(self, at_end: bool = False) -> None:
        self._top, self._at_end = 0, at_end  # a page that is at its end stays there as it grows
        self._last_top, self._height = 0, 0
        self._drawn: tuple[Hashable, Canvas] | None = None

    def scroll(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, self._last_top))
        self._at_end = 0 < self._last_top == self._top

    def turn(self, pages: int) -> None:
        self.scroll(pages * max(1, self._height - 2))

    def draw(self, canvas: Canvas, version: Hashable, whole: Callable[[int], Canvas]) -> None:
        """`whole` draws the page at a width. It is called again only for another `version`."""
        if self._drawn is None or self._drawn[0] != (version, canvas.width):
            self._drawn = (version, canvas.width), whole(max(1, canvas.width - 1))
        page, self._height = self._drawn[1], canvas.height
        self._last_top = max(0, page.height - canvas.height)
        self._top = self._last_top if self._at_end else min(self._top, self._last_top)
        canvas.paste(page, 0, 0, self._top)
        if self._last_top:
            self._draw_scrollbar(canvas, page.height)

    def _draw_scrollbar(self, canvas: Canvas, rows: int) -> None:
        x, length = canvas.width - 1, max(1, canvas.height**2 // rows)
        start = (canvas.height - length) * self._top // self._last_top
        for y in range(canvas.height):
            canvas.write(
                x, y, *(("█", "$frame") if start <= y < start + length else ("│", "$panel"))
            )
        canvas.mark(Spot(ACTION, "turn_page(-1)"), Region(x, 0, 1, start))
        canvas.mark(Spot(ACTION, "turn_page(1)"), Region(x, start + length, 1, canvas.height))
