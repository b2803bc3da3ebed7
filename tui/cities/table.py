"""The table of Underwater Cities: lays out the surfaces, and turns picks into moves."""

import datetime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll

from core.cities.views import Choice, CitiesView
from tui import records
from tui.cities import pages, panels
from tui.cities.detail import draw_detail
from tui.cities.picker import Picker
from tui.cities.prompt import draw_wanted
from tui.cities.report import ReportScreen
from tui.cities.scene import Scene
from tui.cities.sea_floor import draw_sea_floor
from tui.cities.slots import draw_slots, draw_track
from tui.screens.table import Table
from tui.session import Session
from tui.widgets.canvas import Spot
from tui.widgets.surface import Surface
from tui.widgets.tiles import Tile, rows_needed


class CitiesTable(Table[Scene]):
    CSS_PATH = "table.tcss"
    PAGES: ClassVar = {
        "players": pages.draw_players,
        "cards": pages.draw_cards,
        "specials": pages.draw_specials,
        "log": pages.draw_log,
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        *[Binding(page[0], f"page('{page}')") for page in PAGES],
        Binding("o", "next_floor"),
        Binding("d", "done"),
        Binding("r", "report"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = CitiesView.model_validate(session.client.update.view)
        self.picker = Picker(self.view)
        self.cursor = self.picker.first()
        self.shown = self.view.seat or 0
        self._decision = session.client.update.decision
        self._answered: int | None = None
        # Who joins late is not taken through the productions that they missed.
        self._reports_seen = sum(not report.final for report in self.view.reports)

    def compose(self) -> ComposeResult:
        yield Surface(panels.draw_header, id="header")
        with Horizontal(id="boards"):
            with Vertical(id="left"):
                yield Surface(draw_slots, id="slots", title="Action slots")
                yield Surface(draw_track, id="track", title="Federation track")
                yield Surface(panels.draw_claimed, id="claimed", title="Claimed cards")
            with Vertical(id="middle"):
                yield Surface(panels.draw_floor_tabs, id="floor-tabs")
                yield Surface(draw_sea_floor, id="floor")
                yield Surface(panels.draw_stock, id="stock")
                yield Surface(draw_detail, id="detail")
            with Vertical(id="side"):
                yield Surface(panels.draw_players, id="players", title="Players")
                yield Surface(panels.draw_forecast, id="forecast", title="Production, if now")
                yield Surface(panels.draw_recent, id="recent", title="Log")
        with VerticalScroll(id="pages", can_focus=False):
            yield Surface(pages.draw_log, id="page", grows=True)
        yield Surface(panels.draw_hand, id="hand")
        yield Surface(draw_wanted, id="wanted")

    def on_mount(self) -> None:
        self.set_class(len(self.view.players) > 2, "-large-side")
        self.query_one("#players").styles.height = len(self.view.players) + 2
        self.redraw()

    def on_screen_resume(self) -> None:
        self._show_new_report()

    def show(self) -> None:
        update = self.session.client.update
        before, self.view = self.view, CitiesView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view)
        if (update.decision, self.view.decision) == (self._decision, before.decision):
            self.picker.held = held
        else:
            self._decision, self.hovered, self.refused = update.decision, None, None
            if not self.inspecting:
                self.cursor = self.picker.first()
        self.redraw()
        self._show_new_report()
        self._carry_on()

    def _carry_on(self) -> None:
        decision = self.view.decision
        if decision is not None and decision.routine and self._answered != self._decision:
            self._answered = self._decision  # once: if the host refuses it, the player is asked
            self.session.client.play(decision.usual)
        self.take_typed_keys()

    def scene(self) -> Scene:
        return Scene(self.view, self.picker, self.shown, **self.setting(self.picker.targets()))

    def redraw(self) -> None:
        """A choice among many tiles takes room from the boards, if it is not made on them."""
        choosing = self.picker.topic and not self.picker.on_the_boards() and not self.inspecting
        rows = rows_needed(len(self.tiles()), self.size.width or 80) if choosing else 1
        self.set_class(rows > 1, "-spread")
        height = min(rows * 5, 15) if rows > 1 else 6 if self.roomy else 5
        self.query_one("#hand").styles.height = height
        super().redraw()

    def stops(self) -> list[Spot]:
        stops = self.picker.targets()
        if self.picker.topic == "play" and (self.picker.held or Spot("card", 0)).kind == "card":
            # The cursor also rests on a free slot that can't be used, to say why.
            slots = [
                Spot("slot", s.name) for s in self.view.slots if s.holder is None and not s.blocked
            ]
            stops += [slot for slot in slots if slot not in stops]
        return stops

    def tiles(self) -> list[Tile]:
        return self.picker.tiles()

    def choose(self, spot: Spot) -> bool:
        if spot.kind == "site" and self.shown != self.view.seat:
            return False
        before = self.picker.held
        picked = self.picker.pick(spot)
        if picked:
            self._come_home()
        if isinstance(picked, Choice):
            self.session.client.play(picked.move)
        elif picked:
            self.cursor = before if spot == before else self.picker.first()
        return bool(picked)

    def step_back(self) -> None:
        if self.inspecting or self.shown != (self.view.seat or 0):
            self._come_home()
            self.cursor = self.picker.first()
        else:
            self.cursor, self.picker.held = self.picker.held or self.picker.first(), None

    def _come_home(self) -> None:
        self.inspecting, self.shown = False, self.view.seat or 0

    def action_done(self) -> None:
        if self.page is not None or self.defer(self.action_done):
            return
        if stop := self.picker.stop():
            self.picker.held = None
            self.press(stop)
        elif self.picker.topic == "do":
            self.notify("You must do at least one part of the slot.")

    def action_show_floor(self, seat: int) -> None:
        self.shown, self.page = seat, None
        self.inspecting = seat != self.view.seat and self.view.seat is not None
        self.point(None if self.inspecting else self.picker.first())

    def action_next_floor(self) -> None:
        order = self.view.order
        self.action_show_floor(order[(order.index(self.shown) + 1) % len(order)])

    def action_report(self) -> None:
        reports = [report for report in self.view.reports if self.view.over or not report.final]
        if reports:
            note = self._keep_score() if reports[-1].final else ""
            self.app.push_screen(ReportScreen(self.scene(), reports[-1], note))
        else:
            self.notify(f"The first production comes after round {self.view.era_ends[0]}.")

    def _show_new_report(self) -> None:
        unseen = self.view.reports[self._reports_seen :]
        note = self._keep_score() if self.view.over else ""
        if unseen and self.app.screen is self and (self.view.over or not unseen[0].final):
            self._reports_seen += 1
            self.app.push_screen(ReportScreen(self.scene(), unseen[0], note))

    def _keep_score(self) -> str:
        """Record a finished solo game, and return a line on the best scores."""
        view, table = self.view, self.session.client.update.table
        if view.goal is None or view.seat is None:
            return ""
        won, today = bool(view.winners), datetime.date.today()
        record = records.Record(
            table=table.id, game=view.game, score=view.scores[0], won=won, date=today
        )
        try:
            records.add(record)
            return f"Your best: {', '.join(str(best.score) for best in records.best(view.game))}"
        except records.RecordsError as error:
            return f"This score was not kept: {error}"
