"""Shows the link for browsers as a QR code."""

from typing import ClassVar

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from net.qr_code import qr_rows
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.surface import Surface


def draw_qr_code(canvas: Canvas, link: str, ascii_only: bool, rows_below: int) -> int:
    """Draw it at the top, if it can be drawn and leaves so many rows. Returns the row after it."""
    rows = qr_rows(link)
    if ascii_only or len(rows) + rows_below > canvas.height or len(rows[0]) > canvas.width:
        return 0
    for y, row in enumerate(rows):
        canvas.write((canvas.width - len(row)) // 2, y, row, "#ffffff on #000000")
    return len(rows)


class QrCodeScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q", "close")]

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link

    def compose(self) -> ComposeResult:
        yield (surface := Surface(self._draw, id="qr"))
        surface.present(self._link)
        yield KeyLine(("esc", "back"))

    def _draw(self, canvas: Canvas, link: str) -> None:
        lines = chop_cells(link, canvas.width)
        top = draw_qr_code(canvas, link, self.base_app.ascii_only, len(lines))
        for y, line in enumerate(lines, start=top):
            canvas.write((canvas.width - len(line)) // 2, y, line, "bold $accent")
