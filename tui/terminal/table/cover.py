"""Hides the table while the keyboard goes from one person to the next."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui.session.live import LiveSession
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.symbols import seat_style


class Cover(SourceScreen):
    # Not Enter: one too many from the last player would show the next one's hand.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "lift"), Binding("q", "leave")]

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self._session = session

    def compose(self) -> ComposeResult:
        session = self._session
        name = (session.name_of(session.client), f"bold {seat_style(session.update.seat or 0)}")
        with Vertical(classes="box"):
            yield Static(Content.assemble("Pass the keyboard to ", name, "."), classes="centred")
            yield Static("\nEveryone else, look away.", classes="centred")
            yield Static(id="problem", classes="centred", markup=False)
        yield KeyLine(("space", "it's me: show my hand"), ("q", "leave"))

    def show(self) -> None:
        self.query_one("#problem", Static).update(self.trouble)

    def action_lift(self) -> None:
        self._session.covered = False

    def on_click(self) -> None:
        self.action_lift()
