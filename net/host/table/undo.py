"""The positions that a seat can go back to."""

from typing import Final, NamedTuple

import core

_TURNS_KEPT: Final = 10


class UndoStack:
    """It holds one seat's latest moves, as far back as they have revealed nothing."""

    def __init__(self) -> None:
        self._seat: int | None = None
        self._games: list[core.Game] = []  # before each of those moves

    def can_undo(self, seat: int | None) -> bool:
        return seat == self._seat and bool(self._games)

    def push(self, seat: int, before: core.Game) -> None:
        """Add a move that can be taken back. The moves of any other seat then stand."""
        if seat != self._seat:
            self._seat, self._games = seat, []
        self._games.append(before)

    def reaches(self, game: core.Game) -> bool:
        return any(each is game for each in self._games)

    def top(self) -> core.Game:
        return self._games[-1]

    def pop(self) -> None:
        self._games.pop()

    def clear(self) -> None:
        self._games = []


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
