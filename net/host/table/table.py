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
from net.host.table import results
from net.host.table.attendance import Attendance
from net.host.table.clocks import Clock
from net.host.table.timing import Timing
from net.host.table.undo import TurnStarts, UndoStack
from net.protocol import AwardInfo, Problem, Refusal, Result
from net.storage.content import deals
from net.storage.paths import is_offline_folder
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
    def __init__(self, setup: TableSetup, folder: Path, clock: Clock = time.monotonic) -> None:
        """Open a lobby. Its game is saved in the folder from the moment it starts."""
        self.seating = Seating(setup=setup, seats=[], offline=is_offline_folder(folder))
        self.game: core.Game | None = None
        self.rematch: Table | None = None  # the table that follows this one, while that is open
        self.played = datetime.datetime.now()  # when it last changed
        self.clock = clock
        self.timing = Timing(clock)
        self.attendance = Attendance(self.timing.running_time)
        self.undo_stack = UndoStack()
        self.turn_starts = TurnStarts()
        self.unjudged: deque[Unjudged] = deque(maxlen=_MOST_UNJUDGED)
        self._folder = folder
        self._save: Save | None = None
        self._unsaved_notes = False
        with self.changing() as seating:
            seating.lay_out(setup)

    @classmethod
    def resume(cls, path: Path, clock: Clock = time.monotonic) -> Table:
        """Open a saved table, at which everyone is away until heard from. Raises `SaveError`."""
        save, text, game = Save.open(path)
        try:
            seating, played = read_seating(path, text, game), save_file.last_played(path)
        except SaveError:
            save.close()
            raise
        table = cls(seating.setup.model_copy(update={"bots": []}), path.parent, clock)
        table.seating, table.game, table._save, table.played = seating, game, save, played
        if table.over:  # older saves hold no results
            post_all(seating, game, played)
        table.attendance.away = dict.fromkeys(seating.people, clock())
        table.attendance.empty_since = clock() - (datetime.datetime.now() - played).total_seconds()
        table.set_clocks()
        return table

    @property
    def path(self) -> Path | None:
        return self._save.path if self._save else None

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
        """Whether people played here, and have all left for good."""
        return len(self.seating.setup.bots) < len(self.seats) and not self.seating.people

    @property
    def owner(self) -> int | None:
        return self.attendance.owner(self.seating)

    @property
    def hints(self) -> bool:
        chosen = self.seating.setup.hints
        people = len(self.seating.people) + len(self.seating.free())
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
        try:
            if game is None and not seating.free() and not seating.awaited():
                secret = secrets.randbits(deals.SHORT_SEED_BITS if seating.offline else 64)
                seating.deal = secret if setup.seed is None else setup.seed
                game = catalog.game_info(setup.game).deal(
                    setup.seats, seating.deal, setup.options, setup.pack
                )
                if seating.people:
                    game.bring_to_table()
            if game is not None and self._save is None:
                path = self._folder / save_file.file_name(setup.game, seating.id)
                self._save = Save.create(path, seating.model_dump_json(), game)
            elif game is not None and self._save is not None:
                self._save.write(seating.model_dump_json(), game, move, moves_kept)
        except SaveError as error:
            raise Refusal(
                Problem.NOT_SAVED, f"nothing was changed: the save {error.cause}"
            ) from None
        self.seating, self.game, self.played = seating, game, datetime.datetime.now()
        self._unsaved_notes = False
        if move is not None:
            self.timing.decided(move[0])
        while self.unjudged and (self.over or self.unjudged[-1].number >= self.move_count()):
            self.unjudged.pop()
        self.set_clocks()

    def keep_judgement(self, move: Unjudged, judgement: str | None) -> None:
        """It is dropped if the move has been taken back since, or if it can't be written."""
        if move in self.unjudged:
            self.unjudged.remove(move)
            if judgement is not None and self._save is not None:
                with suppress(SaveError):
                    self._save.write_judgement(move.number, judgement)

    @contextmanager
    def noting(self) -> Iterator[Seating]:
        """Change the seating in a way that a full disk is no reason to refuse, such as by chat."""
        yield self.seating
        self._unsaved_notes = True
        self.save_notes()

    def save_notes(self) -> None:
        """Write what `noting` has changed. If that fails, call this again later."""
        if self._unsaved_notes and self._save is not None:
            with suppress(SaveError):
                self._save.write_seating(self.seating.model_dump_json())
                self._unsaved_notes = False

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
        return self._save.move_count() if self._save else 0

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
        if self._save is None or not self.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        try:
            return self._save.contents()
        except SaveError as error:
            raise Refusal(Problem.NOT_SAVED, f"the host's save {error.cause}") from None

    def close(self, for_good: bool) -> None:
        self.save_notes()
        self.unjudged.clear()
        if self._save is not None:
            self._save.archive() if for_good else self._save.close()
