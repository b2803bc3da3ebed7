"""Asks for a line of text."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from tui.parts.effects import Ask
from tui.terminal.base.screen import PopUp


class AskScreen(PopUp):
    """Its result is the text, or none."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self._ask = ask

    def compose(self) -> ComposeResult:
        ask = self._ask
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = (
                Content(ask.title),
                "enter: done, esc: cancel",
            )
            if ask.about:
                yield Static(ask.about, markup=False)
            yield Input(ask.value, max_length=ask.longest, compact=True, select_on_focus=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.close(event.value)
