"""A table's clocks: whether its time runs, whom it waits for, and whose time is up."""

import core
from net.host.table import waits
from net.host.table.attendance import Attendance
from net.host.table.clocks import Clock, SeatClock, StoppableClock
from net.host.table.time_limits import TimeLimits, is_secret
from net.storage.seating.seats import STAND_IN, Seating


class Timing:
    def __init__(self, clock: Clock, time_of: waits.TimeOf) -> None:
        self._time_of = time_of
        self.running_time = StoppableClock(clock)
        self.limits = TimeLimits(self.running_time)
        self.seat_clock = SeatClock(self.running_time)
        self._host_is_to_answer = False

    @property
    def running(self) -> bool:
        return self.running_time.running

    def follow(
        self, game: core.Game | None, seating: Seating, attendance: Attendance, now: float
    ) -> None:
        """Run the clocks of the seats that are waited for.

        Time for a secret decision is charged to nobody: it would show who was asked.
        """
        if seating.setup.days:
            self._follow_days(game, seating, attendance, now)
            return
        if game is None:
            waited_for = [] if seating.free() else seating.awaited()
        else:
            waited_for = list(range(game.players)) if is_secret(game) else game.waiting()
        attendance.follow(seating, waited_for, now)
        present = attendance.present(seating)
        deserted = bool(seating.people) and not present
        self.running_time.run(not (seating.paused or deserted or attendance.gathering(now)))
        if game is not None:
            self.seat_clock.run_for(game.waiting_openly())
            self.limits.follow(game, seating, present)
            seats = [seating.seats[index] for index in game.waiting()]
            absent = attendance.away if is_secret(game) and self.running else ()
            self._host_is_to_answer = any(seat.level or seat.key in absent for seat in seats)

    def _follow_days(
        self, game: core.Game | None, seating: Seating, attendance: Attendance, now: float
    ) -> None:
        """Only the deadlines count, and the table runs while nobody is there."""
        attendance.follow(seating, [], now)
        attendance.idle.clear()
        self.running_time.run(True)
        self.seat_clock.run_for([])
        self.limits = TimeLimits(self.running_time)
        self._host_is_to_answer = game is not None and bool(
            any(seating.seats[index].level for index in game.waiting())
            or waits.by_orders(seating, game, attendance.away)
            or waits.overdue(seating, game, self._time_of)
        )

    def decided(self, index: int) -> None:
        """The seat's next decision gets its full time."""
        self.seat_clock.stop(index)
        self.limits.decided(index)

    @property
    def waits_for_host(self) -> bool:
        """Whether the host must answer for a seat. The loop asks this of every table, each step."""
        return self._host_is_to_answer or self.limits.any_run_out()

    def seconds_left(self, reader: int | None) -> float | None:
        return self.limits.seconds_left(reader) if self.running else None

    def out_of_time(self, game: core.Game | None, seating: Seating) -> list[int]:
        """The seats of the people whose decision the host must now make."""
        if game is None or not self.running:
            return []
        if seating.setup.days:
            return waits.overdue(seating, game, self._time_of)
        return [i for i in self.limits.run_out(game) if seating.seats[i].level is None]

    def bot_for(self, game: core.Game | None, seating: Seating, index: int) -> str | None:
        """The level of the bot that is to make a seat's decision now, if one is."""
        seat = seating.seats[index]
        if seat.level is None:
            return STAND_IN if index in self.out_of_time(game, seating) else None
        # A stand-in never finishes the game while its people are all gone.
        may_play = not seating.paused if seat.key is None else self.running
        return seat.level if may_play else None
