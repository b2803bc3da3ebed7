"""All that the table's surfaces draw from."""

from dataclasses import dataclass

from core.cities.views import CitiesView, PlayerView
from core.views import LogLine
from net.protocol import SeatInfo
from tui.cities.picker import Picker
from tui.widgets.canvas import Run, Spot, fit
from tui.widgets.story import seat_style


@dataclass(frozen=True)
class Scene:
    view: CitiesView
    names: list[str]
    seats: list[SeatInfo]
    log: list[LogLine]
    picker: Picker
    targets: set[Spot]
    cursor: Spot | None
    pointed: Spot | None  # what the detail is about: the mouse's spot, or else the cursor's
    refused: bool  # whether the player just tried to choose it
    shown: int  # the seat whose sea floor is up
    inspecting: bool
    page: str | None
    roomy: bool
    trouble: str  # with the connection

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.shown]

    @property
    def at_home(self) -> bool:
        return self.shown == self.view.seat

    def name(self, seat: int, width: int = 24) -> Run:
        return fit(self.names[seat], width), seat_style(seat)

    def whose(self, seat: int) -> str:
        return "Your" if seat == self.view.seat else f"{self.names[seat]}'s"

    def role(self, seat: int) -> str:
        info = self.seats[seat]
        return "away" if info.away else f"{info.bot} bot" if info.bot else ""
