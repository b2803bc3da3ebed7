"""One table: its seating, its game and its save. It knows nothing of sockets."""

from __future__ import annotations

import datetime
import secrets
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

import core
from core import catalog
from net.host.table import results, waits
from net.host.table.attendance import Attendance
from net.host.table.clocks import Clock
from net.host.table.store import TableStore
from net.host.table.timing import Timing
from net.host.table.undo import TurnStarts, UndoStack
from net.protocol import AwardInfo, Problem, Refusal, Result
from net.storage.content import deals
from net.storage.results import post_all, result_of
from net.storage.saves import save_file
from net.storage.saves.reading import read_seating
from net.storage.saves.save_file import Save, SaveError
from net.storage.seating.seats import Seat, Seating
from net.storage.seating.setup import TableSetup

_MOST_UNJUDGED: Final = 100


@dataclass(frozen=True, eq=False)
class Unjudged:
    """A person's move that the coach has yet to judge."""

    number: int  # among all the game's moves
    before: core.Game
    seat: int
    move: core.Move
    made: float  # when


class Table:
    def __init__(
        self, seating: Seating, game: core.Game | None, store: TableStore, clock: Clock
    ) -> None:
        self.seating, self.game, self.store = seating, game, store
        self.rematch: Table | None = None  # the table that follows this one, while that is open
        self.played = datetime.datetime.now()  # when it last changed
        self.clock = clock
        self.timing = Timing(clock, store.time_of)
        self.attendance = Attendance(self.timing.running_time)
        self.undo_stack = UndoStack()
        self.turn_starts = TurnStarts()
        self.unjudged: deque[Unjudged] = deque(maxlen=_MOST_UNJUDGED)
        self.has_unsaved_notes = False

    @classmethod
    def open(cls, setup: TableSetup, store: TableStore, clock: Clock = time.monotonic) -> Table:
        """A lobby."""
        table = cls(Seating(setup=setup, seats=[], offline=store.offline), None, store, clock)
        with table.changing() as seating:
            seating.lay_out(setup)
        return table

    @classmethod
    def resume(cls, path: Path, clock: Clock = time.monotonic) -> Table:
        """Reopen the table of a save file. Raises `SaveError`."""
        save, text, game = Save.open(path)
        try:
            seating, played = read_seating(path, text, game), save_file.last_played(path)
        except SaveError:
            save.close()
            raise
        return cls.reopen(seating, game, TableStore(path.parent, save), played, clock)

    @classmethod
    def reopen(
        cls,
        seating: Seating,
        game: core.Game | None,
        store: TableStore,
        played: datetime.datetime,
        clock: Clock,
    ) -> Table:
        """One that has been read from its store. Everyone is away until heard from."""
        table = cls(seating, game, store, clock)
        table.played = played
        if game is not None and table.over:  # older saves hold no results
            post_all(seating, game, played)
        table.attendance.away = dict.fromkeys(seating.people, clock())
        if store.in_club and game is not None:
            table.attendance.expected = {s.key for s in seating.seats if s.key and not s.level}
        table.attendance.empty_since = clock() - (datetime.datetime.now() - played).total_seconds()
        table.set_clocks()
        return table

    @property
    def path(self) -> Path | None:
        return self.store.save.path if self.store.save else None

    @property
    def id(self) -> str:
        return self.seating.id

    @property
    def seats(self) -> list[Seat]:
        return self.seating.seats

    @property
    def over(self) -> bool:
        return self.game is not None and not self.game.waiting()

    @property
    def abandoned(self) -> bool:
        return self.seating.abandoned

    @property
    def owner(self) -> int | None:
        """Where people come and go by design, it doesn't pass to whoever happens to be there."""
        seating = self.seating
        if self.store.in_club and (self.game is None or seating.setup.days):
            return seating.seat_of(seating.people[0]) if seating.people else None
        return self.attendance.owner(seating)

    @property
    def hints(self) -> bool:
        chosen = self.seating.setup.hints
        people = len(self.seating.people) + len(self.seating.free())
        people += len(self.seating.former) if self.store.in_club else 0  # its game still counts
        return people <= 1 if chosen is None else chosen

    @cached_property
    def awards(self) -> list[AwardInfo]:
        assert self.game is not None and self.over
        return results.awards_of(self.game)

    @contextmanager
    def changing(
        self,
        game: core.Game | None = None,
        move: save_file.SeatMove | None = None,
        moves_kept: int | None = None,
    ) -> Iterator[Seating]:
        """Change a copy of the seating. A lobby that is full and ready then gets its game.

        The copy and the new game take effect once they are on disk.
        """
        seating = self.seating.model_copy(deep=True)
        yield seating
        game, setup = game or self.game, seating.setup
        if game is not None and not game.waiting() and not self.over:
            post_all(seating, game, datetime.datetime.now())
            for seat in seating.seats:
                seat.orders = {}  # they stay private, and the save doesn't
        try:
            if game is None and not seating.free() and not seating.awaited():
                secret = secrets.randbits(deals.SHORT_SEED_BITS if seating.offline else 64)
                seating.deal = secret if setup.seed is None else setup.seed
                game = catalog.game_info(setup.game).deal(
                    setup.seats, seating.deal, setup.options, setup.pack
                )
                if seating.people:
                    game.bring_to_table()
                game.play_over_days(setup.days is not None)
                for index, seat in enumerate(seating.seats if self.store.in_club else ()):
                    if seat.key is not None and seat.key not in self.attendance.away:
                        seating.mark_seen(index, game)
            if game is not None and self.store.in_club:
                waits.follow(seating, game, self.store.time_of, self.attendance.away)
            self.store.write(seating, game, move, moves_kept)
        except SaveError as error:
            raise Refusal(
                Problem.NOT_SAVED, f"nothing was changed: the save {error.cause}"
            ) from None
        self.seating, self.game, self.played = seating, game, datetime.datetime.now()
        self.has_unsaved_notes = False
        if move is not None:
            self.timing.decided(move[0])
        while self.unjudged and (self.over or self.unjudged[-1].number >= self.move_count()):
            self.unjudged.pop()
        self.set_clocks()

    def keep_judgement(self, move: Unjudged, judgement: str | None) -> None:
        """It is dropped if the move has been taken back since, or if it can't be written."""
        if move in self.unjudged:
            self.unjudged.remove(move)
            if judgement is not None:
                with suppress(SaveError):
                    self.store.write_judgement(move.number, judgement)

    @contextmanager
    def noting(self) -> Iterator[Seating]:
        """Change the seating in a way that a full disk is no reason to refuse, such as by chat."""
        yield self.seating
        self.has_unsaved_notes = True
        self.save_notes()

    def save_notes(self) -> None:
        """Write what `noting` has changed. If that fails, call this again later."""
        if self.has_unsaved_notes:
            with suppress(SaveError):
                self.store.write_seating(self.seating, self.game)
                self.has_unsaved_notes = False

    def set_clocks(self) -> None:
        """Call it when people come or go."""
        self.timing.follow(self.game, self.seating, self.attendance, self.clock())

    def say(self, name: str, text: str, seat: int | None, kind: str = "") -> None:
        with self.noting() as seating:
            seating.say(self.game, name, text, seat, kind)

    def seat(self, index: int) -> Seat:
        """The seat with a number that a client has sent."""
        if not 0 <= index < len(self.seats):
            raise Refusal(Problem.MALFORMED, f"there is no seat {index}")
        return self.seats[index]

    def running_game(self) -> core.Game:
        if self.game is None or self.over:
            reason = "the game is over" if self.over else "the game has not started"
            raise Refusal(Problem.NOT_ALLOWED, reason)
        return self.game

    def owed(self, index: int | None) -> int | None:
        """The number of the decision that a seat owes, if it owes one."""
        if index is None or self.game is None or index not in self.game.waiting():
            return None
        return self.seats[index].decision

    def move_count(self) -> int:
        return self.store.save.move_count() if self.store.save else 0

    def sample(self, index: int) -> str:
        """What a bot in this seat is given in place of the real game."""
        assert self.game is not None
        repeatable = self.seating.setup.seed is not None and self.seats[index].key is None
        seed = self.seats[index].decision if repeatable else secrets.randbits(64)
        return self.game.copy(log=self.game.is_social).sample(index, seed).dump()

    def result_for(self, key: str) -> Result | None:
        """A person's result, or how it stands while they play."""
        if key in self.seating.results:
            return self.seating.results[key]
        index = self.seating.seat_of(key)
        if index is None or self.game is None or self.over:
            return None
        return result_of(self.seating, self.game, index)

    def record(self) -> bytes:
        """A copy of the save. It holds every secret."""
        if self.store.save is None or not self.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        try:
            return self.store.save.contents()
        except SaveError as error:
            raise Refusal(Problem.NOT_SAVED, f"the host's save {error.cause}") from None

    def close(self, for_good: bool) -> None:
        self.save_notes()
        self.unjudged.clear()
        self.store.close(for_good)
