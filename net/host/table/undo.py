"""The positions that a seat can go back to."""

from typing import Final, NamedTuple

import core

_TURNS_KEPT: Final = 10


class UndoStack:
    """It holds one seat's latest moves, as far back as they have revealed nothing.

    It also holds the time that each step has taken, so that going back and forth wins none.
    """

    def __init__(self) -> None:
        self._seat: int | None = None
        self._games: list[core.Game] = []  # before each of those moves
        self._step = 0  # moves made, less those undone
        self._seconds: dict[int, float] = {}  # by step

    def can_undo(self, seat: int | None) -> bool:
        return seat == self._seat and bool(self._games)

    def push(self, seat: int, before: core.Game, seconds_used: float) -> None:
        """Add a move that can be taken back. The moves of any other seat then stand."""
        if seat != self._seat:
            self.clear()
            self._seat = seat
        self._games.append(before)
        self._seconds[self._step] = seconds_used
        self._step += 1

    def reaches(self, game: core.Game) -> bool:
        return any(each is game for each in self._games)

    def top(self) -> core.Game:
        return self._games[-1]

    def pop(self, seconds_used: float) -> None:
        self._games.pop()
        self._seconds[self._step] = seconds_used
        self._step -= 1

    @property
    def seconds_used(self) -> float:
        """The time that the present step has taken on earlier visits."""
        return self._seconds.get(self._step, 0.0)

    def drop_positions(self) -> None:
        """The moves so far stand, while the seat goes on deciding."""
        self._games = []

    def clear(self) -> None:
        self._games, self._step, self._seconds = [], 0, {}


class TurnStart(NamedTuple):
    game: core.Game
    moves: int  # how many the save held then


class TurnStarts:
    """The starts of the latest turns of a person who is alone with bots."""

    def __init__(self) -> None:
        self._starts: list[TurnStart] = []

    def latest(self) -> TurnStart | None:
        return self._starts[-1] if self._starts else None

    def has(self, turn: int) -> bool:
        return bool(self._starts) and self._starts[-1].game.turn == turn

    def add(self, start: TurnStart) -> None:
        self._starts = [*self._starts[1 - _TURNS_KEPT :], start]

    def forget(self, game: core.Game) -> None:
        """Play is back at this position, so there is nothing to take back to it."""
        self._starts = [start for start in self._starts if start.game is not game]
