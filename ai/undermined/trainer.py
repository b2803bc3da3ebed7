"""Undermined for training."""

from ai.estimator import Estimator
from ai.record import Record
from ai.training.trainer import Hyperparameters, final_chances
from ai.undermined import self_play
from ai.undermined.features.seat import VERSION
from core import Game
from core.undermined.game import Undermined


class UnderminedTrainer:
    hyperparameters = Hyperparameters(
        version=VERSION,
        units=(192, 48),
        points=1.0,
        sharpness=0.35,
        score_weight=0.0002,
        edge_weight=0.0,
        weight_decay=1.0,
        lambda_=0.6,
        snapshots_per_turn=1.75,
        players=(4, 2, 4, 3, 2, 4, 2, 4, 5, 3, 4, 2, 4, 2, 6),
        numbers=("price", "bonus", "uses", "amount", "dollars", "value", "hardness", "copies"),
    )

    def self_play(self, game: Game, estimators: list[Estimator], seed: int) -> Record:
        assert isinstance(game, Undermined)
        record, wins = self_play.play(game.state, estimators, seed), final_chances(game)
        record.finish(wins, [float(score) for score in game.scores()])
        par = 1 / game.players
        record.merits = [win - luck - par for win, luck in zip(wins, record.luck, strict=True)]
        return record


TRAINER = UnderminedTrainer()
