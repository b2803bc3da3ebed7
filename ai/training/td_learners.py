"""Fits the value network and the forecast to the TD(λ) returns of played games."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Final

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from ai.estimator import VALUE_OUTPUTS
from ai.network import Layers, Matrix
from ai.training.experience import Experience, Tables
from ai.training.fitting import Learner, Scaling
from ai.training.trainer import Hyperparameters

_ROWS_IN_A_BATCH: Final = 1024
_ROWS_AT_ONCE: Final = 4096  # when only estimating
_HIDDEN: Final = 0.4  # the share of the rows that are shown without their hands
# A forecast never steers play, so it can afford the noise of looking further than the value does.
_FORECAST_LAMBDA: Final = 0.85
_FORECAST_RATE: Final = 3  # times the value network's

Indices = NDArray[np.int64]


def _in_parts(tables: Tables, estimate: Callable[[Indices], Any]) -> Matrix:
    """Every snapshot's estimate. The parts have one shape, so that it is compiled once."""
    count, _, seats = tables.bases.shape
    size = _ROWS_AT_ONCE // seats
    parts = [estimate(np.arange(start, start + size) % count) for start in range(0, count, size)]
    return np.concatenate(parts)[:count]


def _returns(
    estimates: Matrix, additions: Matrix, left: NDArray[np.int32], lambda_: float
) -> Matrix:
    """By snapshot: its additions, and a blend of the next snapshot's estimate and return."""
    returns, order = additions.copy(), np.argsort(left, kind="stable")
    for snapshots in np.split(order, np.cumsum(np.bincount(left))[:-1])[1:]:
        returns[snapshots] += (1 - lambda_) * estimates[snapshots + 1] + lambda_ * returns[
            snapshots + 1
        ]
    return returns


class _TemporalDifferenceLearner(Learner):
    def _fit(self, every_size: list[Tables], targets: list[Matrix], rate: float) -> Matrix:
        batches = []
        for index, tables in enumerate(every_size):
            count, _, seats = tables.bases.shape
            size = _ROWS_IN_A_BATCH // seats
            order = np.resize(self._random.permutation(count), (max(1, count // size), size))
            batches += [(index, snapshots) for snapshots in order]

        def shuffled() -> Iterator[tuple[Any, ...]]:
            for place in self._random.permutation(len(batches)):
                index, snapshots = batches[place]
                tables, seats = every_size[index], every_size[index].bases.shape[2]
                hidden = (self._random.random((len(snapshots), seats)) < _HIDDEN).astype(int)
                rows = (snapshots[:, None], hidden, np.arange(seats))
                yield tables.vectors[rows], tables.bases[rows], targets[index][snapshots]

        errors: Matrix = np.sqrt(self._descend(shuffled(), len(batches), rate))
        return errors


class ValueLearner(_TemporalDifferenceLearner):
    def __init__(
        self, hyperparameters: Hyperparameters, layers: Layers, scaling: Scaling, seed: int
    ) -> None:
        self._hyperparameters = hyperparameters
        self._sizes = np.array([hyperparameters.points, hyperparameters.points, 1], np.float32)
        # Where scores are noisy, strength must not be built on them. The second output is then
        # fitted as the whole correction of the strength.
        units = np.diag(self._sizes)
        units[0, 1] = 0 if hyperparameters.edge_weight else -hyperparameters.points
        assert len(units) == VALUE_OUTPUTS
        super().__init__(layers, scaling, units, hyperparameters.weight_decay, seed)
        self._compiled_estimates = jax.jit(self._estimates)

    def _estimates(self, weights: Any, vectors: Any, bases: Any) -> tuple[Any, Any, Any]:
        """Chances, scores and edges by table and seat, as `ai.estimator` works them out."""
        outputs = self._outputs(weights, vectors) * self._sizes
        scores, edges = bases + outputs[..., 0], outputs[..., 1]
        sharpness = jnp.exp(jnp.minimum(outputs[..., 2].mean(axis=1, keepdims=True), 3.0))
        # The loss on winning chances sends no gradient into the score's output.
        plain = jax.lax.stop_gradient(scores) if self._hyperparameters.edge_weight else bases
        return jax.nn.softmax(sharpness * (plain + edges)), scores, edges

    def _loss(self, weights: Any, *batch: Any) -> tuple[Any, Any]:
        vectors, bases, targets = batch
        chances, scores, edges = self._estimates(weights, vectors, bases)
        errors = jnp.stack(
            [jnp.mean((chances - targets[:, 0]) ** 2), jnp.mean((scores - targets[:, 1]) ** 2)]
        )
        loss = errors[0] + self._hyperparameters.score_weight * errors[1]
        return loss + self._hyperparameters.edge_weight * jnp.mean(edges**2), errors

    def targets(self, tables: Tables) -> Matrix:
        """By snapshot, the chances and the scores that it should have been given."""

        def estimate(part: Indices) -> Any:
            vectors, bases = tables.vectors[part, 0], tables.bases[part, 0]
            return np.stack(self._compiled_estimates(self._weights, vectors, bases)[:2], axis=1)

        in_a_round = tables.bases.shape[2] * self._hyperparameters.snapshots_per_turn
        lambda_ = self._hyperparameters.lambda_ ** (1 / in_a_round)
        return _returns(_in_parts(tables, estimate), tables.additions, tables.left, lambda_)

    def fit(self, memory: list[Experience], rate: float) -> dict[str, float]:
        every_size = [tables for games in memory for tables in games.tables.values()]
        chances, points = self._fit(every_size, [self.targets(each) for each in every_size], rate)
        return {"chances": float(chances), "points": float(points)}


class ForecastLearner(_TemporalDifferenceLearner):
    def __init__(
        self, hyperparameters: Hyperparameters, layers: Layers, scaling: Scaling, seed: int
    ) -> None:
        self._hyperparameters = hyperparameters
        units = hyperparameters.points * np.eye(hyperparameters.sources, dtype=np.float32)
        super().__init__(layers, scaling, units, hyperparameters.weight_decay, seed)
        self._compiled_corrections = jax.jit(self._corrections)

    def _corrections(self, weights: Any, vectors: Any) -> Any:
        return self._outputs(weights, vectors) * self._hyperparameters.points

    def _loss(self, weights: Any, *batch: Any) -> tuple[Any, Any]:
        vectors, _, targets = batch
        error = jnp.mean((self._corrections(weights, vectors) - targets) ** 2)
        return error, error

    def targets(self, tables: Tables) -> Matrix:
        """By snapshot, seat and source: the correction that it should have been given."""
        counted, final = tables.sources[:, 0], tables.sources[:, 1]
        corrections = _in_parts(
            tables, lambda part: self._compiled_corrections(self._weights, tables.vectors[part, 0])
        )
        additions = np.where(tables.left[:, None, None] == 0, final, 0)
        in_a_round = tables.bases.shape[2] * self._hyperparameters.snapshots_per_turn
        lambda_ = _FORECAST_LAMBDA ** (1 / in_a_round)
        return _returns(counted + corrections, additions, tables.left, lambda_) - counted

    def fit(self, memory: list[Experience], rate: float) -> dict[str, float]:
        """It is small, so the newest games are enough for it."""
        every_size = list(memory[-1].tables.values())
        targets = [self.targets(tables) for tables in every_size]
        return {"forecast": float(self._fit(every_size, targets, _FORECAST_RATE * rate))}
