"""A production phase or the final scoring, itemised for one player at a time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region

from core.cities.views import Item, Report, Stock
from tui.cities.panels import draw_items
from tui.cities.prompt import result
from tui.cities.scene import Scene
from tui.cities.theme import change_runs, total
from tui.screens.sheet import Seated, Sheet
from tui.widgets.bars import GAME_OVER, Key, draw_prompt
from tui.widgets.canvas import ACTION, Canvas, Spot
from tui.widgets.surface import Surface


class ReportScreen(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape,space,r", "dismiss"),
        Binding("left,shift+tab", "step(-1)", priority=True),
        Binding("right,tab", "step(1)", priority=True),
        Binding("n", "leave(True)"),
        Binding("q", "leave(False)"),
    ]

    def __init__(self, scene: Scene, report: Report, note: str = "") -> None:
        super().__init__()
        self._scene, self._report, self._note = scene, report, note
        view = scene.view
        self._seats = list(view.order)
        if report.final:
            self._seats.sort(key=lambda seat: -view.scores[seat])
        self._seat = self._seats[0] if view.seat is None else view.seat

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="report") as box:
            box.border_title = self._report.title
            yield Surface(self._draw, id="items", grows=True)
        yield Surface(self._draw_keys, id="wanted")

    def on_mount(self) -> None:
        self.action_select(self._seat)

    def action_select(self, seat: int) -> None:
        self._seat = seat
        for surface in self.query(Surface):
            surface.present(self._scene)

    def action_step(self, by: int) -> None:
        self.action_select(self._seats[(self._seats.index(self._seat) + by) % len(self._seats)])

    def action_leave(self, again: bool) -> None:
        if self._report.final:
            self.post_message(Seated.Left(again))

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        await self.run_action(str(message.spot.name))

    def _draw(self, canvas: Canvas, scene: Scene) -> None:
        report, y = self._report, 0
        if report.final:
            y = canvas.paragraph(1, 0, result(scene), "bold $cursor")
            y = canvas.paragraph(1, y, self._note, "$muted") + 1
        for seat in self._seats:
            canvas.runs(
                0, y, [("▸" if seat == self._seat else " ", "$cursor"), scene.name(seat, 12)]
            )
            if report.final:
                self._draw_bar(canvas, y, seat)
            else:
                canvas.runs(14, y, change_runs(total(report.items[seat]), canvas.width - 14))
            canvas.mark(Spot(ACTION, f"select({seat})"), Region(0, y, canvas.width, 1))
            y += 1
        items = report.items[self._seat]
        if report.final:
            earlier = scene.view.scores[self._seat] - total(items).points
            change = Stock(**dict.fromkeys(Stock.model_fields, 0) | {"points": earlier})
            items = [Item(label="Scored during the game", change=change), *items]
        what = "points" if report.final else "production"
        draw_items(canvas, items, canvas.heading(y, f"{scene.whose(self._seat)} {what}"))

    def _draw_bar(self, canvas: Canvas, y: int, seat: int) -> None:
        scores = self._scene.view.scores
        canvas.write(14, y, f"{scores[seat]:3}", "bold")
        length = (canvas.width - 20) * scores[seat] // max(100, *scores)
        canvas.write(19, y, "■" * length, self._scene.name(seat)[1])

    def _draw_keys(self, canvas: Canvas, scene: Scene) -> None:
        keys: list[Key] = [("←→", "players", "step(1)")] * (len(self._seats) > 1)
        if self._report.final:
            draw_prompt(canvas, "Game over.", True, [*keys, *GAME_OVER])
        else:
            text = "Connected cities have produced, and eaten."
            draw_prompt(canvas, text, True, [("enter", "carry on", "dismiss"), *keys])
