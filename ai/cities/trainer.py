"""Underwater Cities for training."""

from ai.cities import value
from ai.cities.evaluator import EVALUATOR
from ai.cities.features.seat import VERSION
from ai.cities.policy.description import MOVE_FEATURES
from ai.cities.self_play import SelfPlay
from ai.estimator import Estimator
from ai.record import Record
from ai.training.trainer import Hyperparameters, final_chances
from core import Game
from core.cities.game import Cities
from core.cities.rules.point_sources import ROWS


class CitiesTrainer:
    hyperparameters = Hyperparameters(
        version=VERSION,
        features=436,
        units=(320, 64),
        points=10.0,
        sharpness=0.12,
        score_weight=0.01,
        edge_weight=0.002,
        weight_decay=0.1,
        lambda_=0.6,
        snapshots_per_turn=1.0,
        players=(2, 2, 1, 2, 3, 2, 2, 1, 2, 4),
        numbers=("credits", "kelp", "steelplast", "science", "points", "steps", "times", "most"),
        sources=len(ROWS),
        move_features=MOVE_FEATURES,
        policy_temperature=0.4,
    )

    def self_play(
        self, game: Game, networks: list[Estimator], seed: int, searched: float
    ) -> Record:
        assert isinstance(game, Cities)
        record = SelfPlay(game.state, EVALUATOR, networks, seed, searched).play()
        wins, scores = final_chances(game), value.final_scores(game.state)
        if game.players == 1:
            goal = record.snapshots[-1].open_rows[1].base
            record.finish([wins[0], 1 - wins[0]], [scores[0], goal])
        else:
            record.finish(wins, scores)
            record.merits = [score - sum(scores) / game.players for score in scores]
        return record


TRAINER = CitiesTrainer()
