"""Draws a presenter's form over the table."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from tui.parts.acts import Act
from tui.parts.forms import Form
from tui.parts.times import duration
from tui.terminal.base.screen import STYLES, PopUp
from tui.terminal.widgets.forms.chooser import Chooser
from tui.terminal.widgets.forms.key_line import KeyLine


class FormScreen(PopUp):
    """The table's screen shows it for as long as the description has the form."""

    CSS_PATH: ClassVar = [STYLES, "form.tcss"]
    AUTO_FOCUS = "Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "send"),
    ]

    def __init__(self, form: Form, perform: Callable[[Act, str], None]) -> None:
        super().__init__()
        self._form, self._perform = form, perform
        self._send, self._cancel = form.acts

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Content(self._form.title)
            yield Static(self._form.intro, markup=False)
            with VerticalScroll(id="terms", can_focus=False):
                for field in self._form.fields:
                    row = Chooser(field.label, field.id, field.help, indent=35, wraps=False)
                    row.offer(field.values, field.value)
                    row.takes_numbers = field.takes_numbers
                    yield row
            yield Static(id="explanation", markup=False)
            yield Static(self._form.summary, id="summary", markup=False)
            yield Horizontal(Button(self._send.label.capitalize(), compact=True), classes="buttons")
        keys = [(act.key, act.label) for act in self._form.acts]
        typed = [("0-9", "amount")] if any(each.takes_numbers for each in self._form.fields) else []
        yield KeyLine(("↑↓", "move"), ("←→", "change"), *typed, *keys)

    def show(self, form: Form, seconds_left: int | None) -> None:
        self.query_one("#summary", Static).update(form.summary)
        countdown = "" if seconds_left is None else f"{duration(seconds_left)} left"
        self.query_one(".box").border_subtitle = countdown
        before, self._form = self._form, form
        for old, field in zip(before.fields, form.fields, strict=True):
            if field != old:
                self.query_one(f"#{field.id}", Chooser).offer(field.values, field.value)
        self._explain()

    def on_descendant_focus(self) -> None:
        self._explain()

    def _explain(self) -> None:
        about = self.focused.help if isinstance(self.focused, Chooser) else ""
        self.query_one("#explanation", Static).update(self._form.problem or about)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        field = next(field for field in self._form.fields if field.id == event.chooser.id)
        self._perform(field.act, event.value)

    def on_button_pressed(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        self._perform(self._send, "")

    def action_cancel(self) -> None:
        self._perform(self._cancel, "")
