"""All that the search needs to know about a particular game."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from core.game import Game, Move

if TYPE_CHECKING:  # they need numpy, which the host and the screens do without
    from ai.estimator import Estimator
    from ai.record import Record


@dataclass(frozen=True)
class Habits:
    """How a bot departs from the best judgement that it is capable of."""

    foresight: float = 1.0  # the share of the network's corrections that it makes
    attention: float = 1.0  # the share of the optional cards that it thinks of in a turn
    style: str = ""  # one of the game's styles of play
    fondness: float = 1.0  # by what factor it overdoes that style, where it is a way to win


@dataclass(frozen=True)
class Curriculum:
    """How a game's network is trained."""

    version: int  # of the features
    units: tuple[int, int]
    points: float  # the usual size of the network's corrections
    sharpness: float  # a first guess at how much a point raises the log-odds of winning
    score_weight: float  # of a squared point of error, against squared errors in the chances
    # Of a squared point by which strength departs from the score. With 0, the two are fitted apart.
    edge_weight: float
    decay: float  # how strongly the weights are pulled towards 0
    carry: float  # λ of TD(λ), over one turn of every seat
    moments_per_turn: float
    players: tuple[int, ...]  # games take these in turn
    numbers: tuple[str, ...]  # the fields of a pack that random variations change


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
    """A game's side of the search: `EVALUATOR` in the module `ai.<name>.evaluator`."""

    value_noise: float  # the usual error in the difference between two moves' values
    rollout_noise: float  # the same between two rollouts in one sample
    rollout_cost: int  # how many simulations of a budget one rollout uses up
    tree_share: float  # the tree's share of a decision's budget, if rollouts follow
    patience: float  # the share of a level's time that a turn of this game deserves
    plans: tuple[str, ...]  # the styles that a weak bot may fall for
    curriculum: Curriculum

    def position(self, game: Game, seat: int, habits: Habits = ...) -> Position:
        """A copy of the game for the seat to search in."""

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        """What turns the seat's values at this decision into its log-odds of winning."""

    def chances(self, game: Game) -> list[float]:
        """Each seat's chance of winning, by the network alone. It sees every hand."""

    def reshuffled(self, game: Game, seed: int) -> Game:
        """A copy that differs only in what nobody has seen yet: the decks, and dice to come."""

    def self_play(self, game: Game, estimators: list[Estimator], seed: int) -> Record:
        """Play a new game to its end, with a network for each seat."""

    def time_share(self, game: Game, seat: int) -> float:
        """The part of the turn's remaining time that the seat's decision deserves."""

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """The choices that mean something by themselves, and so can be compared for a person."""

    def format_value(self, value: float) -> str:
        """A difference between two values, in words."""


def evaluator_for(game: Game) -> Evaluator:
    return evaluator_named(game.name)


def evaluator_named(game: str) -> Evaluator:
    evaluator: Evaluator = importlib.import_module(f"ai.{game}.evaluator").EVALUATOR
    return evaluator


def final_chances(game: Game) -> list[float]:
    """Each seat's share of the win in a game that is over."""
    winners = game.winners()
    return [(seat in winners) / (len(winners) or 1) for seat in range(game.players)]
