"""Undermined for training."""

from ai.estimator import Estimator
from ai.record import Record
from ai.training.trainer import Hyperparameters, final_chances
from ai.undermined.evaluator import EVALUATOR
from ai.undermined.features.seat import VERSION
from ai.undermined.policy import MOVE_FEATURES
from ai.undermined.self_play import SelfPlay
from core import Game
from core.undermined.game import Undermined
from core.undermined.rules.point_sources import ROWS


class UnderminedTrainer:
    hyperparameters = Hyperparameters(
        version=VERSION,
        features=192,
        units=(224, 64),
        points=1.0,
        sharpness=0.35,
        score_weight=0.0002,
        edge_weight=0.0,
        weight_decay=1.0,
        lambda_=0.6,
        snapshots_per_turn=1.75,
        players=(4, 2, 4, 3, 2, 4, 2, 4, 5, 3, 4, 2, 4, 2, 6),
        numbers=("price", "bonus", "uses", "amount", "dollars", "value", "hardness", "copies"),
        sources=len(ROWS),
        move_features=MOVE_FEATURES,
        policy_temperature=0.004,
    )

    def self_play(
        self, game: Game, networks: list[Estimator], seed: int, searched: float
    ) -> Record:
        assert isinstance(game, Undermined)
        playout = SelfPlay(game.state, EVALUATOR, networks, seed, searched)
        while not game.state.over:
            playout.turn()
        record, wins = playout.record, final_chances(game)
        record.sources = playout.sources()
        record.finish(wins, [float(score) for score in game.scores()])
        par = 1 / game.players
        record.merits = [win - luck - par for win, luck in zip(wins, record.luck, strict=True)]
        return record


TRAINER = UnderminedTrainer()
