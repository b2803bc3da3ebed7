"""One table: its seating, its game and its save. It knows nothing of sockets or clocks."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from pydantic import ValidationError

import ai
import core
from net import saves
from net.protocol import ChatLine, Problem, Refusal, SeatInfo, TableInfo
from net.saves import Save, SaveError
from net.seating import Seat, Seating, TableSetup

STAND_IN: Final = "normal"
_CHAT_KEPT: Final = 30


class Table:
    def __init__(self, setup: TableSetup, folder: Path) -> None:
        """A lobby. Its game is saved in the folder from the moment it starts."""
        self.seating = Seating(setup=setup, seats=[])
        self.game: core.Game | None = None
        self.away: dict[str, float] = {}  # by key, since when
        self.onlookers: dict[str, str] = {}  # their names, by key
        self.removed: set[str] = set()
        self.rematch: str | None = None  # the id of the table that follows this one
        self._folder = folder
        self._save: Save | None = None
        with self._changing() as seating:
            seating.lay_out(setup)

    @classmethod
    def resume(cls, path: Path, now: float) -> Table:
        """Everyone counts as away until they are heard from. Raises `SaveError`."""
        save, text, game = Save.open(path)
        try:
            seating = Seating.model_validate_json(text)
            if len(seating.seats) != game.players:
                raise ValueError("the seats don't match the game")
            seating.setup.settings()
            table = cls(seating.setup.model_copy(update={"bots": []}), path.parent)
        except (ValidationError, ValueError):
            save.close()
            raise SaveError(f"{path} can't be opened: its seating is damaged") from None
        table.seating, table.game, table._save = seating, game, save
        table.away = dict.fromkeys(seating.people, now)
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

    def info(self) -> TableInfo:
        return TableInfo(
            id=self.id,
            game=self.seating.setup.game,
            options=self.seating.setup.settings(),
            seats=[
                SeatInfo(
                    name=seat.name, bot=seat.level, away=seat.key in self.away, ready=seat.ready
                )
                for seat in self.seats
            ],
            owner=self.owner,
            started=self.game is not None,
            over=self.over,
            onlookers=list(self.onlookers.values()),
            bot_after=self.seating.bot_after,
            rematch=self.rematch is not None,
        )

    @contextmanager
    def _changing(
        self, game: core.Game | None = None, move: tuple[int, core.Move] | None = None
    ) -> Iterator[Seating]:
        """Change a copy of the seating. It, and the new game, count only once they are on disk."""
        seating = self.seating.model_copy(deep=True)
        yield seating
        game, setup = game or self.game, seating.setup
        try:
            if game is None and not seating.free():
                game = core.new_game(setup.game, setup.seats, setup.seed, **setup.settings())
            if game is not None and self._save is None:
                path = self._folder / f"{setup.game}-{seating.id}{saves.SUFFIX}"
                self._save = Save.create(path, seating.model_dump_json(), game)
            elif game is not None and self._save is not None:
                self._save.write(seating.model_dump_json(), game, move)
        except SaveError as error:
            raise Refusal(Problem.NOT_SAVED, f"nothing was changed, because {error}") from None
        self.seating, self.game = seating, game

    def sit(self, key: str, name: str) -> None:
        """Give a person an empty seat, or their own back, also from a bot."""
        index = self.seating.seat_of(key)
        if index is None:
            if key in self.removed:
                raise Refusal(Problem.NOT_ALLOWED, "you were removed from that table")
            if not self.seating.free():
                raise Refusal(Problem.FULL, "that table is full")
            with self._changing() as seating:
                seating.seats[seating.free()[0]] = Seat(name=seating.unique(name), key=key)
                seating.people.append(key)
        elif self.seats[index].level is not None:
            with self._changing() as seating:
                seating.seats[index].level = None
        self.away.pop(key, None)

    def step_away(self, key: str, now: float) -> None:
        """Before the game this frees the seat; during it, the seat waits for its player."""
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

    def adopt(self, key: str) -> None:
        """Give an offline game's one person a new key."""
        with self._changing() as seating:
            next(seat for seat in seating.seats if seat.key).key = key
            seating.people = [key]
        self.away = {}

    def require_owner(self, key: str, lobby: bool) -> None:
        if self.owner is None or self.seating.seat_of(key) != self.owner:
            raise Refusal(Problem.NOT_ALLOWED, "only the table's owner can do that")
        if lobby and self.game is not None:
            raise Refusal(Problem.NOT_ALLOWED, "the game has already started")

    def own_seat(self, key: str) -> int:
        index = self.seating.seat_of(key)
        if index is None:
            raise Refusal(Problem.NOT_ALLOWED, "a spectator can't do that")
        return index

    def configure(self, setup: TableSetup) -> None:
        with self._changing() as seating:
            seating.lay_out(setup)

    def fill(self, level: str) -> None:
        ai.make_bot(level)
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
        ai.make_bot(level)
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

    def play(self, index: int, decision: int, move: core.Move) -> bool:
        """Play a move. A repeat of the seat's last one does nothing, and returns False."""
        seat = self.seats[index]
        if (decision, move) == (seat.decision - 1, seat.last_move):
            return False
        if decision != seat.decision:
            reason = f"that move answers decision {decision}, but the next is {seat.decision}"
            raise Refusal(Problem.STALE, reason)
        if self.game is None or self.owed(index) is None:
            raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
        game = self.game.copy()
        game.apply(index, move)
        with self._changing(game, (index, move)) as seating:
            seating.seats[index].decision += 1
            seating.seats[index].last_move = move
        return True

    def signal(self, index: int, signal: core.Move) -> None:
        if self.game is None:
            raise Refusal(Problem.NOT_ALLOWED, "the game has not started")
        game = self.game.copy()
        game.signal(index, signal)
        with self._changing(game):
            pass

    def sample(self, index: int) -> str:
        """What a bot in this seat is given in place of the real game."""
        assert self.game is not None
        repeatable = self.seating.setup.seed is not None and self.seats[index].key is None
        seed = self.seats[index].decision if repeatable else secrets.randbits(64)
        return self.game.copy(log=False).sample(index, seed).dump()

    def close(self, for_good: bool) -> None:
        if self._save is not None:
            self._save.shelve() if for_good else self._save.close()
