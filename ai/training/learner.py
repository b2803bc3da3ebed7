"""Fits a network to the TD(λ) returns of played games, with JAX."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ai.network import OUTPUTS, Matrix, floor
from ai.training.experience import Experience, Tables
from ai.training.trainer import Hyperparameters

_ROWS_IN_A_BATCH: Final = 1024
_ROWS_AT_ONCE: Final = 4096  # when only estimating
_HIDDEN: Final = 0.4  # the share of the rows that are shown without their hands


class Scaling(NamedTuple):
    """Centres and scales the features. The first is 1 in every row but an empty one."""

    mean: Matrix
    scale: Matrix

    @staticmethod
    def of(experience: Experience) -> Scaling:
        rows = np.concatenate(
            [t.vectors.reshape(-1, t.vectors.shape[-1]) for t in experience.values()]
        )
        rows = rows[:: len(rows) // 50_000 * 2 + 1]
        mean = rows.mean(axis=0, dtype=np.float32)
        scale = (1 / (rows.std(axis=0) + 0.1 * rows.max(axis=0) + 0.3)).astype(np.float32)
        mean[0], scale[0] = 0, 1
        return Scaling(mean, scale)


def untrained(hyperparameters: Hyperparameters, width: int) -> list[Matrix]:
    """A network that corrects nothing."""
    first, second = hyperparameters.units
    layers = [np.zeros(s, np.float32) for s in ((width, first), (first, second), (second, OUTPUTS))]
    layers[0][0, 0], layers[1][0, 0], layers[2][0, 2] = 1, 1, np.log(hyperparameters.sharpness)
    return layers


class Learner:
    def __init__(
        self, hyperparameters: Hyperparameters, layers: list[Matrix], scaling: Scaling, seed: int
    ):
        self._hyperparameters, self._scaling = hyperparameters, scaling
        self._random = np.random.default_rng(seed)
        self._units = np.array([hyperparameters.points, hyperparameters.points, 1], np.float32)
        # Where scores are noisy, strength must not be built on them. The second output is then
        # fitted as the whole correction of the strength.
        self._apart = np.eye(OUTPUTS, dtype=np.float32)
        self._apart[0, 1] = not hyperparameters.edge_weight
        first = layers[0].copy()
        first[0] += scaling.mean @ first
        scaled = [
            first / scaling.scale[:, None],
            layers[1].copy(),
            layers[2] @ self._apart / self._units,
        ]
        for layer in scaled[:2]:  # units that have never been trained start at random
            unused = ~layer.any(axis=0)
            layer[:, unused] = self._random.normal(0, len(layer) ** -0.5, layer[:, unused].shape)
        self._weights: Any = [jnp.asarray(layer) for layer in scaled]
        self._adam = optax.chain(
            optax.scale_by_adam(), optax.add_decayed_weights(hyperparameters.weight_decay)
        )
        self._optimiser_state = self._adam.init(self._weights)
        self._quick_estimates = jax.jit(self._estimates)
        self._quick_step = jax.jit(self._step)

    def layers(self) -> list[Matrix]:
        """The weights as `Network` takes them."""
        first, second, last = map(np.array, self._weights)
        first *= self._scaling.scale[:, None]
        first[0] -= self._scaling.mean @ first
        return [first, second, last * self._units @ np.linalg.inv(self._apart)]

    def _estimates(self, weights: Any, vectors: Any, bases: Any) -> tuple[Any, Any, Any]:
        """Chances, scores and edges by table and seat, as `ai.estimator` works them out."""
        first, second, last = weights
        rows = vectors.reshape(-1, vectors.shape[-1]).astype(jnp.float32)
        inputs = (rows - rows[:, :1] * self._scaling.mean) * self._scaling.scale
        hidden = jnp.maximum(inputs @ first, floor(len(second)))
        top = jnp.maximum(hidden @ second, floor(len(last)))
        outputs = (top @ last * self._units).reshape(*bases.shape, OUTPUTS)
        scores, edges = bases + outputs[..., 0], outputs[..., 1]
        sharpness = jnp.exp(jnp.minimum(outputs[..., 2].mean(axis=1, keepdims=True), 3.0))
        # The chances may be right for their own reasons, but must not bend the scores.
        strengths = (
            jax.lax.stop_gradient(scores) if self._hyperparameters.edge_weight else bases
        ) + edges
        return jax.nn.softmax(sharpness * strengths), scores, edges

    def _loss(self, weights: Any, vectors: Any, bases: Any, targets: Any) -> tuple[Any, Any]:
        chances, scores, edges = self._estimates(weights, vectors, bases)
        errors = jnp.stack(
            [jnp.mean((chances - targets[:, 0]) ** 2), jnp.mean((scores - targets[:, 1]) ** 2)]
        )
        loss = errors[0] + self._hyperparameters.score_weight * errors[1]
        return loss + self._hyperparameters.edge_weight * jnp.mean(edges**2), errors

    def _step(
        self, weights: Any, optimiser_state: Any, rate: float, *batch: Any
    ) -> tuple[Any, Any, Any]:
        gradients, errors = jax.grad(self._loss, has_aux=True)(weights, *batch)
        changes, optimiser_state = self._adam.update(gradients, optimiser_state, weights)
        return (
            [w - rate * c for w, c in zip(weights, changes, strict=True)],
            optimiser_state,
            errors,
        )

    def targets(self, tables: Tables) -> Matrix:
        """By snapshot, the chances and the scores that it should have been given."""
        count, _, seats = tables.bases.shape
        values, size = np.empty((count, 2, seats), np.float32), _ROWS_AT_ONCE // seats
        for start in range(0, count, size):
            part = np.arange(start, start + size) % count  # one shape, so it is compiled once
            found = self._quick_estimates(
                self._weights, tables.vectors[part, 0], tables.bases[part, 0]
            )
            values[part] = np.stack(found[:2], axis=1)
        lambda_ = self._hyperparameters.lambda_ ** (
            1 / (seats * self._hyperparameters.snapshots_per_turn)
        )
        targets = tables.additions.copy()
        order = np.argsort(tables.left, kind="stable")
        for snapshots in np.split(order, np.cumsum(np.bincount(tables.left))[:-1])[1:]:
            targets[snapshots] += (1 - lambda_) * values[snapshots + 1] + lambda_ * targets[
                snapshots + 1
            ]
        return targets

    def fit(self, experience: list[Tables], rate: float) -> tuple[float, float]:
        """One pass, at a falling rate. Returns the errors in chances and in points."""
        targets, batches = [self.targets(tables) for tables in experience], []
        for index, tables in enumerate(experience):
            count, _, seats = tables.bases.shape
            size = _ROWS_IN_A_BATCH // seats
            order = np.resize(self._random.permutation(count), (max(1, count // size), size))
            batches += [(index, snapshots) for snapshots in order]
        errors = []
        for done, place in enumerate(self._random.permutation(len(batches))):
            index, snapshots = batches[place]
            tables, seats = experience[index], experience[index].bases.shape[2]
            hidden = (self._random.random((len(snapshots), seats)) < _HIDDEN).astype(int)
            rows = (snapshots[:, None], hidden, np.arange(seats))
            batch = (tables.vectors[rows], tables.bases[rows], targets[index][snapshots])
            now = rate * min((done + 1) / 20, 1 - done / len(batches))
            self._weights, self._optimiser_state, error = self._quick_step(
                self._weights, self._optimiser_state, now, *batch
            )
            errors.append(error)
        chances, points = np.sqrt(np.mean(errors, axis=0))
        return float(chances), float(points)
