"""A training run: generations of playing and fitting, with a checkpoint after each."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np
from pydantic import BaseModel

from ai import network
from ai.estimator import FORECAST, POLICY, VALUE, VALUE_OUTPUTS
from ai.margins import margin
from ai.network import Layers, Weights
from ai.training import experience
from ai.training.experience import Experience
from ai.training.fitting import Learner, Scaling, blank
from ai.training.games import Contest
from ai.training.policy_learner import PolicyLearner
from ai.training.td_learners import ForecastLearner, ValueLearner
from ai.training.trainer import Hyperparameters, trainer_for

_FIRST_SEED: Final = 10**9  # benchmarks use small seeds
_GAMES_IN_A_BATCH: Final = 40
# The share of the latest fit in the next network. The rest is the last network: each fit has noise
# of its own, and a running mean of them judges new games better than any one.
_LATEST_SHARE: Final = 0.35
_POLICY_UNITS: Final = (96, 64)
_FORECAST_UNITS: Final = (96, 48)
_LEARNERS: Final[dict[str, Callable[[Hyperparameters, Layers, Scaling, int], Learner]]] = {
    VALUE: ValueLearner,
    POLICY: PolicyLearner,
    FORECAST: ForecastLearner,
}


class Progress(BaseModel):
    """The last file of a checkpoint to be written. It names the others."""

    game: str
    generation: int = 0  # its network is the challenger
    champion: int = 0  # the generation whose network is the best so far
    games: int = 0


@dataclass(frozen=True)
class Settings:
    game: str
    packs: tuple[str, ...]
    games: int  # in a generation
    remembered: int  # how many generations' games are learned from
    passes: int  # over those, in a generation
    rate: float
    searched: float  # the share of the turns that get the full search
    fresh: bool = False  # whether a new run starts from nothing, and not from the shipped weights


@dataclass(frozen=True)
class Report:
    progress: Progress
    merit: float  # how far above par the challenger ended
    margin: float  # of the merit, for 95%
    score: float  # the mean, in games of two
    errors: dict[str, float]  # see `Learner.fit`


class Run:
    def __init__(self, folder: Path, settings: Settings) -> None:
        """Goes on from the folder's checkpoint, if it has one."""
        self._folder, self._settings = folder, settings
        self._hyperparameters = trainer_for(settings.game).hyperparameters
        self._learners: dict[str, Learner] = {}
        folder.mkdir(parents=True, exist_ok=True)
        if self._progress_file.exists():
            self.progress = Progress.model_validate_json(self._progress_file.read_bytes())
            if self.progress.game != settings.game:
                raise ValueError(f"{folder} holds a run of {self.progress.game}")
        else:
            self.progress = Progress(game=settings.game)
            version = self._hyperparameters.version
            game = settings.game
            self._store(0, untrained(game) if settings.fresh else network.shipped(game, version))

    @property
    def _progress_file(self) -> Path:
        return self._folder / "progress.json"

    def weights_file(self, generation: int) -> Path:
        return self._folder / f"network-{generation}.npz"

    def _games_file(self, generation: int) -> Path:
        return self._folder / f"games-{generation}.npz"

    def _store(self, generation: int, weights: Weights) -> None:
        with self.weights_file(generation).open("wb") as file:
            network.write(file, weights, self._hyperparameters.version)

    def _weights(self, generation: int) -> Weights:
        with self.weights_file(generation).open("rb") as file:
            return network.read(file, self._hyperparameters.version)

    def generations(self, workers: Executor) -> Iterator[Report]:
        """It never ends by itself. Stopping it loses at most the generation under way."""
        settings, progress = self._settings, self.progress
        kept = range(progress.generation - settings.remembered + 1, progress.generation)
        files = [self._games_file(generation) for generation in kept]
        memory = [experience.read(file) for file in files if file.exists()]
        while True:
            challenger, first = self._weights(progress.generation), _FIRST_SEED + progress.games
            champion = self._weights(progress.champion)
            contest = Contest(
                settings.game, settings.packs, challenger, champion, settings.searched
            )
            seeds = range(first, first + settings.games)
            batches = [
                seeds[i : i + _GAMES_IN_A_BATCH] for i in range(0, len(seeds), _GAMES_IN_A_BATCH)
            ]
            played = list(workers.map(contest.play, batches))
            new = experience.joined(batch.experience for batch in played)
            experience.write(self._games_file(progress.generation), new)
            memory = [*memory, new][-settings.remembered :]
            fitted, errors = self._fit(challenger, memory, first)
            self._store(progress.generation + 1, fitted)

            merits = [merit for batch in played for merit in batch.merits] or [0.0]
            self.progress = progress = Progress(
                game=settings.game,
                generation=progress.generation + 1,
                champion=progress.generation if sum(merits) > 0 else progress.champion,
                games=progress.games + settings.games,
            )
            self._check_point()
            yield Report(
                progress,
                statistics.fmean(merits),
                margin(merits) if len(merits) > 1 else 0.0,
                statistics.fmean([score for batch in played for score in batch.scores] or [0.0]),
                errors,
            )

    def _fit(
        self, last: Weights, memory: list[Experience], seed: int
    ) -> tuple[Weights, dict[str, float]]:
        """The next networks, and their errors."""
        # A new learner may have units that the last network lacks, so those two don't mix.
        share, ceilings = _LATEST_SHARE if self._learners else 1.0, last.ceilings
        if not self._learners:
            scaling = Scaling.of(memory[-1], ceilings)
            ceilings = scaling.ceilings
            for name, layers in last.networks.items():
                self._learners[name] = _LEARNERS[name](self._hyperparameters, layers, scaling, seed)
        networks, errors = {}, dict[str, float]()
        for name, learner in self._learners.items():
            for _ in range(self._settings.passes):
                errors |= learner.fit(memory, self._settings.rate)
            pairs = zip(last.networks[name], learner.layers(), strict=True)
            networks[name] = [old + share * (fit - old) for old, fit in pairs]
        return Weights(networks, ceilings), errors

    def _check_point(self) -> None:
        draft = self._progress_file.with_suffix(".new")
        draft.write_text(self.progress.model_dump_json(), "utf-8")
        draft.replace(self._progress_file)
        for generation in range(self.progress.generation - self._settings.remembered + 1):
            self._games_file(generation).unlink(missing_ok=True)


def untrained(game: str) -> Weights:
    """Networks that correct nothing, and like every move alike."""
    hyperparameters = trainer_for(game).hyperparameters
    width = hyperparameters.features
    networks = {
        VALUE: blank(width, hyperparameters.units, VALUE_OUTPUTS),
        POLICY: blank(width, _POLICY_UNITS, hyperparameters.move_features),
        FORECAST: blank(width, _FORECAST_UNITS, hyperparameters.sources),
    }
    networks[VALUE][2][0, 2] = np.log(hyperparameters.sharpness)
    return Weights(networks, np.ones(width, np.uint8))
