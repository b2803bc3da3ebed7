"""All that the search needs to know about a particular game."""

from __future__ import annotations

import importlib
from collections.abc import Hashable, Sequence
from typing import Protocol

from core.game import Game, Move


class Position(Protocol):
    """A stretch of a game that can judge itself. It ends early, where `values` can take over.

    The first six members are those of `Game`.
    """

    @property
    def barriers(self) -> int: ...
    def waiting(self) -> list[int]: ...
    def choices(self, seat: int) -> Sequence[Move]: ...
    def apply(self, seat: int, move: Move) -> None: ...
    def copy(self) -> Position: ...
    def sample(self, seat: int, seed: int) -> Position: ...

    def key(self) -> Hashable:
        """Equal for positions that look alike to whoever is to decide, however they came about."""

    def priors(self, seat: int) -> list[float]:
        """A quick guess at each choice's merit, as weights. One of weight 0 is never tried."""

    def values(self) -> list[float]:
        """How well each seat stands. It may play on to a quiet position."""

    def rollout(self) -> float:
        """The value for the frame's own seat, by playing on past the frame's end."""


class Evaluator(Protocol):
    """A game's judgement: `EVALUATOR` in the package `ai.<name>`."""

    value_noise: float  # how far off the difference between two moves' values usually is
    has_rollouts: bool  # whether `foresee` knows more than `values`

    def position(self, game: Game, seat: int, naive: bool = False) -> Position:
        """A copy of the game for the seat to search in. A naive one may judge as beginners do."""

    def time_share(self, game: Game, seat: int) -> float:
        """The part of the turn's remaining time that the seat's decision deserves."""

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """The choices that mean something by themselves, and so can be compared for a person."""

    def format_value(self, value: float) -> str:
        """A difference between two values, in words."""


def evaluator_for(game: Game) -> Evaluator:
    evaluator: Evaluator = importlib.import_module(f"ai.{game.name}").EVALUATOR
    return evaluator
