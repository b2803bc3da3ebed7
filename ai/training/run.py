"""A training run: generations of playing and fitting, with a checkpoint after each."""

from __future__ import annotations

import statistics
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from pydantic import BaseModel

from ai import network
from ai.estimator import Estimator
from ai.margins import margin
from ai.network import Matrix, Network
from ai.training import experience, learner
from ai.training.games import Contest
from ai.training.trainer import trainer_for
from core import catalog

_FIRST_SEED: Final = 10**9  # benchmarks use small seeds
_GAMES_IN_A_BATCH: Final = 40
# The share of the latest fit in the next network. The rest is the last network: each fit has noise
# of its own, and a running mean of them judges new games better than any one.
_LATEST_SHARE: Final = 0.35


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
    fresh: bool = False  # whether a new run starts from nothing, and not from the shipped weights


@dataclass(frozen=True)
class Report:
    progress: Progress
    merit: float  # how far above par the challenger ended
    margin: float  # of the merit, for 95%
    score: float  # the mean, in games of two
    errors: tuple[float, float]  # in chances, and in points


class Run:
    def __init__(self, folder: Path, settings: Settings) -> None:
        """Goes on from the folder's checkpoint, if it has one."""
        self._folder, self._settings = folder, settings
        self._hyperparameters = trainer_for(settings.game).hyperparameters
        folder.mkdir(parents=True, exist_ok=True)
        if self._progress_file.exists():
            self.progress = Progress.model_validate_json(self._progress_file.read_bytes())
            if self.progress.game != settings.game:
                raise ValueError(f"{folder} holds a run of {self.progress.game}")
        else:
            self.progress = Progress(game=settings.game)
            self._store(0, self._first_layers())

    @property
    def _progress_file(self) -> Path:
        return self._folder / "progress.json"

    def weights_file(self, generation: int) -> Path:
        return self._folder / f"network-{generation}.npz"

    def _games_file(self, generation: int) -> Path:
        return self._folder / f"games-{generation}.npz"

    def _store(self, generation: int, layers: list[Matrix]) -> None:
        with self.weights_file(generation).open("wb") as file:
            network.write(file, layers, self._hyperparameters.version)

    def _layers(self, generation: int) -> list[Matrix]:
        with self.weights_file(generation).open("rb") as file:
            return network.read(file, self._hyperparameters.version)

    def _first_layers(self) -> list[Matrix]:
        game = self._settings.game
        if not self._settings.fresh:
            return network.shipped(game, self._hyperparameters.version)
        probe = Estimator(_Silent())
        record = trainer_for(game).self_play(catalog.new_game(game, 2, 0), [probe] * 2, 0)
        return learner.untrained(
            self._hyperparameters, len(record.snapshots[0].open_rows[0].vector)
        )

    def generations(self, workers: Executor) -> Iterator[Report]:
        """It never ends by itself. Stopping it loses at most the generation under way."""
        settings, progress = self._settings, self.progress
        kept = range(progress.generation - settings.remembered + 1, progress.generation)
        files = [self._games_file(generation) for generation in kept]
        memory = [experience.read(file) for file in files if file.exists()]
        student = None
        while True:
            challenger, first = self._layers(progress.generation), _FIRST_SEED + progress.games
            contest = Contest(
                settings.game, settings.packs, challenger, self._layers(progress.champion)
            )
            seeds = range(first, first + settings.games)
            batches = [
                seeds[i : i + _GAMES_IN_A_BATCH] for i in range(0, len(seeds), _GAMES_IN_A_BATCH)
            ]
            played = list(workers.map(contest.play, batches))
            new = experience.joined(batch.experience for batch in played)
            experience.write(self._games_file(progress.generation), new)
            memory = [*memory, new][-settings.remembered :]

            # A new learner may have units that the last network lacks, so those two don't mix.
            share, scaling = _LATEST_SHARE if student else 1.0, learner.Scaling.of(new)
            student = student or learner.Learner(self._hyperparameters, challenger, scaling, first)
            tables = [each for games in memory for each in games.values()]
            errors = [student.fit(tables, settings.rate) for _ in range(settings.passes)]
            pairs = zip(challenger, student.layers(), strict=True)
            self._store(progress.generation + 1, [old + share * (fit - old) for old, fit in pairs])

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
                errors[-1],
            )

    def _check_point(self) -> None:
        draft = self._progress_file.with_suffix(".new")
        draft.write_text(self.progress.model_dump_json(), "utf-8")
        draft.replace(self._progress_file)
        for generation in range(self.progress.generation - self._settings.remembered + 1):
            self._games_file(generation).unlink(missing_ok=True)


class _Silent(Network):
    """It corrects nothing in rows of any width, which is how that width is found."""

    def __init__(self) -> None:
        pass

    def __call__(self, vectors: list[bytes]) -> list[list[float]]:
        return [[0.0] * network.OUTPUTS for _ in vectors]
