"""Draws the form that sets up a game."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from net.storage.content import installed_packs
from net.storage.seating.setup import TableSetup
from tui.present.lobby.setup import Packs, Plan, SetupForm, packs_on_offer
from tui.terminal.base import navigation
from tui.terminal.base.screen import BaseScreen
from tui.terminal.screens.names import NamesForm
from tui.terminal.widgets.forms.chooser import Chooser
from tui.terminal.widgets.forms.key_line import KeyLine


class NewGame(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "start"),
        Binding("m", "match", "Match me: bots that give an even game"),
    ]

    def __init__(
        self,
        last: TableSetup | None,
        lan_seats: bool,
        local_seats: bool,
        browsers: bool = False,
        club: bool = False,
    ) -> None:
        """Its result is a `navigation.Play`."""
        super().__init__()
        self._form = SetupForm(last, lan_seats, local_seats, browsers, club)
        self._local_seats = self._reading = local_seats

    def compose(self) -> ComposeResult:
        form = self._form.form()
        with Vertical(classes="box") as box:
            box.border_title = form.title
            for field in form.fields:
                yield Chooser(field.label, field.id)
            yield Static(id="explanation", markup=False)
            yield Horizontal(Button("Start", compact=True), classes="buttons")
        match = [("m", "match me")] if self._local_seats else []
        yield KeyLine(("↑↓", "move"), ("←→", "change"), ("enter", "start"), *match, ("esc", "back"))

    def on_mount(self) -> None:
        self._fill_in()
        if self._reading:
            self.in_thread(packs_on_offer, self._offer_packs)

    def _offer_packs(self, found: tuple[Packs, str]) -> None:
        self._form.offer_packs(*found)
        self._reading = False
        self._fill_in()

    def _fill_in(self) -> None:
        for field in self._form.form().fields:
            chooser = self.query_one(f"#{field.id}", Chooser)
            chooser.display, chooser.help = bool(field.values), field.help
            chooser.offer(field.values or [""], field.value)
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self.query_one("#explanation", Static).update(self.focused.help)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        self._form.set(str(event.chooser.id), event.value)
        self._fill_in()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "match" or self._local_seats

    def action_match(self) -> None:
        self.in_thread(self._form.even_bots, self._seat_bots)

    def _seat_bots(self, levels: dict[str, str]) -> None:
        text = self._form.seat_bots(levels)
        self._fill_in()
        self.query_one("#explanation", Static).update(text)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if self._reading:  # or else the last game's pack would be left out without a word
            return
        if (plan := self._form.plan()).pack:
            self.in_thread(plan.loaded, partial(self._go_on, plan))
        else:
            self._go_on(plan, plan.setup)

    def _go_on(self, plan: Plan, setup: TableSetup | ValueError) -> None:
        if isinstance(setup, ValueError):
            self.base_app.warn(installed_packs.first_problem(setup))
            return

        def named(names: list[str] | None) -> None:
            if names is not None:
                self.close(navigation.Play(setup, tuple(names), browsers=plan.browsers))

        if not plan.company:
            named([])
        elif self.app.screen is self:
            self.app.push_screen(NamesForm(plan.company), named)
