"""Asks which of the people who share a name and an account has come back."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from core import catalog
from core.text.english import listed
from net.client.errors import Player, WhichPlayer
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.forms.key_line import KeyLine


class WhichPlayerScreen(BaseScreen):
    """Its result is the `Player` that was picked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close")]

    def __init__(self, question: WhichPlayer) -> None:
        super().__init__()
        self._name, self._players = question.name, question.players

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Who are you?"
            text = f"Several people have played at this host as {self._name}, from this account."
            yield Static(text, markup=False)
            # An Enter that was typed ahead must not pick somebody's seat.
            yield Menu(("Go back", None), *[(_describe(each), None) for each in self._players])
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("esc", "back"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close([None, *self._players][event.option_index])


def _describe(player: Player) -> str:
    seats = [seat for seat in player.seats if seat.held and seat.game in catalog.GAMES]
    lines = [
        f"{seat.name}, in {catalog.game_info(seat.game).short_title}"
        + (f" with {listed(seat.others)}" if seat.others else "")
        for seat in seats[-3:]
    ]
    return "\n".join(lines) or "Someone else"
