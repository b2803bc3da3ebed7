"""Asks who else plays at this keyboard."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from net.input_limits import check_name
from tui.storage import app_state
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.forms.key_line import KeyLine


class NamesForm(BaseScreen):
    """A form whose result is the list of names."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, count: int) -> None:
        super().__init__()
        self._count = count

    def compose(self) -> ComposeResult:
        known = iter(app_state.load().company)
        with Vertical(classes="box") as form:
            form.border_title = "Who plays with you?"
            for number in range(2, self._count + 2):
                with Horizontal(classes="row"):
                    yield Static(f"Person {number}")
                    yield Input(next(known, f"Guest {number}"), compact=True)
            yield Static(id="problem", markup=False)
        yield KeyLine(("↑↓", "move"), ("enter", "next, start"), ("esc", "back"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        entries = list(self.query(Input))
        if event.input is not entries[-1]:
            self.focus_next()
            return
        try:
            names = [check_name(entry.value) for entry in entries]
        except ValueError as error:
            self.query_one("#problem", Static).update(str(error))
        else:
            app_state.update(lambda state: setattr(state, "company", names))
            self.close(names)
