"""A club's database. The host, its gateway and the commands may have it open at the same time.

Times in seconds are by the club's clock, which runs only while its host does. A member's own clock
is that one, less their holidays. Failures raise `SaveError`.
"""

from __future__ import annotations

import datetime
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from filelock import FileLock, Timeout

from net.storage.paths import data_dir, private_dir
from net.storage.saves.save_file import SaveError, explained

VERSION: Final = 1
HOUR: Final = 3600
DAY: Final = 24 * HOUR
PAGE: Final = 25  # rows of a list that are sent at once

Calendar = Callable[[], datetime.datetime]  # the date and time, in UTC
Row = tuple[Any, ...]

_APPLICATION: Final = 0x5543434C  # "UCCL"
_WAIT_FOR_WRITER: Final = 5.0  # seconds
_SCHEMA: Final = Path(__file__).with_name("schema.sql")


def path() -> Path:
    return data_dir() / "club" / "club.db"


def utc_now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def lock() -> FileLock:
    """Whoever holds it is the club's one host. Raises `ValueError`."""
    held = FileLock(private_dir() / "club.lock", blocking=False, thread_local=False)
    try:
        held.acquire()
    except Timeout:
        raise ValueError("the club's host is running: stop that first") from None
    except OSError as error:
        raise ValueError(f"{held.lock_file} can't be used: {error.strerror}") from None
    return held


class Database:
    def __init__(self, file: Path, calendar: Calendar = utc_now, found: bool = False) -> None:
        """With `found`, a file that isn't there becomes a new club."""
        self.path, self.calendar = file, calendar
        if not (found or file.exists()):
            raise SaveError(file, "isn't there: start the club first, with uc-host --club")
        with explained(file, "opened"):
            if not file.exists():
                file.parent.mkdir(0o700, parents=True, exist_ok=True)
                file.touch(0o600)
            self._db = sqlite3.connect(
                file.absolute(), _WAIT_FOR_WRITER, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(found)
            except BaseException:
                self.close()
                raise

    def _prepare(self, found: bool) -> None:
        db = self._db
        if found and not db.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            marks = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION};"
            db.executescript(f"BEGIN; {_SCHEMA.read_text('utf-8')} {marks} COMMIT;")
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise ValueError("it is not a club's database")
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise ValueError("a newer version of Undercities wrote it")
        db.execute("PRAGMA journal_mode = WAL")  # so that no reader holds the host up
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")

    def rows(self, query: str, *values: object) -> list[Row]:
        with explained(self.path, "read"):
            return self._db.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Row | None:
        return next(iter(self.rows(query, *values)), None)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        return next(iter(self.column(query, *values)), None)

    def run(self, statement: str, *values: object) -> int:
        """Returns how many rows it has changed."""
        with explained(self.path, "written"):
            return self._db.execute(statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One that is begun inside another is a part of that."""
        if self._db.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._db.in_transaction:
                self.run("ROLLBACK")

    def today(self) -> datetime.date:
        return self.calendar().date()

    def copy_to(self, file: Path) -> None:
        """As it is at one moment, while others go on writing."""
        self.run("VACUUM INTO ?", str(file))

    def close(self) -> None:
        self._db.close()


def page_of(rows: list[Row]) -> tuple[list[Row], bool]:
    """Of up to `PAGE + 1` rows: the page's own, and whether there are more."""
    return rows[:PAGE], len(rows) > PAGE
