"""One table: its seating, its game and its save. It knows nothing of sockets."""

from __future__ import annotations

import datetime
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import core
from core import catalog
from net.host.table import results
from net.host.table.attendance import Attendance
from net.host.table.clocks import Clock, SeatClock, StoppableClock
from net.host.table.time_limits import TIMEOUTS_BEFORE_STAND_IN, TimeLimits, is_secret
from net.host.table.undo import TurnStart, TurnStarts, UndoStack
from net.protocol import AwardInfo, Problem, Refusal, Result, TakeBackOffer
from net.storage import deals, save_file, stand_ins
from net.storage.paths import is_offline_folder
from net.storage.results import post_all, result_of
from net.storage.save_file import Save, SaveError
from net.storage.seating import STAND_IN, Seat, Seating, TableSetup


class Table:
    def __init__(self, setup: TableSetup, folder: Path, clock: Clock = time.monotonic) -> None:
        """Open a lobby. Its game is saved in the folder from the moment it starts."""
        self.seating = Seating(setup=setup, seats=[], offline=is_offline_folder(folder))
        self.game: core.Game | None = None
        self.rematch: Table | None = None  # the table that follows this one, while that is open
        self.played = datetime.datetime.now()  # when it last changed
        self.running_time = StoppableClock(clock)
        self.attendance = Attendance(self.running_time)
        self.clock = clock
        self._limits = TimeLimits(self.running_time)
        self._seat_clock = SeatClock(self.running_time)
        self._waits_for_a_bot = False
        self._undo = UndoStack()
        self._turn_starts = TurnStarts()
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
            seating, played = Seating.read(path, text, game), save_file.last_played(path)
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
            self._seat_clock.stop(move[0])
            self._limits.decided(move[0])
        self.set_clocks()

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
        """Run the clocks of the seats that are waited for. Call it when people come or go.

        Time for a secret decision is charged to nobody: it would show who was asked.
        """
        game, seating, now = self.game, self.seating, self.clock()
        if game is None:
            waited_for = [] if seating.free() else seating.awaited()
        else:
            waited_for = list(range(game.players)) if is_secret(game) else game.waiting()
        self.attendance.follow(seating, waited_for, now)
        present = self.attendance.present(seating)
        deserted = bool(seating.people) and not present
        self.running_time.run(not (seating.paused or deserted or self.attendance.gathering(now)))
        if game is not None:
            self._seat_clock.run_for(game.waiting_openly())
            self._limits.follow(game, seating, present)
            self._waits_for_a_bot = any(seating.seats[index].level for index in game.waiting())

    @property
    def waits_for_host(self) -> bool:
        """Whether a bot is to move, or time is up. The loop asks this of every table, each step."""
        return self._waits_for_a_bot or self._limits.any_run_out()

    def seconds_left(self, reader: int | None) -> float | None:
        return self._limits.seconds_left(reader) if self.running_time.running else None

    def out_of_time(self) -> list[int]:
        """The seats of the people whose decision the host must now make."""
        if self.game is None or not self.running_time.running:
            return []
        return [i for i in self._limits.run_out(self.game) if self.seats[i].level is None]

    def bot_for(self, index: int) -> str | None:
        """The level of the bot that is to make a seat's decision now, if one is."""
        seat = self.seats[index]
        if seat.level is None:
            return STAND_IN if index in self.out_of_time() else None
        # A stand-in never finishes the game while its people are all gone.
        may_play = not self.seating.paused if seat.key is None else self.running_time.running
        return seat.level if may_play else None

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

    def forget_earlier_positions(self) -> None:
        self._undo.clear()
        self._turn_starts = TurnStarts()

    def _refuse_if_paused(self) -> None:
        if self.seating.paused:
            raise Refusal(Problem.OUT_OF_TURN, "the game is paused")

    def owed(self, index: int | None) -> int | None:
        """The number of the decision that a seat owes, if it owes one."""
        if index is None or self.game is None or index not in self.game.waiting():
            return None
        return self.seats[index].decision

    def play(
        self, index: int, decision: int, move: core.Move | None, timed_out: bool = False
    ) -> bool:
        """Play a move; `None` takes one back. A repeat does nothing, and returns False."""
        seat, before = self.seats[index], self.game
        if (decision, move) == (seat.decision - 1, seat.last_move):
            return False
        if decision != seat.decision:
            reason = f"that move answers decision {decision}, but the next is {seat.decision}"
            raise Refusal(Problem.STALE, reason)
        if before is None or self.owed(index) is None:
            raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
        self._refuse_if_paused()
        if move is None:
            self._undo_move(index)
            return True
        after, seconds = before.copy(), self._limits.elapsed(index)
        after.apply(index, move)
        undoable = seat.level is None and not timed_out and before.reversible(index, move)
        by_bot = seat.stood_in or (timed_out and move != before.passing_move(index))
        # Nothing may show that a secret question has timed out.
        self._store_decision(index, move, after, timed_out and not is_secret(before), by_bot)
        if self._alone(index) and before.active == index and not self._turn_starts.has(before.turn):
            assert self._save is not None
            self._turn_starts.add(TurnStart(before, self._save.move_count() - 1))
        if undoable:
            self._undo.push(index, before, seconds)
            self._limits.charge(index, self._undo.seconds_used)
        else:
            self._undo.clear()
        return True

    def _undo_move(self, index: int) -> None:
        if not self.can_undo(index):
            reason = "nothing can be taken back: a card was revealed, or someone else has decided"
            raise Refusal(Problem.NOT_ALLOWED, reason)
        if index in self.out_of_time():  # or else going back and forth could outrun the stand-in
            raise Refusal(Problem.NOT_ALLOWED, "your time for this decision is up")
        seconds = self._limits.elapsed(index)
        self._store_decision(index, None, self._undo.top())
        self._turn_starts.forget(self._undo.top())
        self._undo.pop(seconds)
        self._limits.charge(index, self._undo.seconds_used)

    def _alone(self, index: int | None) -> bool:
        """Someone who was removed can be let back in, and must find the game as it went."""
        seating = self.seating
        if any(former.key in seating.removed for former in seating.former_players):
            return False
        return index is not None and seating.people == [self.seats[index].key]

    def take_back_offer(self, index: int | None) -> TakeBackOffer | None:
        start = self._turn_starts.latest()
        if start is None or self.over or not self._alone(index):
            return None
        return TakeBackOffer(turn=start.game.turn, reveals=not self._undo.reaches(start.game))

    def take_back(self, index: int, turn: int) -> None:
        """Go back to the start of the seat's latest turn, whatever has happened since."""
        offer, start = self.take_back_offer(index), self._turn_starts.latest()
        if offer is None or start is None or offer.turn != turn:
            raise Refusal(Problem.NOT_ALLOWED, "that turn can't be taken back")
        self._refuse_if_paused()
        with self.changing(start.game, moves_kept=start.moves) as seating:
            stand_ins.cut(seating.stand_ins, start.game)
            seating.taken_back = seating.taken_back or offer.reveals
            for seat in seating.seats:  # so that every move that is on its way is stale
                seat.decision, seat.last_move = seat.decision + 1, None
        self._restart_limits(range(len(self.seats)))
        self._turn_starts.forget(start.game)
        self._undo.clear()

    def _restart_limits(self, seats: Iterable[int]) -> None:
        for index in seats:
            self._limits.decided(index)
        self.set_clocks()

    def _store_decision(
        self,
        index: int,
        move: core.Move | None,
        game: core.Game,
        timed_out: bool = False,
        by_bot: bool = False,
    ) -> None:
        with self.changing(game, (index, move)) as seating:
            seat = seating.seats[index]
            seat.decision += 1
            seat.last_move = move
            seat.played_by_others |= by_bot
            seat.seconds += self._seat_clock.elapsed(index)
            if move is None:
                stand_ins.cut(seating.stand_ins, game)
            else:
                self._mark_stand_ins(seating, game, index if timed_out else None)
            if timed_out and seating.setup.clock:
                seat.timeouts += 1
                seat.level = STAND_IN if seat.timeouts >= TIMEOUTS_BEFORE_STAND_IN else None

    def _mark_stand_ins(self, seating: Seating, after: core.Game, timed_out: int | None) -> None:
        assert self.game is not None
        if seats := [i for i, seat in enumerate(self.seats) if seat.stood_in or i == timed_out]:
            stand_ins.extend(seating.stand_ins, seats, self.game, after)

    def can_undo(self, index: int | None) -> bool:
        return self._undo.can_undo(index)

    def signal(self, index: int, signal: core.Move) -> None:
        if self.game is None:
            raise Refusal(Problem.NOT_ALLOWED, "the game has not started")
        game = self.game.copy()
        game.signal(index, signal)
        with self.changing(game):
            pass
        self._undo.drop_positions()  # going back would drop the signal

    def interrupt(self, index: int, interruption: core.Move) -> None:
        game = self.running_game().copy()
        self._refuse_if_paused()
        if game.interruption(index) != interruption:
            raise Refusal(Problem.STALE, "that question is no longer open")
        asked = game.waiting()
        game.interrupt(index, interruption)
        with self.changing(game) as seating:
            self._mark_stand_ins(seating, game, None)
            for seat in (seating.seats[other] for other in asked):
                seat.decision, seat.last_move = seat.decision + 1, None  # an answer is now stale
        self._restart_limits(asked)
        self._undo.clear()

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

    def record(self, version: int) -> bytes:
        """A copy of the save, in this format at the latest. It holds every secret."""
        if self._save is None or not self.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        try:
            return self._save.contents(version)
        except SaveError as error:
            raise Refusal(Problem.NOT_SAVED, f"the host's save {error.cause}") from None

    def close(self, for_good: bool) -> None:
        self.save_notes()
        if self._save is not None:
            self._save.archive() if for_good else self._save.close()
