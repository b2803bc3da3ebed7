"""The form that composes a deal: dollars and items now, promises later."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from core.undermined.views import DealForm, Term
from core.words import number
from tui.screens.sheet import hints
from tui.widgets.chooser import Chooser


class DealScreen(ModalScreen[list[int]]):
    """Its result is the moves that draft the deal and send it."""

    AUTO_FOCUS = "Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "send"),
    ]

    def __init__(self, form: DealForm, partner: str, purses: str) -> None:
        super().__init__()
        self._form, self._partner, self._purses = form, partner, purses

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Content(f"A deal with {self._partner}")
            left = number(self._form.proposals_left, ("proposal", "proposals"))
            yield Static(f"{self._purses} {left} left this turn.", markup=False)
            with VerticalScroll(id="terms", can_focus=False):
                for index, field in enumerate(self._form.fields):
                    row = Chooser(field.label, f"term-{index}", field.help, indent=29)
                    row.offer([term.text for term in field.terms], field.terms[field.start].text)
                    yield row
            yield Static(id="explanation", markup=False)
            yield Horizontal(Button("Send", compact=True), classes="buttons")
        yield hints(("↑↓", "move"), ("←→", "change"), ("enter", "send"), ("esc", "cancel"))

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self.query_one("#explanation", Static).update(self.focused.help)

    def _picked(self) -> list[Term]:
        rows = zip(self._form.fields, self.query(Chooser), strict=True)
        return [next(term for term in field.terms if term.text == row.value) for field, row in rows]

    def on_button_pressed(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        if moves := [term.move for term in self._picked() if term.move is not None]:
            self.dismiss([*moves, self._form.send])
        else:
            self.query_one("#explanation", Static).update("A deal needs at least one term.")
