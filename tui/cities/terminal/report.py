"""A production phase or the final scoring, itemised for one player at a time."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region

from core.cities.view.schema import Report
from tui.cities.present.prompt import result
from tui.cities.terminal.panels.score_sheet import draw_score_sheet
from tui.cities.terminal.panels.stock import draw_items
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import change_text, total
from tui.session.source import GameSource
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.bars import KeyLabel, Prompt
from tui.terminal.widgets.canvas import ACTION, Canvas, Spot


class ReportScreen(ScoreScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "step(-1)", priority=True),
        Binding("right,tab", "step(1)", priority=True),
    ]

    def __init__(self, source: GameSource, scene: Scene, report: Report) -> None:
        super().__init__(source, report.title, report.final)
        self._scene, self._report = scene, report
        view = scene.view
        self._seats = list(view.order)
        self._ranking = sorted(self._seats, key=lambda s: (s not in view.winners, -view.scores[s]))
        self._seat = self._seats[0] if view.seat is None else view.seat

    def action_select(self, seat: int) -> None:
        self._seat = seat
        self.redraw()

    def action_step(self, by: int) -> None:
        self.action_select(self._seats[(self._seats.index(self._seat) + by) % len(self._seats)])

    def draw(self, canvas: Canvas) -> None:
        scene, report, y = self._scene, self._report, 0
        if report.final:
            y = canvas.paragraph(
                1, 0, "Counting…" if self.counting else result(scene), "bold $cursor"
            )
            y = self.draw_remarks(canvas, y) + 1
        for seat in self._ranking if report.final and not self.counting else self._seats:
            canvas.runs(
                0, y, [("▸" if seat == self._seat else " ", "$cursor"), scene.name(seat, 12)]
            )
            if report.final:
                self._draw_bar(canvas, y, seat)
            else:
                canvas.amounts(14, y, change_text(total(report.items[seat])))
            canvas.mark(Spot(ACTION, f"select({seat})"), Region(0, y, canvas.width, 1))
            y += 1
        if self.counting:
            return
        if report.final:
            y = self.draw_honours(canvas, draw_score_sheet(canvas, scene, y + 1, self._ranking))
        what = "final scoring" if report.final else "production"
        y = canvas.heading(y, f"{scene.whose(self._seat)} {what}")
        draw_items(canvas, report.items[self._seat], y)

    def _draw_bar(self, canvas: Canvas, y: int, seat: int) -> None:
        scores = self._scene.view.scores
        points = self.counted(scores[seat], max(scores))
        canvas.write(14, y, f"{points:3}", "bold")
        length = (canvas.width - 20) * points // max(100, *scores)
        canvas.write(19, y, "■" * length, self._scene.name(seat)[1])

    def prompt(self) -> Prompt:
        others: list[KeyLabel] = [("←→", "players", "step(1)")] if len(self._seats) > 1 else []
        if self.final:
            text, urgent, keys = super().prompt()
            return Prompt(text, urgent, [*keys, *others])
        text = "Connected cities have produced, and eaten."
        return Prompt(text, True, [("enter", "carry on", "close"), *others])
