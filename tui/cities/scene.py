"""All that the table's surfaces draw from."""

from dataclasses import dataclass

from core.cities.views import CitiesView, PlayerView
from tui.cities.picker import Picker
from tui.screens.scene import TableScene


@dataclass(frozen=True)
class Scene(TableScene):
    view: CitiesView
    picker: Picker
    shown: int  # the seat whose sea floor is up

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.shown]

    @property
    def at_home(self) -> bool:
        return self.shown == self.view.seat
