"""All that the search needs to know about a particular game."""

from __future__ import annotations

import importlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ai.estimator import Row
from core.game import Game, Move


@dataclass(frozen=True)
class Aim:
    """A medal of a solo challenge, which takes the place of the game's own goal."""

    medal: str
    points: int
    have: tuple[tuple[str, int], ...] = ()  # at least so many of each of `GameInfo.counts`


@dataclass(frozen=True)
class Mindset:
    """How a bot departs from the best judgement that it is capable of."""

    foresight: float = 1.0  # the share of the network's corrections that it makes
    attention: float = 1.0  # the share of the optional cards that it thinks of in a turn
    style: str = ""  # one of the game's styles of play
    fondness: float = 1.0  # by what factor it overdoes that style, where it is a way to win
    has_manners: bool = True  # without them, it judges moves by their worth alone, as for a person
    aim: Aim | None = None


class Position(Protocol):
    """A search position that can estimate each seat's value.

    It ends before the game does, at a point where `values` is reliable. The methods up to
    `sample` are those of `Game`.
    """

    # Whether `values` plays on by the highest priors, so that the likeliest move changes nothing.
    finishes_by_priors: bool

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

    def policy_row(self) -> Row:
        """The row that the policy was asked about, for the searching seat."""

    def move_features(self, move: Move) -> list[tuple[int, float]]:
        """What the policy knows of one of that seat's moves: each feature's place and amount."""

    def values(self) -> list[float]:
        """Each seat's value. To find it, the position may first play itself on to its end."""

    def rollout(self, horizon: float) -> float:
        """The searching seat's value, found by playing on through later turns.

        It goes about `horizon` times as far as the shortest rollout.
        """


class Evaluator(Protocol):
    """A game's side of the search: `EVALUATOR` in the module `ai.<name>.evaluator`."""

    value_noise: float  # the usual error in the difference between two moves' values
    tree_error: float  # by how much rollouts usually correct that difference
    rollout_noise: float  # the usual difference between two of the shortest rollouts in one sample
    rollout_cost: int  # how many simulations of a budget the shortest rollout uses up
    longest_horizon: float  # see `Position.rollout`
    tree_share: float  # the tree's share of a decision's budget, if rollouts follow
    patience: float  # the share of a level's time that a turn of this game deserves
    plans: tuple[str, ...]  # the styles that a weak bot may fall for

    def position(self, game: Game, seat: int, mindset: Mindset = ...) -> Position:
        """A copy of the game for the seat to search in."""

    def time_share(self, game: Game, seat: int) -> float:
        """The part of the turn's remaining time that the seat's decision deserves."""

    def is_bargaining(self, game: Game) -> bool:
        """Whether a price or a deal is at stake. It gets no rollouts, and no handicap's noise."""


def evaluator_for(game: Game) -> Evaluator:
    evaluator: Evaluator = importlib.import_module(f"ai.{game.name}.evaluator").EVALUATOR
    return evaluator
