"""Measures how long a table waits."""

from collections.abc import Callable, Iterable

Clock = Callable[[], float]  # seconds, from any starting point


class StoppableClock:
    """The time for which a table has been running."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lost = 0.0
        self._stopped_at: float | None = None

    def __call__(self) -> float:
        return (self._clock() if self._stopped_at is None else self._stopped_at) - self._lost

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def run(self, running: bool) -> None:
        if running and self._stopped_at is not None:
            self._lost += self._clock() - self._stopped_at
            self._stopped_at = None
        elif self.running and not running:
            self._stopped_at = self._clock()

    def discount(self, seconds: float) -> None:
        """Act as if it had been stopped for the last so many seconds."""
        if self.running:
            self._lost += seconds


class SeatClock:
    """A stopwatch for each seat."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._started: dict[int, float] = {}  # by seat

    def run_for(self, seats: Iterable[int]) -> None:
        """Run for just these seats. Where it is running already, it goes on."""
        self._started = {seat: self._started.get(seat, self._clock()) for seat in seats}

    def set(self, seat: int, seconds: float) -> None:
        """Where it is running for the seat, make it show this."""
        if seat in self._started:
            self._started[seat] = self._clock() - seconds

    def stop(self, seat: int) -> None:
        self._started.pop(seat, None)

    def elapsed(self, seat: int) -> float:
        """The seconds for which it has been running for the seat."""
        return max(0.0, self._clock() - self._started[seat]) if seat in self._started else 0.0
