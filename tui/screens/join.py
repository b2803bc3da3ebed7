"""Asks where a friend's host is."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Button, Input, Static

from net.address import Address
from net.protocol import LONGEST_NAME, check_name
from tui.screens.sheet import Sheet, hints
from tui.session import usual_name


class JoinForm(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    @dataclass
    class Chosen(Message):
        address: Address
        name: str

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Join a game"
            yield Static("The address that uc-host printed")
            yield Input(placeholder="ADDR or ADDR:PORT", id="address")
            yield Static("Your name")
            yield Input(usual_name(), id="name", max_length=LONGEST_NAME)
            yield Static(id="problem", markup=False)
            yield Horizontal(Button("Join", compact=True), classes="buttons")
        yield hints(("↑↓", "move"), ("enter", "join"), ("esc", "back"))

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        address, name = (field.value for field in self.query(Input))
        try:
            self.post_message(self.Chosen(Address.parse(address), check_name(name)))
        except ValueError as error:
            self.query_one("#problem", Static).update(str(error))
