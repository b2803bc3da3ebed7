"""Measures how long a table waits for each seat."""

from collections.abc import Callable, Iterable

Clock = Callable[[], float]  # seconds, from any starting point


class SeatClock:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._started: dict[int, float] = {}  # by seat

    def run_for(self, seats: Iterable[int]) -> None:
        """Run for just these seats. Where it is running already, it goes on."""
        self._started = {seat: self._started.get(seat, self._clock()) for seat in seats}

    def stop(self, seat: int) -> None:
        self._started.pop(seat, None)

    def elapsed(self, seat: int) -> float:
        """The seconds for which it has been running for the seat."""
        return max(0.0, self._clock() - self._started[seat]) if seat in self._started else 0.0
