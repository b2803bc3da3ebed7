"""All that hints and reviews need to know about a particular game."""

import importlib
from collections.abc import Callable, Sequence
from typing import Protocol

from core.game import Game, Move


class GameCoach(Protocol):
    """`COACH` in the module `ai.<name>.coach`."""

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """The choices that mean something by themselves, and so can be compared for a person."""

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        """What turns the seat's values at this decision into its log-odds of winning."""

    def chances(self, game: Game) -> list[float]:
        """Each seat's chance of winning, by the network alone. It sees every hand."""

    def forecast(self, game: Game) -> list[dict[str, float]]:
        """Each seat's final points, by the sources of `Game.point_sources`. It sees every hand."""

    def reshuffled(self, game: Game, seed: int) -> Game:
        """A copy that differs only in what nobody has seen yet: the decks, and dice to come."""

    def format_value(self, value: float) -> str:
        """A difference between two of the search's values, in words."""


def coach_for(game: Game) -> GameCoach:
    coach: GameCoach = importlib.import_module(f"ai.{game.name}.coach").COACH
    return coach
