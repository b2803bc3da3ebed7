"""All that the search needs to know about a particular game."""

import importlib
from collections.abc import Sequence
from typing import Protocol

from core import Game, Move


class Evaluator(Protocol):
    """A game's judgement: `EVALUATOR` in the package `ai.<name>`."""

    def frame(self, game: Game, seat: int) -> Game:
        """A copy of the game to search in. It may end early, where `values` can take over."""

    def values(self, game: Game) -> list[float]:
        """How well each seat stands in a frame, from 0 to 1. It may play on to a quiet position."""

    def priors(self, game: Game, seat: int, moves: Sequence[Move]) -> list[float]:
        """A quick guess at each move's merit, as weights. A move of weight 0 is never tried."""

    def share(self, game: Game, seat: int) -> float:
        """The part of the turn's remaining time that the seat's decision deserves."""


def evaluator_for(game: Game) -> Evaluator:
    evaluator: Evaluator = importlib.import_module(f"ai.{game.name}").EVALUATOR
    return evaluator
