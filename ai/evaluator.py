"""All that the search needs to know about a particular game."""

from __future__ import annotations

import importlib
from collections.abc import Hashable, Sequence
from typing import Protocol

from core.game import Game, Move


class Position(Protocol):
    """A search position that can estimate each seat's value.

    It ends before the game does, at a point where `values` is reliable. The first six members are
    those of `Game`.
    """

    @property
    def barriers(self) -> int: ...
    def waiting(self) -> list[int]: ...
    def choices(self, seat: int) -> Sequence[Move]: ...
    def apply(self, seat: int, move: Move) -> None: ...
    def copy(self) -> Position: ...
    def sample(self, seat: int, seed: int) -> Position: ...

    def key(self) -> Hashable:
        """The transposition key: equal for positions that look alike to the seat that decides."""

    def priors(self, seat: int) -> list[float]:
        """A weight for each of the seat's choices. A move of weight 0 is never tried."""

    def values(self) -> list[float]:
        """Each seat's value. To find it, the position may first play itself on to its end."""

    def rollout(self) -> float:
        """The searching seat's value, found by playing on through later turns."""


class Evaluator(Protocol):
    """A game's side of the search: `EVALUATOR` in the package `ai.<name>`."""

    value_noise: float  # the usual error in the difference between two moves' values
    has_rollouts: bool  # whether `rollout` knows more than `values`

    def position(self, game: Game, seat: int, naive: bool = False) -> Position:
        """A copy of the game for the seat to search in.

        A naive one may evaluate as beginners do.
        """

    def time_share(self, game: Game, seat: int) -> float:
        """The part of the turn's remaining time that the seat's decision deserves."""

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """The choices that mean something by themselves, and so can be compared for a person."""

    def format_value(self, value: float) -> str:
        """A difference between two values, in words."""


def evaluator_for(game: Game) -> Evaluator:
    evaluator: Evaluator = importlib.import_module(f"ai.{game.name}").EVALUATOR
    return evaluator
