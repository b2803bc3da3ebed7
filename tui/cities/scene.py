"""All that the table's surfaces draw from."""

from dataclasses import dataclass

from core.cities.view.schema import CitiesView, PlayerView, Preview, Route
from tui.cities.picker import Picker
from tui.table.scene import TableScene


@dataclass(frozen=True)
class Scene(TableScene):
    view: CitiesView
    picker: Picker
    shown: int  # the seat whose sea floor is up
    marked: list[int]  # the cards to discard when the time comes
    marking: bool  # whether that can be done now
    colour: str  # of the slot whose number is awaited

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.shown]

    @property
    def own_board_shown(self) -> bool:
        return self.shown == self.view.seat

    @property
    def preview(self) -> Preview | None:
        """The preview of the choice pointed at.

        With no card picked, a slot's is for the slot alone.
        """
        if self.pointed is None or not self.own_board_shown:
            return None
        choices = self.picker.leading_from(self.pointed)
        if self.pointed.kind == "slot" and len(choices) > 1:
            choices = [choice for choice in choices if not choice.match][:1]
        return choices[0].preview if len(choices) == 1 else None

    @property
    def route(self) -> Route | None:
        """The route to the place that is pointed at."""
        spot = self.pointed
        required = spot is not None and spot.kind in ("site", "metropolis") and self.own_board_shown
        return self.view.routes.get(str(spot.name)) if spot and required else None
