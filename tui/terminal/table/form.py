"""The form that composes a deal: dollars and items now, promises later."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from core.text.english import listed, number
from core.undermined.view.schema import DealForm, Term
from tui.terminal.base.screen import STYLES, PopUp
from tui.terminal.widgets.bars import duration
from tui.terminal.widgets.forms.chooser import Chooser
from tui.terminal.widgets.forms.key_line import KeyLine


class DealScreen(PopUp):
    """A form whose result is the moves that draft the deal and send it."""

    CSS_PATH: ClassVar = [STYLES, "form.tcss"]
    AUTO_FOCUS = "Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "send"),
    ]

    def __init__(self, form: DealForm, partner: str, purses: str, decision: int | None) -> None:
        super().__init__()
        self.decision = decision  # the one that it answers
        self._form, self._partner, self._purses = form, partner, purses

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Content(f"A deal with {self._partner}")
            left = number(self._form.proposals_left, ("proposal", "proposals"))
            yield Static(f"{self._purses} {left} left between you.", markup=False)
            with VerticalScroll(id="terms", can_focus=False):
                for index, field in sorted(
                    enumerate(self._form.fields), key=lambda pair: pair[1].row
                ):
                    row = Chooser(field.label, f"term-{index}", field.help, indent=35, wraps=False)
                    row.offer([term.text for term in field.terms], field.terms[field.start].text)
                    yield row
            yield Static(id="explanation", markup=False)
            yield Static(id="summary", markup=False)
            yield Horizontal(Button("Send", compact=True), classes="buttons")
        yield KeyLine(("↑↓", "move"), ("←→", "change"), ("enter", "send"), ("esc", "cancel"))

    def show_countdown(self, seconds: int | None) -> None:
        self.query_one(".box").border_subtitle = (
            "" if seconds is None else f"{duration(seconds)} left"
        )

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self.query_one("#explanation", Static).update(self.focused.help)

    def on_mount(self) -> None:
        self.on_chooser_changed()

    def on_chooser_changed(self) -> None:
        gives = listed([term.gives for term in self._picked() if term.gives]) or "nothing"
        gets = listed([term.gets for term in self._picked() if term.gets]) or "nothing"
        self.query_one("#summary", Static).update(f"You give {gives}.\nYou get {gets}.")

    def _picked(self) -> list[Term]:
        return [
            next(t for t in field.terms if t.text == self.query_one(f"#term-{i}", Chooser).value)
            for i, field in enumerate(self._form.fields)
        ]

    def on_button_pressed(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        if moves := [term.move for term in self._picked() if term.move is not None]:
            self.close([*moves, self._form.send])
        else:
            self.query_one("#explanation", Static).update("A deal needs at least one term.")
