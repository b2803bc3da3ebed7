"""One table: its seats and its game. It knows nothing of sockets or clocks."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Final

from pydantic import BaseModel, Field

import ai
import core
from core import catalog
from core.catalog import Setting
from core.chance import Chance
from net.protocol import LONGEST_NAME, Problem, Refusal, SeatInfo, TableInfo

DEFAULT_PACE: Final = 0.6
_BOT_NAMES: Final = ("Coral", "Kelpie", "Marlin", "Flint", "Opal", "Jasper")


class TableSetup(BaseModel):
    """What a table is opened with."""

    game: str
    seats: int  # the bots' too
    bots: list[str] = Field(default_factory=list)
    options: dict[str, Setting] = Field(default_factory=dict)
    seed: int | None = None
    pace: float = DEFAULT_PACE  # the least time, in seconds, before a bot's next visible move

    def settings(self) -> dict[str, Setting]:
        """Every option's value. A set-up that can't be played raises `ValueError`."""
        settings = catalog.box(self.game).settings(self.seats, self.options)
        for level in self.bots:
            ai.make_bot(level)
        if len(self.bots) > self.seats:
            raise ValueError(f"{len(self.bots)} bots don't fit {self.seats} seats")
        return settings


@dataclass
class Seat:
    name: str | None = None
    asked_name: str | None = None  # before it was made unique
    level: str | None = None
    bot: ai.Bot | None = None
    away: bool = False
    decision: int = 0  # the number of its next one
    last_move: core.Move | None = None


class Table:
    def __init__(self, setup: TableSetup) -> None:
        self.setup = setup
        self.id = secrets.token_hex(4)
        self.seats = [Seat() for _ in range(setup.seats)]
        self.game: core.Game | None = None
        self._settings = setup.settings()
        self._people: list[int] = []  # in order of arrival
        # A given seed fixes the bots too; otherwise they share nothing with the game's chance.
        self._chance = Chance(secrets.randbits(64) if setup.seed is None else ~setup.seed)
        first_bot = setup.seats - len(setup.bots)
        for seat, level in zip(self.seats[first_bot:], setup.bots, strict=True):
            self._seat_bot(seat, level)
        self._start_if_full()

    @property
    def owner(self) -> int | None:
        """The seat of the person who has been here longest."""
        return self._people[0] if self._people else None

    def info(self) -> TableInfo:
        return TableInfo(
            id=self.id,
            game=self.setup.game,
            options=self._settings,
            seats=[SeatInfo(name=s.name, bot=s.level, away=s.away) for s in self.seats],
            owner=self.owner,
        )

    def sit(self, name: str) -> int:
        """Give a person an empty seat, or the seat that they are away from."""
        away = [i for i, seat in enumerate(self.seats) if seat.away]
        for index in sorted(away, key=lambda i: self.seats[i].name != name):
            known = (self.seats[index].name, self.seats[index].asked_name)
            if name.casefold() in (str(each).casefold() for each in known):
                self.seats[index].away = False
                return index
        for index, seat in enumerate(self.seats):
            if seat.name is None:
                seat.name, seat.asked_name = self._unique(name), name
                self._people.append(index)
                self._start_if_full()
                return index
        names = " or ".join(str(self.seats[index].name) for index in away)
        advice = f"To take a seat back, join as {names}" if away else "Use --watch to look on"
        raise Refusal(Problem.FULL, f"the table is full. {advice}")

    def leave(self, index: int) -> None:
        """Before the game this frees the seat; during it, the seat waits for its player."""
        if self.game is None:
            self.seats[index] = Seat()
            self._people.remove(index)
        else:
            self.seats[index].away = True

    def fill(self, index: int | None, level: str) -> None:
        if self.game is not None:
            raise Refusal(Problem.NOT_ALLOWED, "the game has already started")
        if index is None or index != self.owner:
            raise Refusal(Problem.NOT_ALLOWED, "only the table's owner can start the game")
        if level not in ai.LEVELS:
            raise Refusal(Problem.MALFORMED, f"a bot's level is one of {', '.join(ai.LEVELS)}")
        for seat in self.seats:
            if seat.name is None:
                self._seat_bot(seat, level)
        self._start_if_full()

    def owed(self, index: int | None) -> int | None:
        """The number of the decision that a seat owes, if it owes one."""
        if index is None or self.game is None or index not in self.game.waiting():
            return None
        return self.seats[index].decision

    def play(self, index: int | None, decision: int, move: core.Move) -> None:
        """Play a move. A repeat of the seat's last one does nothing."""
        if index is None:
            raise Refusal(Problem.NOT_ALLOWED, "a spectator can't move")
        seat = self.seats[index]
        if (decision, move) == (seat.decision - 1, seat.last_move):
            return
        if decision != seat.decision:
            reason = f"that move answers decision {decision}, but the next is {seat.decision}"
            raise Refusal(Problem.STALE, reason)
        if self.game is None or self.owed(index) is None:
            raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
        try:
            self.game.apply(index, move)
        except core.IllegalMove as error:
            raise Refusal(Problem.ILLEGAL, str(error)) from None
        seat.decision += 1
        seat.last_move = move

    def signal(self, index: int | None, signal: core.Move) -> None:
        if index is None or self.game is None:
            raise Refusal(Problem.NOT_ALLOWED, "only a player in a game can signal")
        try:
            self.game.signal(index, signal)
        except core.IllegalMove as error:
            raise Refusal(Problem.ILLEGAL, str(error)) from None

    def sample(self, index: int) -> str:
        """What a bot in this seat is given in place of the real game."""
        assert self.game is not None
        repeatable = self.setup.seed is not None and self.seats[index].bot is not None
        seed = self.seats[index].decision if repeatable else secrets.randbits(64)
        return self.game.copy(log=False).sample(index, seed).dump()

    def _seat_bot(self, seat: Seat, level: str) -> None:
        taken = {other.name for other in self.seats}
        seat.name = self._unique(next((n for n in _BOT_NAMES if n not in taken), _BOT_NAMES[0]))
        seat.level, seat.bot = level, ai.make_bot(level, seed=self._chance.bits())

    def _unique(self, name: str) -> str:
        taken = {seat.name for seat in self.seats}
        numbered = (f"{name[: LONGEST_NAME - 2]} {n}" for n in range(2, len(self.seats) + 2))
        return next(each for each in (name, *numbered) if each not in taken)

    def _start_if_full(self) -> None:
        if all(seat.name for seat in self.seats):
            setup = self.setup
            self.game = core.new_game(setup.game, setup.seats, setup.seed, **self._settings)
