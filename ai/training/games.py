"""A batch of games between the newest network and the best one so far, as one worker plays it."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Final, NamedTuple

from ai.estimator import Estimator
from ai.network import Weights
from ai.training import experience
from ai.training.trainer import trainer_for
from ai.training.variations import variation
from core import catalog

_VARIED: Final = 0.2  # the share of the batches that are played on a random variation
_WITH_AN_OPTION: Final = 0.3  # the chance of each option being given any of its values


class Played(NamedTuple):
    experience: experience.Experience
    merits: list[float]  # by game: how far above par the challenger's seats ended
    scores: list[float]  # by game of two: the mean


@dataclass(frozen=True)
class Contest:
    """The same games teach the next network, and show whether the challenger is the better one."""

    game: str
    packs: tuple[str, ...]
    challenger: Weights
    champion: Weights
    searched: float  # the share of the turns that get the full search

    def play(self, seeds: range) -> Played:
        trainer, info = trainer_for(self.game), catalog.game_info(self.game)
        hyperparameters, random = trainer.hyperparameters, Random(seeds.start)
        networks = [Estimator(self.challenger), Estimator(self.champion)]
        pack = random.choice(self.packs)
        if random.random() < _VARIED:
            pack = variation(self.game, pack, hyperparameters.numbers, random)
        parts, merits, scores = [], [], []
        for seed in seeds:
            players = hyperparameters.players[seed % len(hyperparameters.players)]
            options = {
                option.name: random.choice(option.values)
                for option in info.options(players)
                if random.random() < _WITH_AN_OPTION and not option.problem_with(pack)
            }
            game, first = info.deal(players, seed, options, pack), random.randrange(2)
            sides = [(first + seat) % 2 for seat in range(players)]
            record = trainer.self_play(
                game, [networks[side] for side in sides], ~seed, self.searched
            )
            parts.append(experience.of_game(record))
            if players > 1:
                merits.append(sum(record.merits[s] for s in range(players) if not sides[s]))
            if players == 2:
                scores.append(sum(game.scores()) / 2)
        return Played(experience.joined(parts), merits, scores)
