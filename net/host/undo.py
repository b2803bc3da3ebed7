"""The positions that a seat can go back to."""

import core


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

    def top(self) -> core.Game:
        return self._games[-1]

    def pop(self) -> None:
        self._games.pop()

    def clear(self) -> None:
        self._games = []
