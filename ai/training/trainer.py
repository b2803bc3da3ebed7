"""All that training needs to know about a particular game."""

import importlib
from dataclasses import dataclass
from typing import Protocol

from ai.estimator import Estimator
from ai.record import Record
from core.game import Game


@dataclass(frozen=True)
class Hyperparameters:
    version: int  # of the features
    units: tuple[int, int]  # in the hidden layers; more fit better, and slow every search
    points: float  # the usual size of the network's corrections
    sharpness: float  # a first guess at how much a point raises the log-odds of winning
    score_weight: float  # of a squared point of error, against squared errors in the chances
    # Of a squared point by which strength departs from the score. With 0, the two are fitted apart.
    edge_weight: float
    weight_decay: float  # more guards against overfitting, and blunts the network
    lambda_: float  # of TD(λ), over one turn of every seat; more is less biased, and noisier
    snapshots_per_turn: float
    players: tuple[int, ...]  # games take these in turn
    numbers: tuple[str, ...]  # the fields of a pack that random variations change


class Trainer(Protocol):
    """`TRAINER` in the module `ai.<name>.trainer`."""

    hyperparameters: Hyperparameters

    def self_play(self, game: Game, estimators: list[Estimator], seed: int) -> Record:
        """Play a new game to its end, with a network for each seat."""


def trainer_for(game: str) -> Trainer:
    trainer: Trainer = importlib.import_module(f"ai.{game}.trainer").TRAINER
    return trainer


def final_chances(game: Game) -> list[float]:
    """Each seat's share of the win in a game that is over."""
    winners = game.winners()
    return [(seat in winners) / (len(winners) or 1) for seat in range(game.players)]
