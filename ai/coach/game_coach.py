"""All that hints and reviews need to know about a particular game."""

import importlib
from collections.abc import Callable, Sequence
from typing import Protocol

from core.game import Game, Move


class GameCoach(Protocol):
    """`COACH` in the module `ai.<name>.coach`."""

    scale: float  # what the search's values are multiplied by, to be shown
    unit: str  # the sign that follows such a figure

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """The choices that mean something by themselves, and so can be compared for a person.

        None of them breaks a promise.
        """

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        """What turns the seat's values at this decision into its log-odds of winning."""

    def chances(self, game: Game) -> list[float]:
        """Each seat's chance of winning, by the network alone. It sees every hand."""

    def forecast(self, game: Game) -> list[dict[str, float]]:
        """Each seat's final points, by the sources of `Game.point_sources`. It sees every hand."""

    def outcome(self, game: Game, seat: int, plan: Sequence[Move]) -> Game:
        """Where the search's line ends. It is only to be looked at, and can't be played on."""

    def outlook(self, start: Game, outcome: Game, seat: int) -> dict[str, float]:
        """The seat's value there by source, from what it knew at the start.

        A source without a name stands for whatever has changed.
        """

    def future(self, outcome: Game, seat: int, seed: int) -> list[Game]:
        """One way in which the game might go on, as `Game.plan` takes it."""

    def standing(self, start: Game, outcome: Game, seat: int) -> str:
        """Where that outcome leaves the seat, as a marked sentence. It may be empty."""

    def reshuffled(self, game: Game, seed: int) -> Game:
        """A copy that differs only in what nobody has seen yet: the decks, and dice to come."""

    def format_value(self, value: float) -> str:
        """A difference between two of the search's values, in words."""


def coach_for(game: Game) -> GameCoach:
    coach: GameCoach = importlib.import_module(f"ai.{game.name}.coach").COACH
    return coach
