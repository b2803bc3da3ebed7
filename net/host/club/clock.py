"""The club's clock. It runs only while the host does, so no outage costs anyone their turn."""

from typing import Final

from net.host.table.clocks import Clock, StoppableClock
from net.storage.club import clocks
from net.storage.club.database import Database
from net.storage.saves.save_file import SaveError

# A host that is killed gives everyone up to this many seconds more.
_STORE_EVERY: Final = 30.0


class ClubClock:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._running = db, StoppableClock(clock)
        self._stored = clocks.stored_time(db)
        self._offset = self._stored - self._running()

    def __call__(self) -> float:
        return self._offset + self._running()

    def discount(self, seconds: float) -> None:
        self._running.discount(seconds)

    def store(self) -> None:
        """While nothing can be stored nobody can move, so that time doesn't count either."""
        try:
            clocks.store_time(self._db, self())
        except SaveError:
            self.discount(max(0.0, self() - clocks.stored_time(self._db)))
        self._stored = self()

    def store_if_due(self) -> None:
        if self() - self._stored >= _STORE_EVERY:
            self.store()
