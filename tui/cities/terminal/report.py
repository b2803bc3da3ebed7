"""Draws a production phase or the final scoring, itemised for one player at a time."""

from functools import cached_property
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region

from tui.cities.present.table import CitiesReport
from tui.cities.terminal.figures import draw_items, draw_score_sheet
from tui.cities.terminal.scene import Scene
from tui.parts.things import Spot
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.symbols import seat_style, with_symbols


class ReportScreen(ScoreScreen[Scene, CitiesReport]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "step(-1)", priority=True),
        Binding("right,tab", "step(1)", priority=True),
    ]

    @cached_property
    def seat(self) -> int:
        """Whose items are shown."""
        table = self.scene.table
        return table.order[0] if table.seat is None else table.seat

    def action_select(self, seat: int) -> None:
        self.seat = seat
        self.redraw()

    def action_step(self, by: int) -> None:
        order = self.scene.table.order
        self.action_select(order[(order.index(self.seat) + by) % len(order)])

    def own_keys(self) -> list[KeyLabel]:
        return [("←→", "players", "step(1)")] if len(self.scene.table.order) > 1 else []

    def draw(self, canvas: Canvas) -> None:
        scene, report = self.scene, self.report
        y = self.draw_result(canvas) + 1 if report.final else 0
        for seat in report.ranking if report.final and not self.counting else scene.table.order:
            canvas.runs(
                0, y, [("▸" if seat == self.seat else " ", "$cursor"), scene.name(seat, 12)]
            )
            if report.final:
                self._draw_bar(canvas, y, seat)
            else:
                canvas.amounts(14, y, with_symbols(report.items[seat].total))
            canvas.mark(Spot(ACTION, f"select({seat})"), Region(0, y, canvas.width, 1))
            y += 1
        if self.counting:
            return
        if report.final:
            y = self.draw_honours(canvas, draw_score_sheet(canvas, scene, y + 1, report.sheet))
        draw_items(canvas, canvas.heading(y, report.headings[self.seat]), report.items[self.seat])

    def _draw_bar(self, canvas: Canvas, y: int, seat: int) -> None:
        scores = [board.score for board in self.scene.table.boards]
        points = self.counted(scores[seat], max(scores))
        canvas.write(14, y, f"{points:3}", "bold")
        length = (canvas.width - 20) * points // max(100, *scores)
        canvas.write(19, y, "■" * length, seat_style(seat))
