"""A row of a form: a label, and a value that the arrow keys or a click step through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget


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

    def __init__(
        self, label: str, id: str, help: str = "", indent: int = 16, wraps: bool = True
    ) -> None:
        super().__init__(id=id)
        self._indent, self._wraps = indent, wraps
        self.label, self.help = label, help
        self.takes_numbers = False  # if so, typed digits are passed on in place of a value
        self._typed = ""
        self.offer([""], "")

    def offer(self, values: Sequence[str], value: str) -> None:
        self._values = list(values)
        self.value = value if value in values else values[0]
        self.refresh()

    def on_key(self, event: events.Key) -> None:
        if self.takes_numbers and (event.key.isdecimal() or event.key == "backspace"):
            event.stop()
            self._typed = (
                (self._typed + event.key)[-3:] if event.key.isdecimal() else self._typed[:-1]
            )
            self.post_message(self.Changed(self, str(int(self._typed or 0))))

    def on_blur(self) -> None:
        self._typed = ""

    def action_step(self, by: int) -> None:
        self._typed = ""
        place, count = self._values.index(self.value) + by, len(self._values)
        wraps = self._wraps or count == 2
        self.value = self._values[place % count if wraps else min(max(place, 0), count - 1)]
        self.refresh()
        self.post_message(self.Changed(self, self.value))

    def on_click(self, event: events.Click) -> None:
        start = self._indent if self.size.height == 1 else 0
        self.action_step(-1 if start <= event.x <= start + 3 else 1)

    def render(self) -> Content:
        """With two rows, the value is below the label."""
        left, right = ("◂ ", " ▸") if len(self._values) > 1 else ("  ", "")
        label = (
            set_cell_size(self.label, self._indent) if self.size.height < 2 else f"{self.label}\n"
        )
        return Content.assemble(label, (left, "$key"), (self.value, "bold"), (right, "$key"))
