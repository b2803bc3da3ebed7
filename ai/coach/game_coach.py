"""All that hints and reviews need to know about a particular game."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ai.evaluator import Aim
from core.game import Game, Move
from core.packs.challenges import Challenge
from core.views import Worded


class Line(NamedTuple):
    moves: list[Move]  # a move, and the rest of its turn
    outcome: Game
    value: float


class Miss(NamedTuple):
    """A seat's line against the best. The figures are in the unit that the coach shows."""

    start: Game
    seat: int
    worse: Line
    better: Line
    gains: dict[str, float]  # of the better one, by the topics of `Game.contrast`
    costs: dict[Move, float]  # of every move, against the best


class Lapse(Worded):
    """What a habit has cost, where the game's own counting shows that."""

    theme: str
    step: int  # of the last turn that could have mended it
    round: int
    cost: float  # in the unit that the coach shows
    text: str


class GameCoach(Protocol):
    """`COACH` in the module `ai.<name>.coach`."""

    scale: float  # what the search's values are multiplied by, to be shown
    unit: str  # the sign that follows such a figure
    habits: Mapping[
        str, str
    ]  # the themes of errors that can become one, each with a line of advice

    def aims(self, game: Game, challenge: Challenge) -> list[Aim]:
        """The challenge's medals, from bronze up, if it is a solo one."""

    def towards(self, aim: Aim | None) -> "GameCoach":
        """A coach for whom winning means that medal."""

    def theme(self, miss: Miss) -> tuple[str, str]:
        """What sort of error it is: a habit, or else the kind of choice.

        With it comes a key to what was missed, if that can be missed again.
        """

    def follow_ups(self, game: Game, seat: int, plan: Sequence[Move]) -> list[str]:
        """The marked titles of a plan's later moves, where a reason would be unclear without."""

    def lapses(self, steps: Sequence[Game], seat: int) -> list[Lapse]:
        """Of a finished game, given the start of each turn and the end."""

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


def coach_of(name: str) -> GameCoach:
    coach: GameCoach = importlib.import_module(f"ai.{name}.coach").COACH
    return coach


def coach_for(game: Game, aim: Aim | None = None) -> GameCoach:
    return coach_of(game.name).towards(aim)
