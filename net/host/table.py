"""One table: its seating, its game and its save. It knows nothing of sockets."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import core
from core import catalog
from net.host.seat_clock import Clock, SeatClock
from net.host.undo import TurnStart, TurnStarts, UndoStack
from net.protocol import ChatLine, Problem, Refusal, SeatInfo, TableInfo, TakeBackOffer
from net.storage import save_file
from net.storage.paths import is_offline_folder
from net.storage.save_file import Save, SaveError
from net.storage.seating import STAND_IN, Seat, Seating, TableSetup, check_level

_CHAT_KEPT: Final = 30


class Table:
    def __init__(self, setup: TableSetup, folder: Path, clock: Clock = time.monotonic) -> None:
        """Open a lobby. Its game is saved in the folder from the moment it starts."""
        self.seating = Seating(setup=setup, seats=[], offline=is_offline_folder(folder))
        self.game: core.Game | None = None
        self.away: dict[str, float] = {}  # when each absent person left, by key
        self.onlookers: dict[str, str] = {}  # their names, by key
        self.removed: set[str] = set()
        self.rematch: str | None = None  # the id of the table that follows this one
        self._seat_clock = SeatClock(clock)
        self._undo = UndoStack()
        self._turn_starts = TurnStarts()
        self._folder = folder
        self._save: Save | None = None
        with self._changing() as seating:
            seating.lay_out(setup)

    @classmethod
    def resume(cls, path: Path, clock: Clock = time.monotonic) -> Table:
        """Open a saved table, at which everyone is away until heard from. Raises `SaveError`."""
        save, text, game = Save.open(path)
        try:
            seating = Seating.read(path, text, game)
        except SaveError:
            save.close()
            raise
        table = cls(seating.setup.model_copy(update={"bots": []}), path.parent, clock)
        table.seating, table.game, table._save = seating, game, save
        table.away = dict.fromkeys(seating.people, clock())
        table._start_clocks()
        return table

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
        """The seat of the person who has been here longest, of those who are not away."""
        present = (key for key in self.seating.people if key not in self.away)
        return next(map(self.seating.seat_of, present), None)

    @property
    def hints(self) -> bool:
        chosen = self.seating.setup.hints
        people = len(self.seating.people) + len(self.seating.free())
        return people <= 1 if chosen is None else chosen

    def info(self) -> TableInfo:
        return TableInfo(
            id=self.id,
            game=self.seating.setup.game,
            options=self.seating.setup.option_values(),
            seats=[
                SeatInfo(
                    name=seat.name,
                    bot=seat.level,
                    away=seat.key in self.away,
                    ready=seat.ready,
                    seconds=int(seat.seconds),
                    person=seat.key is not None,
                )
                for seat in self.seats
            ],
            owner=self.owner,
            started=self.game is not None,
            over=self.over,
            onlookers=list(self.onlookers.values()),
            bot_after=self.seating.bot_after,
            rematch=self.rematch is not None,
            pace=self.seating.setup.pace,
            hints=self.hints,
            pack=self.seating.setup.pack_name,
            branched=self.seating.branched,
            taken_back=self.seating.taken_back,
        )

    @contextmanager
    def _changing(
        self,
        game: core.Game | None = None,
        move: save_file.SeatMove | None = None,
        moves_kept: int | None = None,
    ) -> Iterator[Seating]:
        """Change a copy of the seating.

        The copy and the new game take effect once they are on disk.
        """
        seating = self.seating.model_copy(deep=True)
        yield seating
        game, setup = game or self.game, seating.setup
        try:
            if game is None and not seating.free():
                game = catalog.game_info(setup.game).deal(
                    setup.seats, setup.seed, setup.options, setup.pack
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
        self.seating, self.game = seating, game
        if move is not None:
            self._seat_clock.stop(move[0])
        self._start_clocks()

    def _start_clocks(self) -> None:
        """Time for a secret decision is not counted: it would show who was asked."""
        self._seat_clock.run_for(self.game.waiting_openly() if self.game else [])

    def sit(self, key: str, name: str) -> int:
        """Give a person an empty seat, or their own back, also from a bot. Returns its index."""
        index = self.seating.seat_of(key)
        if index is None:
            if key in self.removed:
                raise Refusal(Problem.NOT_ALLOWED, "you were removed from that table")
            if not self.seating.free():
                raise Refusal(Problem.FULL, "that table is full")
            index = self.seating.free()[0]
            with self._changing() as seating:
                seating.seats[index] = Seat(name=seating.unique(name), key=key)
                seating.people.append(key)
        elif self.seats[index].level is not None:
            with self._changing() as seating:
                seating.seats[index].level = None
        self.away.pop(key, None)
        return index

    def step_away(self, key: str, now: float) -> None:
        """Mark a person as gone.

        In a lobby this frees the seat; in a game, the seat waits for them.
        """
        self.onlookers.pop(key, None)
        if self.game is None:
            self.give_up(key)
        elif key in self.seating.people:
            self.away.setdefault(key, now)

    def give_up(self, key: str) -> None:
        """Leave for good. In a game, a bot plays on."""
        index = self.seating.seat_of(key)
        if index is not None:
            with self._changing() as seating:
                seating.people.remove(key)
                seating.seats[index].key, seating.seats[index].level = None, STAND_IN
                if self.game is None:
                    seating.seats[index] = Seat()
            self.away.pop(key, None)

    def adopt(self, keys: list[str]) -> list[str]:
        """Give an offline game's people new keys, and return their names."""
        if not self.seating.offline:
            raise Refusal(Problem.NOT_ALLOWED, "that is a LAN game: only a host can resume it")
        with self._changing() as seating:
            people = [seat for seat in seating.seats if seat.key]
            for seat, key in zip(people, keys, strict=False):
                seat.key = key
            seating.people = keys[: len(people)]
        self.away = {}
        return [str(seat.name) for seat in people]

    def configure(self, setup: TableSetup) -> None:
        with self._changing() as seating:
            kept = {"pace": seating.setup.pace, "hints": seating.setup.hints}
            seating.lay_out(setup.model_copy(update=kept))

    def adjust(self, pace: float | None, hints: bool | None) -> None:
        with self._changing() as seating:
            seating.setup.pace = seating.setup.pace if pace is None else pace
            seating.setup.hints = seating.setup.hints if hints is None else hints

    def fill(self, level: str) -> None:
        check_level(level)
        with self._changing() as seating:
            for index in seating.free():
                seating.seat_bot(index, level)

    def mark_ready(self, index: int, ready: bool) -> None:
        with self._changing() as seating:
            seating.seats[index].ready = ready

    def remove(self, index: int) -> str | None:
        """Empty a seat in the lobby, and return the key of the person who had it."""
        key = self._seat(index).key
        with self._changing() as seating:
            seating.seats[index] = Seat()
            seating.people = [other for other in seating.people if other != key]
        self.removed |= {key} if key else set()
        return key

    def hand_over(self, index: int, level: str) -> None:
        check_level(level)
        if self._seat(index).key not in self.away:
            raise Refusal(Problem.NOT_ALLOWED, "only the seat of a player who is away")
        with self._changing() as seating:
            seating.seats[index].level = level

    def set_bot_after(self, seconds: float | None) -> None:
        with self._changing() as seating:
            seating.bot_after = seconds

    def overdue(self, now: float) -> list[int]:
        """The seats that a bot should take over now. With nobody there, the game just waits."""
        limit = self.seating.bot_after
        if limit is None or self.owner is None or self.over:
            return []
        late = [key for key, since in self.away.items() if now - since >= limit]
        return [i for i, seat in enumerate(self.seats) if seat.key in late and seat.level is None]

    def say(self, name: str, text: str) -> None:
        chat = self.seating.chat
        line = ChatLine(number=chat[-1].number + 1 if chat else 0, name=name, text=text)
        self.seating.chat = [*chat[1 - _CHAT_KEPT :], line]  # saved with the next move

    def _seat(self, index: int) -> Seat:
        if not 0 <= index < len(self.seats):
            raise Refusal(Problem.MALFORMED, f"there is no seat {index}")
        return self.seats[index]

    def owed(self, index: int | None) -> int | None:
        """The number of the decision that a seat owes, if it owes one."""
        if index is None or self.game is None or index not in self.game.waiting():
            return None
        return self.seats[index].decision

    def play(self, index: int, decision: int, move: core.Move | None) -> bool:
        """Play a move; `None` takes one back. A repeat does nothing, and returns False."""
        seat, before = self.seats[index], self.game
        if (decision, move) == (seat.decision - 1, seat.last_move):
            return False
        if decision != seat.decision:
            reason = f"that move answers decision {decision}, but the next is {seat.decision}"
            raise Refusal(Problem.STALE, reason)
        if before is None or self.owed(index) is None:
            raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
        if move is None:
            self._undo_move(index)
            return True
        after = before.copy()
        after.apply(index, move)
        undoable = seat.level is None and before.reversible(index, move)
        self._store_decision(index, move, after)
        if self._alone(index) and before.active == index and not self._turn_starts.has(before.turn):
            assert self._save is not None
            self._turn_starts.add(TurnStart(before, self._save.move_count() - 1))
        if undoable:
            self._undo.push(index, before)
        else:
            self._undo.clear()
        return True

    def _undo_move(self, index: int) -> None:
        if not self.can_undo(index):
            reason = "nothing can be taken back: a card was revealed, or someone else has decided"
            raise Refusal(Problem.NOT_ALLOWED, reason)
        self._store_decision(index, None, self._undo.top())
        self._turn_starts.forget(self._undo.top())
        self._undo.pop()

    def _alone(self, index: int | None) -> bool:
        return index is not None and self.seating.people == [self.seats[index].key]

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
        with self._changing(start.game, moves_kept=start.moves) as seating:
            seating.taken_back = seating.taken_back or offer.reveals
            for seat in seating.seats:  # so that every move that is on its way is stale
                seat.decision, seat.last_move = seat.decision + 1, None
        self._turn_starts.forget(start.game)
        self._undo.clear()

    def _store_decision(self, index: int, move: core.Move | None, game: core.Game) -> None:
        with self._changing(game, (index, move)) as seating:
            seat = seating.seats[index]
            seat.decision += 1
            seat.last_move = move
            seat.seconds += self._seat_clock.elapsed(index)

    def can_undo(self, index: int | None) -> bool:
        return self._undo.can_undo(index)

    def signal(self, index: int, signal: core.Move) -> None:
        if self.game is None:
            raise Refusal(Problem.NOT_ALLOWED, "the game has not started")
        game = self.game.copy()
        game.signal(index, signal)
        with self._changing(game):
            pass
        self._undo.clear()  # going back would drop the signal

    def sample(self, index: int) -> str:
        """What a bot in this seat is given in place of the real game."""
        assert self.game is not None
        repeatable = self.seating.setup.seed is not None and self.seats[index].key is None
        seed = self.seats[index].decision if repeatable else secrets.randbits(64)
        return self.game.copy(log=False).sample(index, seed).dump()

    def record(self, version: int) -> bytes:
        """A copy of the save, in this format at the latest. It holds every secret."""
        if self._save is None or not self.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        try:
            return self._save.contents(version)
        except SaveError as error:
            raise Refusal(Problem.NOT_SAVED, f"the host's save {error.cause}") from None

    def close(self, for_good: bool) -> None:
        if self._save is not None:
            self._save.archive() if for_good else self._save.close()
