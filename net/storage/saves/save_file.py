"""A game on disk: one SQLite file, written before a move is acknowledged.

It holds states, never just moves to run again, so a later rule fix can't break it. While it is
open, SQLite's own lock keeps every other process out.
"""

from __future__ import annotations

import datetime
import json
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple
from urllib.parse import quote

import core
from core import dumps
from net.storage.paths import FINISHED, SAVE_SUFFIX

FORMAT: Final = 2  # in format 1, every turn held a whole dump
_LARGEST_DUMP: Final = 64 << 20
_APPLICATION: Final = 0x55435356  # "UCSV"
_SCHEMA: Final = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE latest (id INTEGER PRIMARY KEY, seating TEXT NOT NULL, game BLOB NOT NULL)",
    "CREATE TABLE moves (number INTEGER PRIMARY KEY, seat INTEGER NOT NULL, move TEXT NOT NULL)",
    "CREATE TABLE turns (turn INTEGER PRIMARY KEY, moves INTEGER NOT NULL, game BLOB NOT NULL)",
)
# The coach's, by the number of moves before the one judged. A save need not have this table.
_JUDGEMENTS: Final = (
    "CREATE TABLE IF NOT EXISTS judgements (move INTEGER PRIMARY KEY, judgement BLOB NOT NULL)"
)


SeatMove = tuple[int, core.Move | None]  # a seat and its move; `None` takes its last move back


class SaveError(Exception):
    """A save can't be read or written. It is as it was before."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} {cause}")
        self.cause = cause  # the message without the path, for clients


class SaveInUse(SaveError):
    """A host has the save open."""


class Turn(NamedTuple):
    moves: int  # how many moves were made before it
    game: bytes


def file_name(game: str, table: str) -> str:
    return f"{game}-{table}{SAVE_SUFFIX}"


def last_played(path: Path) -> datetime.datetime:
    with explained(path, "opened"):
        return datetime.datetime.fromtimestamp(path.stat().st_mtime)


def table_of(path: Path) -> str:
    """The id of the table, from the name of its save."""
    return path.stem.partition("-")[2]


def peek(path: Path) -> tuple[str, bytes] | None:
    """The seating and the packed dump, quickly and without a lock.

    `None` if the save has a journal or a fault. `read_contents` deals with both.
    """
    with suppress(SaveError), explained(path, "opened"):
        if not path.is_file() or Path(f"{path}-journal").exists():
            return None
        # As immutable, since even a reader's lock would keep a host from opening it.
        uri = f"file:{quote(os.fsencode(path), safe='')}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] <= FORMAT:
                seating, packed = db.execute("SELECT seating, game FROM latest").fetchone()
                return seating, packed
    return None


def unpacked_turn(path: Path, packed: bytes, latest: dict[str, Any]) -> core.Game:
    """The game at a turn's start. `latest` is the latest dump, which has its pack and its log."""
    with explained(path, "opened"):
        return core.load_game(dumps.with_history(inflated(packed), latest))


def inflated(packed: bytes) -> bytes:
    dump = (stream := zlib.decompressobj()).decompress(packed, _LARGEST_DUMP)
    if not stream.eof:
        raise ValueError("it is damaged")
    return dump


