"""What the surfaces of any game's table draw from. Each game adds its view."""

from dataclasses import dataclass

from core.views import LogLine
from net.protocol import SeatInfo
from tui.session import YOU
from tui.widgets.canvas import Run, Spot, fit
from tui.widgets.story import named, seat_style


@dataclass(frozen=True, kw_only=True)
class TableScene:
    names: list[str]
    seats: list[SeatInfo]
    log: list[LogLine]
    targets: set[Spot]
    cursor: Spot | None
    pointed: Spot | None  # what the detail is about: the mouse's spot, or else the cursor's
    refused: bool  # whether the player just tried to choose it
    inspecting: bool
    page: str | None
    roomy: bool
    trouble: str  # with the connection

    def name(self, seat: int, width: int = 24) -> Run:
        return fit(self.names[seat], width), seat_style(seat)

    def whose(self, seat: int) -> str:
        return "Your" if self.names[seat] == YOU else f"{self.names[seat]}'s"

    def role(self, seat: int) -> str:
        info = self.seats[seat]
        return (
            "away" + ", bot" * bool(info.bot) if info.away else f"{info.bot} bot" * bool(info.bot)
        )

    def say(self, text: str) -> str:
        return named(text, self.names)

    def waiting_for(self, seats: list[int]) -> str:
        names = [self.names[seat] + " (away)" * self.seats[seat].away for seat in seats]
        return f"Waiting for {', '.join(names)}…"
