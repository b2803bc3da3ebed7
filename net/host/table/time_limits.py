"""The time that is left for each decision."""

import math
from typing import Final

import core
from net.host.table.clocks import Clock, SeatClock
from net.storage.seating.seats import Seating

OUT_OF_TURN_SECONDS: Final = 30.0
WRITING_SECONDS: Final = 120.0  # in its place, from the last change to an answer being written
TIMEOUTS_BEFORE_STAND_IN: Final = 2
# A secret moment has one limit for the whole table, which must not depend on who is asked.
_WHOLE_TABLE: Final = -1


class TimeLimits:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._elapsed = clock, SeatClock(clock)
        self._first_end = math.inf
        self._limits: dict[int, float] = {}  # by seat
        self._last_limits: dict[int, float] = {}  # as `_limits`, with the seats of stand-ins
        self._writing: set[int] = set()  # the seats, or the whole table
        self._barriers = 0  # the game's count, which tells one secret moment from the next

    def follow(self, game: core.Game, seating: Seating, present: list[int]) -> None:
        """Set the limits for the open decisions. `present` are the seats of connected people."""
        holders = [i for i, seat in enumerate(seating.seats) if seat.key]
        people = [i for i in holders if seating.seats[i].level is None]
        waited_for = [i for i in holders if any(other != i for other in present)]
        if game.barriers != self._barriers:
            self._barriers = game.barriers
            self.decided(_WHOLE_TABLE)
        limits: dict[int, float | None] = {}
        if is_secret(game) and people:
            keeps_waiting = any(seat in waited_for for seat in people)
            limits[_WHOLE_TABLE] = _limit(seating, keeps_waiting, _WHOLE_TABLE in self._writing)
        for seat in set(game.waiting_openly()) & set(holders):
            out_of_turn = game.active not in (None, seat) or game.passing_move(seat) is not None
            limits[seat] = _limit(
                seating, out_of_turn and seat in waited_for, seat in self._writing
            )
        current = {seat: limit for seat, limit in limits.items() if limit is not None}
        for seat, limit in current.items():
            if limit != self._last_limits.get(seat):  # a new limit is never over at once
                self._elapsed.stop(seat)
        # Time runs on under a stand-in, so that asking for one and taking over again wins none.
        self._elapsed.run_for(current)
        self._last_limits = current
        self._limits = {s: limit for s, limit in current.items() if s in (_WHOLE_TABLE, *people)}
        self._find_first_end()

    def _find_first_end(self) -> None:
        self._first_end = self._clock() + min(map(self._left, self._limits), default=math.inf)

    def decided(self, seat: int) -> None:
        """The seat's next decision gets its full time."""
        self._elapsed.stop(seat)
        self._writing.discard(seat)

    def allow_for_writing(self, seat: int, game: core.Game, seating: Seating) -> None:
        """The limit on questions out of turn gives way. A clock that the owner has set does not."""
        whose = _WHOLE_TABLE if is_secret(game) else seat
        self._writing.add(whose)
        if not seating.setup.clock:
            self._elapsed.stop(whose)

    def elapsed(self, seat: int) -> float:
        return self._elapsed.elapsed(seat)

    def charge(self, seat: int, seconds: float) -> None:
        """The seat is back at a decision on which it has spent this much."""
        self._elapsed.set(seat, seconds)
        self._find_first_end()

    def _left(self, seat: int) -> float:
        return max(0.0, self._limits[seat] - self._elapsed.elapsed(seat))

    def seconds_left(self, reader: int | None) -> float | None:
        """For the reader's own decision, or else for the first of the others to run out."""
        if reader is not None and reader in self._limits:
            return self._left(reader)
        return min(map(self._left, self._limits), default=None)

    def any_run_out(self) -> bool:
        return self._first_end <= self._clock()

    def run_out(self, game: core.Game) -> list[int]:
        """The waiting seats whose time is up."""
        over = [seat for seat in self._limits if not self._left(seat)]
        return game.waiting() if _WHOLE_TABLE in over else over


def is_secret(game: core.Game) -> bool:
    """Whether the game waits for seats that must not be named."""
    return not game.waiting_openly() and bool(game.waiting())


def _limit(seating: Seating, keeps_others_waiting: bool, writing: bool) -> float | None:
    """Offline, passing the keyboard takes time, so only a clock sets a limit there."""
    clock = seating.setup.clock
    if clock == 0:
        return None
    if not keeps_others_waiting or seating.offline:
        return clock
    if writing:
        return clock or WRITING_SECONDS
    return min(OUT_OF_TURN_SECONDS, clock or OUT_OF_TURN_SECONDS)
