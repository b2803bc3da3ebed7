"""Keeps a table in the club's database. Its save lives in memory, and is stored whole.

The coach's judgements go along with the next change.
"""

import datetime
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import core
from net.host.table import Table
from net.host.table.clocks import Clock
from net.host.table.store import TableStore
from net.storage.club import clocks, tables
from net.storage.club.database import Database
from net.storage.saves.reading import read_seating
from net.storage.saves.save_file import Save, SaveError, SeatMove, explained
from net.storage.seating.seats import Seating

# It is told the members whose lists of games have changed, and whether a lobby has.
OnWrite = Callable[[set[str], bool], None]


class ClubStore(TableStore):
    in_club = True

    def __init__(self, db: Database, club_clock: Clock, on_write: OnWrite) -> None:
        super().__init__(db.path.parent)
        self._db, self._now, self._on_write = db, club_clock, on_write
        self._stored: bytes | None = None  # the save's contents, as the database has them

    def reopen(self, stored: tables.Stored, clock: Clock) -> Table:
        """Raises `SaveError`."""
        path, game = self._db.path, None
        if stored.save is not None:
            self.save, text, game = Save.open_in_memory(path, stored.save)
            seating = read_seating(path, text, game)
        else:
            with explained(path, "opened"):
                seating = Seating.model_validate_json(stored.lobby or "")
            seating.setup.pack = stored.pack
        self._stored = stored.save
        return Table.reopen(seating, game, self, datetime.datetime.now(), clock)

    def write(
        self,
        seating: Seating,
        game: core.Game | None,
        move: SeatMove | None = None,
        moves_kept: int | None = None,
    ) -> None:
        with self._storing(seating, game):
            if game is not None and self.save is None:
                self.save = Save.create_in_memory(self._db.path, seating.model_dump_json(), game)
            else:
                super().write(seating, game, move, moves_kept)

    def write_seating(self, seating: Seating, game: core.Game | None) -> None:
        with self._storing(seating, game):
            super().write_seating(seating, game)

    @contextmanager
    def _storing(self, seating: Seating, game: core.Game | None) -> Iterator[None]:
        """If the database refuses, the save in memory goes back to what it was."""
        try:
            yield
            contents = self.save.contents() if self.save else None
            concerned = tables.write(self._db, seating, game, contents, self._now())
        except SaveError:
            self.save = (
                Save.open_in_memory(self._db.path, self._stored)[0] if self._stored else None
            )
            raise
        self._on_write(concerned, self._stored is None)
        self._stored = contents

    def time_of(self, key: str) -> float:
        return clocks.time_of(self._db, key, self._now())

    def is_on_holiday(self, key: str) -> bool:
        return clocks.holiday_hours(self._db, key, self._now()) is not None

    def close(self, for_good: bool) -> None:
        if self.save is not None:
            self.save.close()
        self.save = None
