"""Asks a new user for their name, and then points them to the guided games."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from net.input_limits import check_name


class Greeting(Vertical):
    DEFAULT_CSS = """
    Greeting {
        width: 48;
        max-width: 100%;
        height: 3;
        padding: 0 1;

        Input {
            background: $panel;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down,escape", "app.focus_next")]

    def __init__(self, name: str, on_named: Callable[[str], None]) -> None:
        super().__init__()
        self._suggested, self._on_named = name, on_named

    def compose(self) -> ComposeResult:
        yield Static("Welcome! What is your name?", markup=False)
        yield Input(self._suggested, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text = self.query_one(Static)
        try:
            name = check_name(event.value)
        except ValueError as error:
            text.update(f"Try again: {error}.")
        else:
            text.update(f"Hello, {name}! New to these games?\nA guided game teaches as you play.")
            self._on_named(name)
            event.input.display = False
