"""A row of a form: a label, and a value that the arrow keys or a click step through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

_LABEL_WIDTH = 16


class Chooser(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]

    @dataclass
    class Changed(Message):
        chooser: "Chooser"
        value: str

    def __init__(self, label: str, id: str, help: str = "") -> None:
        super().__init__(id=id)
        self.label, self.help = label, help
        self.offer([""], "")

    def offer(self, values: Sequence[str], value: str) -> None:
        self._values = list(values)
        self.value = value if value in values else values[0]
        self.refresh()

    def action_step(self, by: int) -> None:
        self.value = self._values[(self._values.index(self.value) + by) % len(self._values)]
        self.refresh()
        self.post_message(self.Changed(self, self.value))

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if _LABEL_WIDTH <= event.x <= _LABEL_WIDTH + 2 else 1)

    def render(self) -> Content:
        left, right = ("◂ ", " ▸") if len(self._values) > 1 else ("  ", "")
        return Content.assemble(
            self.label.ljust(_LABEL_WIDTH), (left, "$key"), (self.value, "bold"), (right, "$key")
        )
