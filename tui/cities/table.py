"""The table of Underwater Cities: lays out the surfaces, and turns picks into moves."""

from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll

from core import Move
from core.cities.model.terms import Colour
from core.cities.view.schema import Choice, CitiesView
from tui.base.screen import STYLES
from tui.cities import detail, lessons, pages, panels
from tui.cities.picker import Picker
from tui.cities.prompt import draw_prompt_line
from tui.cities.report import ReportScreen
from tui.cities.scene import Scene
from tui.cities.sea_floor import draw_sea_floor
from tui.cities.slots import draw_slots, draw_track
from tui.screens.rulebook import Subject
from tui.session.source import GameSource
from tui.table.scene import draw_log, draw_recent
from tui.table.screen import TableScreen
from tui.widgets.canvas import Spot
from tui.widgets.surface import Surface
from tui.widgets.tiles import rows_needed


@dataclass
class _Memo:
    reports_seen: int
    marked: list[int] = field(default_factory=list)


class CitiesTable(TableScreen[Scene]):
    CSS_PATH: ClassVar = [STYLES, "table.tcss"]
    LESSONS: ClassVar = lessons.LESSONS
    PLAY_AREA = ("boards", "hand")
    PAGES: ClassVar = {
        "players": pages.draw_players,
        "cards": pages.draw_cards,
        "specials": pages.draw_specials,
        "log": draw_log,
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        *[Binding(page[0], f"page('{page}')", f"Show the {page}") for page in PAGES],
        *[Binding(colour[0], f"colour('{colour}')") for colour in Colour],
        Binding("0", "colour('')"),
        Binding("o", "next_floor", "Look at the next sea floor"),
        Binding("d", "done", "Done: skip the rest of this action"),
        Binding("e", "report", "The last production, or the final scoring"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.view = CitiesView.model_validate(source.update.view)
        self.picker = Picker(self.view)
        self.cursor = self.picker.first()
        self.shown = self.view.seat or 0
        self._colour = ""
        self._decision = source.update.decision
        self._answered: int | None = None
        # A player who joins late is not shown the productions that they missed.
        self._memo = source.memo(_Memo(sum(not report.final for report in self.view.reports)))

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
                yield Surface(detail.draw_detail, id="detail")
            with Vertical(id="side"):
                yield Surface(panels.draw_players, id="players", title="Players")
                yield Surface(panels.draw_forecast, id="forecast", title="Production, if now")
                yield Surface(draw_recent, id="recent", title="Log")
        with VerticalScroll(id="pages", can_focus=False):
            yield Surface(draw_log, id="page", grows=True)
        yield Surface(panels.draw_hand, id="hand")
        yield Surface(draw_prompt_line, id="prompt")

    def on_mount(self) -> None:
        self.set_class(len(self.view.players) > 2, "-large-side")
        self.query_one("#players").styles.height = len(self.view.players) + 2
        self.redraw()

    def on_screen_resume(self) -> None:
        self._show_new_report()

    def show(self) -> None:
        update = self.source.update
        before, self.view = self.view, CitiesView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view)
        if (update.decision, self.view.decision) == (self._decision, before.decision):
            self.picker.held = held
        else:
            self._decision, self.hovered, self.refused = update.decision, None, None
            self._colour = ""
            if not self.inspecting:
                self.cursor = self.picker.first()
        if self.view.seat != before.seat:  # a replay follows whoever moves
            self.shown = self.view.seat or 0
        self._answer_unasked()
        self.redraw()
        self._show_new_report()
        self.take_typed_keys()

    def _answer_unasked(self) -> None:
        """Answer a routine decision, or a marked discard, without asking.

        It is tried once for each decision. If the host refuses the answer, the player is asked.
        """
        decision, marked = self.view.decision, self._memo.marked
        if decision is None or self._answered == self._decision or self.source.busy:
            return
        self._answered = self._decision
        if decision.routine and not self.undone:
            self.play(decision.usual)
        elif decision.routine and self.source.update.can_undo:
            self.action_undo()
        elif decision.topic != "discard":
            marked.clear()
        elif choice := next((each for each in decision.choices if each.card in marked), None):
            marked.remove(choice.card or 0)
            self.play(choice.move)

    @property
    def _marking(self) -> bool:
        return self.session is not None and self.view.decision is None and self.picker.excess() > 0

    def scene(self) -> Scene:
        fresh = self.picker.topic in ("play", "discard") or self.session is None
        fields = self.scene_fields(self.picker.targets(), fresh)
        own = (self.shown, self._memo.marked, self._marking, self._colour)
        return Scene(self.view, self.picker, *own, **fields)

    def subject(self) -> Subject:
        return detail.subject(self.scene())

    def redraw(self) -> None:
        """A choice among many tiles takes room from the boards, if it is not made on them."""
        picker = self.picker
        choosing = picker.topic and not picker.on_the_boards() and not self.inspecting
        count = len(picker.tiles() + picker.closed_tiles())
        rows = rows_needed(count, self.size.width or 80) if choosing else 1
        self.set_class(rows > 1, "-spread")
        height = min(rows * 5, 15) if rows > 1 else 6 if self.roomy else 5
        self.query_one("#hand").styles.height = height
        super().redraw()

    def stops(self) -> list[Spot]:
        """The cursor also rests on a free slot or an action card that can't be used, to say why."""
        if self._marking:
            return self.numbered()
        stops = self.picker.targets() + [tile.spot for tile in self.picker.closed_tiles()]
        if self.picker.topic == "play" and (self.picker.held or Spot("card", 0)).kind == "card":
            slots = [
                Spot("slot", s.name) for s in self.view.slots if s.holder is None and not s.blocked
            ]
            stops += [slot for slot in slots if slot not in stops]
        return stops

    def numbered(self) -> list[Spot]:
        slots = [Spot("slot", slot.name) for slot in self.view.slots if slot.colour == self._colour]
        return slots or self.picker.numbered()

    def point(self, spot: Spot | None) -> None:
        self._colour = ""
        super().point(spot)

    def action_colour(self, colour: str) -> None:
        """Take the letter of a slot's name, such as the `g` of `g2`.

        The open slot has no number.
        """
        if self.page is not None or self.defer(partial(self.action_colour, colour)):
            return
        slots = [Spot("slot", s.name) for s in self.view.slots if (s.colour or "") == colour]
        usable = [slot for slot in slots if self.picker.leading_from(slot)]
        if colour and usable:
            self.point(usable[0])
            self._colour = colour
            self.redraw()
        elif slots:
            self.press(slots[0])

    def choose(self, spot: Spot) -> bool:
        self._colour = ""
        if spot.kind == "site" and self.shown != self.view.seat:
            return False
        if spot.kind == "card" and self._marking:
            self._mark(int(spot.name))
            return True
        before = self.picker.held
        picked = self.picker.pick(spot)
        if picked:
            self._show_own_board()
        if isinstance(picked, Choice):
            self.take(picked.move)
        elif picked:
            self.cursor = before if spot == before else self.picker.first()
        return bool(picked)

    def _mark(self, card: int) -> None:
        marked = self._memo.marked
        if card in marked:
            marked.remove(card)
        else:
            marked[:] = [*marked, card][-self.picker.excess() :]

    def take(self, move: Move) -> None:
        self._show_own_board()
        for choice in self.view.decision.choices if self.view.decision else ():
            if choice.move == move:
                self.play(move, choice.title if choice.preview and choice.preview.ends_turn else "")

    def step_back(self) -> None:
        if self._colour:
            self._colour = ""
        elif self.inspecting or self.shown != (self.view.seat or 0):
            self._show_own_board()
            self.cursor = self.picker.first()
        else:
            self.cursor, self.picker.held = self.picker.held or self.picker.first(), None

    def _show_own_board(self) -> None:
        self.inspecting, self.shown = False, self.view.seat or 0

    def action_done(self) -> None:
        if self.page is not None or self.defer(self.action_done):
            return
        if stop := self.picker.stop():
            self.picker.held = None
            self.press(stop)
        elif self.picker.topic == "do":
            self.base_app.tell("You must do at least one part of the slot.")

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
            self.open(ReportScreen(self.source, self.scene(), reports[-1]))
        else:
            self.base_app.tell(f"The first production comes after round {self.view.era_ends[0]}.")

    def _show_new_report(self) -> None:
        unseen = self.view.reports[self._memo.reports_seen :] if self.session else []
        if unseen and self.app.screen is self and (self.view.over or not unseen[0].final):
            self._memo.reports_seen += 1
            self.open(ReportScreen(self.source, self.scene(), unseen[0]))
