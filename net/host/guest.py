"""A client that has joined the host."""

from dataclasses import dataclass

from net.host.table import Table
from net.protocol import Join


@dataclass(eq=False)
class Guest:
    device: str  # the client's public key
    key: str  # of its person, as seats have it. At a club, that is the same for all their devices
    name: str
    is_bot: bool = False
    marks_ready: bool = False
    keeps_seat: bool = False
    collects_results: bool = False
    route: bytes = b""  # where the transport sends its messages
    heard: float = 0.0  # when its last message came
    table: Table | None = None  # none while it is in the hall
    serial: int = 0  # of the last update that it was sent
    lines_sent: int = 0
    has_pack: bool = False
    shown: int | None = None  # a hash of the last update

    def take_wishes(self, join: Join) -> None:
        self.is_bot, self.marks_ready = join.samples, join.marks_ready
        self.keeps_seat, self.collects_results = join.keeps_seat, join.collects_results

    def forget_updates(self) -> None:
        """Make the next update a whole one."""
        self.lines_sent, self.has_pack, self.shown = 0, False, None

    @property
    def name_at_table(self) -> str:
        """An onlooker's is never that of a seat."""
        if self.table is None:
            return self.name
        if (seat := self.seat) is None:
            return self.table.seating.unique(self.name)
        return str(self.table.seats[seat].name)

    @property
    def seat(self) -> int | None:
        return self.table.seating.seat_of(self.key) if self.table else None