def _deflated(dump: str) -> bytes:
    return zlib.compress(dump.encode(), 1)


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn any failure with the file into a `SaveError`."""
    try:
        yield
    except (sqlite3.Error, OSError, zlib.error, ValueError, TypeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = {
            sqlite3.SQLITE_BUSY: "another host has it open",
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_NOTADB: "it is damaged",
            sqlite3.SQLITE_CORRUPT: "it is damaged",
        }.get(code, getattr(error, "strerror", None) or str(error))
        cause = "it is damaged" if isinstance(error, zlib.error | TypeError) else cause
        kind = SaveInUse if code == sqlite3.SQLITE_BUSY else SaveError
        raise kind(path, f"can't be {doing}: {cause}") from None


class _Dumped(NamedTuple):
    """A game as a save holds it."""

    turn: int
    latest: bytes
    turn_start: bytes | None  # if its turn is not stored yet

    @classmethod
    def of(cls, game: core.Game, stored_turn: int) -> _Dumped:
        start = _deflated(game.dump_without_history()) if game.turn > stored_turn else None
        return cls(game.turn, _deflated(game.dump()), start)


class Save:
    def __init__(self, path: Path, in_memory: bool = False) -> None:
        """One that is `in_memory` has a path only for its errors: that of whatever stores it."""
        self.path = path
        self._turn = -1  # the latest turn whose state is stored
        # Not as a URI: SQLite refuses that of a Windows network path.
        self._db = sqlite3.connect(
            ":memory:" if in_memory else path.absolute(),
            timeout=0,
            isolation_level=None,
            check_same_thread=False,
        )
        if in_memory:  # its bytes are handed out, and must hold nothing that was overwritten
            self._db.execute("PRAGMA secure_delete = ON")

    @classmethod
    def create(cls, path: Path, seating: str, game: core.Game) -> Save:
        """Create a save. It is written under a temporary name, and renamed once it is whole."""
        draft, dumped = path.with_suffix(".tmp"), _Dumped.of(game, -1)
        with explained(path, "written"):
            try:
                draft.touch(0o600)
                with closing(cls(draft)) as save:
                    save._begin(seating, dumped)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return cls.open(path)[0]

    @classmethod
    def create_in_memory(cls, path: Path, seating: str, game: core.Game) -> Save:
        save = cls(path, in_memory=True)
        save._begin(seating, _Dumped.of(game, -1))
        return save

    def _begin(self, seating: str, dumped: _Dumped) -> None:
        for statement in _SCHEMA:
            self._db.execute(statement)
        self._write(seating, dumped, None)

    @classmethod
    def open_in_memory(cls, path: Path, contents: bytes) -> tuple[Save, str, core.Game]:
        with explained(path, "opened"):
            save = cls(path, in_memory=True)
            save._db.deserialize(contents)
            return save, *save._latest()

    @classmethod
    def open(cls, path: Path) -> tuple[Save, str, core.Game]:
        """Lock a save, and read its seating and its latest game."""
        with explained(path, "opened"):
            if not path.exists():
                raise ValueError("it is no longer there")
            save = cls(path)
            try:
                return save, *save._read()
            except BaseException:
                save.close()
                raise

    def _read(self) -> tuple[str, core.Game]:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("PRAGMA cache_size = -128")
        db.execute("BEGIN EXCLUSIVE")
        db.execute("ROLLBACK")
        return self._latest()

    def _latest(self) -> tuple[str, core.Game]:
        db = self._db
        application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        )
        if application == _APPLICATION and version > FORMAT:
            raise ValueError("a newer version of Undercities wrote it")
        if application != _APPLICATION or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise ValueError("it is damaged")
        seating, packed = db.execute("SELECT seating, game FROM latest").fetchone()
        (self._turn,) = db.execute("SELECT max(turn) FROM turns").fetchone()
        return seating, core.load_game(inflated(packed))

    def write(
        self, seating: str, game: core.Game, move: SeatMove | None, moves_kept: int | None = None
    ) -> None:
        """Store the game, and the seat and move that led to it, if one did.

        With `moves_kept`, it is an earlier position, and all that came after it is dropped.
        """
        dumped = _Dumped.of(game, self._turn)  # outside the block: a failure here is not the file's
        with explained(self.path, "written"):
            self._write(seating, dumped, move, moves_kept)

    def write_seating(self, seating: str) -> None:
        with explained(self.path, "written"):
            self._db.execute("UPDATE latest SET seating = ?", (seating,))

    def write_judgement(self, move: int, judgement: str) -> None:
        with explained(self.path, "written"):
            self._db.execute(_JUDGEMENTS)
            self._db.execute("REPLACE INTO judgements VALUES (?, ?)", (move, _deflated(judgement)))

    def move_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM moves").fetchone()[0])

    def _write(
        self,
        seating: str,
        dumped: _Dumped,
        move: SeatMove | None,
        moves_kept: int | None = None,
    ) -> None:
        db, turn = self._db, dumped.turn
        db.execute("BEGIN")
        try:
            db.execute("REPLACE INTO latest VALUES (0, ?, ?)", (seating, dumped.latest))
            if moves_kept is not None:
                db.execute("DELETE FROM moves WHERE number > ?", (moves_kept,))
                db.execute("DELETE FROM turns WHERE turn > ?", (turn,))
            elif move is not None and move[1] is None:
                db.execute("DELETE FROM moves WHERE number = (SELECT max(number) FROM moves)")
            elif move is not None:
                db.execute("INSERT INTO moves VALUES (NULL, ?, ?)", (move[0], json.dumps(move[1])))
            if moves_kept is not None or (move is not None and move[1] is None):
                db.execute(_JUDGEMENTS)
                db.execute("DELETE FROM judgements WHERE move >= (SELECT count(*) FROM moves)")
            if (packed := dumped.turn_start) is not None:
                db.execute(f"PRAGMA user_version = {FORMAT}")
                db.execute("INSERT INTO turns SELECT ?, count(*), ? FROM moves", (turn, packed))
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")
        self._turn = turn

    def contents(self) -> bytes:
        """The file's bytes. Opening the file itself again would drop its lock."""
        with explained(self.path, "copied"):
            return self._db.serialize()

    def close(self) -> None:
        self._db.close()

    def archive(self) -> None:
        """Close it, and move it out of the way of the games that go on."""
        self.close()
        with explained(self.path, "moved"):
            if self.path.parent.name != FINISHED:
                archive = self.path.parent / FINISHED
                archive.mkdir(exist_ok=True)
                self.path = self.path.replace(archive / self.path.name)


class SaveContents(NamedTuple):
    seating: str
    latest: core.Game
    moves: list[tuple[int, core.Move]]
    turns: list[Turn]
    judgements: dict[int, bytes]  # packed, by move


def read_contents(path: Path) -> SaveContents:
    """Read a whole save from a copy, so that a host may have it open meanwhile.

    Don't call this in that host's own process: closing the file would drop the host's lock.
    """
    with explained(path, "opened"), tempfile.TemporaryDirectory() as folder:
        if not path.is_file():
            raise ValueError("there is no such file")
        copy = Path(shutil.copyfile(path, Path(folder, "copy")))
        with suppress(FileNotFoundError):  # the journal rolls back an unfinished write
            shutil.copyfile(f"{path}-journal", f"{copy}-journal")
        with closing(Save(copy)) as save:
            save.path = path
            seating, game = save._latest()
            rows = save._db.execute("SELECT seat, move FROM moves ORDER BY number")
            moves = [(int(seat), json.loads(move)) for seat, move in rows]
            rows = save._db.execute("SELECT moves, game FROM turns ORDER BY turn")
            if not (turns := [Turn(int(before), bytes(packed)) for before, packed in rows]):
                raise ValueError("it is damaged")
            save._db.execute(_JUDGEMENTS)
            judgements = dict(save._db.execute("SELECT move, judgement FROM judgements"))
            return SaveContents(seating, game, moves, turns, judgements)
