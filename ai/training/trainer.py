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
    features: int  # how many a row has
    units: tuple[
        int, int
    ]  # in the value network's hidden layers; more fit better, and slow every search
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
    sources: int  # of points, which the forecast tells apart
    move_features: int  # which the policy weighs
    policy_temperature: float  # a move that is found so much worse gets a logit that is 1 lower


class Trainer(Protocol):
    """`TRAINER` in the module `ai.<name>.trainer`."""

    hyperparameters: Hyperparameters

    def self_play(
        self, game: Game, networks: list[Estimator], seed: int, searched: float
    ) -> Record:
        """Play a new game to its end, with networks for each seat.

        `searched` is the share of the turns that get the bots' full search.
        """


def trainer_for(game: str) -> Trainer:
    trainer: Trainer = importlib.import_module(f"ai.{game}.trainer").TRAINER
    return trainer


def final_chances(game: Game) -> list[float]:
    """Each seat's share of the win in a game that is over."""
    winners = game.winners()
    return [(seat in winners) / (len(winners) or 1) for seat in range(game.players)]
