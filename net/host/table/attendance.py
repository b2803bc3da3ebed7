"""Who is at a table, and who is paying attention. None of it is saved."""

import itertools
import math
from typing import Final

from net.host.table.clocks import Clock, SeatClock
from net.protocol import Problem, Refusal, SeatRequest
from net.storage.seating.seats import Seating

IDLE_AFTER: Final = 90.0  # seconds of keeping others waiting, without a key
# After a break this long, the first person back waits this long for the rest, with clocks stopped.
GATHERING: Final = 600.0
_NUDGE_PAUSE: Final = 10.0
_MAX_REQUESTS: Final = 8
# For all tables, so that the host's owner needs only a number.
_request_numbers = itertools.count(1)


class Attendance:
    """People go by their keys."""

    def __init__(self, running_time: Clock) -> None:
        self.away: dict[str, float] = {}  # when each absent person left
        self.stepped_away: set[str] = set()  # those who have done so since the host started
        # In a lobby, when those with a kept seat fell silent.
        self.kept_since: dict[str, float] = {}
        # At a club, the members who have yet to come since the table was last deserted.
        self.expected: set[str] = set()
        self.onlookers: dict[str, str] = {}  # their names
        self.back_soon: set[str] = set()
        self.idle: set[str] = set()
        self.requests: dict[str, SeatRequest] = {}
        self.empty_since: float | None = None
        self.gathering_ends = -math.inf
        self._unattended = SeatClock(running_time)
        self._nudged: dict[str, float] = {}

    def present(self, seating: Seating) -> list[int]:
        """The seats of the connected people, in order of arrival."""
        seats = (seating.seat_of(key) for key in seating.people if key not in self.away)
        return [seat for seat in seats if seat is not None]

    def owner(self, seating: Seating) -> int | None:
        """The first of the connected people, passing over any who are not at their keyboard."""

        def elsewhere(index: int) -> bool:
            seat = seating.seats[index]
            return seat.level is not None or seat.key in self.idle or seat.key in self.back_soon

        return min(self.present(seating), key=elsewhere, default=None)

    def follow(self, seating: Seating, waited_for: list[int], now: float) -> None:
        present = self.present(seating)
        if not present and self.empty_since is None:
            self.empty_since = now
        elif present and self.empty_since is not None:
            if now - self.empty_since >= GATHERING:
                self.gathering_ends = now + GATHERING
            self.empty_since = None
        if not self.away:
            self.end_gathering()
        keeping = [index for index in present if index in waited_for] if present[1:] else []
        self._unattended.run_for(keeping)
        late = [index for index in keeping if self._unattended.elapsed(index) >= IDLE_AFTER]
        self.idle |= {str(seating.seats[index].key) for index in late}

    def gathering(self, now: float) -> bool:
        return now < self.gathering_ends or bool(self.expected & self.away.keys())

    def end_gathering(self) -> None:
        self.gathering_ends = -math.inf

    def attend(self, key: str, seat: int | None) -> None:
        """The person has done something."""
        self.idle.discard(key)
        self.back_soon.discard(key)
        if seat is not None:
            self._unattended.stop(seat)

    def forget(self, key: str) -> None:
        """The person is no longer connected here."""
        self.attend(key, None)
        self.onlookers.pop(key, None)
        self.requests.pop(key, None)
        self._nudged.pop(key, None)

    def spend_nudge(self, key: str, now: float) -> None:
        if now - self._nudged.get(key, -math.inf) < _NUDGE_PAUSE:
            raise Refusal(Problem.NOT_ALLOWED, "you have only just nudged: give them a moment")
        self._nudged[key] = now

    def ask_seat(self, key: str, seat: int) -> None:
        """A changed request gets a new number, so that an answer on its way can't apply to it."""
        if key not in self.requests and len(self.requests) >= _MAX_REQUESTS:
            raise Refusal(Problem.FULL, "too many people are asking for a seat")
        name = self.onlookers[key]
        self.requests[key] = SeatRequest(number=next(_request_numbers), name=name, seat=seat)

    def asker(self, number: int) -> str:
        for key, request in self.requests.items():
            if request.number == number:
                return key
        raise Refusal(Problem.NOT_ALLOWED, "that request is no longer open")
