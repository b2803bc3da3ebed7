"""What the learners share: scaled features, a network in JAX, and passes of gradient descent."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from ai.network import Layers, Matrix, floor
from ai.training.experience import Experience

_SAMPLE: Final = 100_000  # about so many rows give the features' statistics
_COMMON: Final = 99.9  # the percentile of a feature's values above 0 that is its ceiling
_WARM_UP: Final = 20  # steps


class Scaling(NamedTuple):
    """Caps, centres and scales the features. The first is 1 in every row but an empty one."""

    ceilings: NDArray[np.uint8]
    mean: Matrix
    scale: Matrix

    @staticmethod
    def of(experience: Experience, ceilings: NDArray[np.uint8]) -> Scaling:
        """The ceilings only ever rise."""
        tables = experience.tables.values()
        rows = np.concatenate([t.vectors.reshape(-1, t.vectors.shape[-1]) for t in tables])
        rows = rows[:: len(rows) // (2 * _SAMPLE) * 2 + 1]
        common = [np.percentile(each[each > 0], _COMMON) if each.any() else 0 for each in rows.T]
        ceilings = np.maximum(ceilings, np.ceil(common).astype(np.uint8))
        rows = np.minimum(rows, ceilings)
        mean = rows.mean(axis=0, dtype=np.float32)
        scale = (1 / (rows.std(axis=0) + 0.1 * rows.max(axis=0) + 0.3)).astype(np.float32)
        mean[0], scale[0] = 0, 1
        return Scaling(ceilings, mean, scale)


def blank(width: int, units: tuple[int, int], outputs: int) -> Layers:
    """A network whose outputs are 0. The first unit of each layer is 1, to carry a bias."""
    first, second = units
    layers = [np.zeros(s, np.float32) for s in ((width, first), (first, second), (second, outputs))]
    layers[0][0, 0], layers[1][0, 0] = 1, 1
    return layers


class Learner(ABC):
    def __init__(
        self, layers: Layers, scaling: Scaling, units: Matrix, weight_decay: float, seed: int
    ) -> None:
        """It fits outputs of about 1. The matrix `units` turns those into the real ones."""
        self._scaling, self._units = scaling, units
        self._random = np.random.default_rng(seed)
        first = layers[0].copy()
        first[0] += scaling.mean @ first
        scaled = [
            first / scaling.scale[:, None],
            layers[1].copy(),
            layers[2] @ np.linalg.inv(units),
        ]
        for layer in scaled[:2]:  # units that have never been trained start at random
            unused = ~layer.any(axis=0)
            layer[:, unused] = self._random.normal(0, len(layer) ** -0.5, layer[:, unused].shape)
        self._weights: Any = [jnp.asarray(layer) for layer in scaled]
        self._adam = optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(weight_decay))
        self._optimiser_state = self._adam.init(self._weights)
        self._compiled_step = jax.jit(self._step)

    def layers(self) -> Layers:
        """The weights as `Network` takes them."""
        first, second, last = map(np.array, self._weights)
        first *= self._scaling.scale[:, None]
        first[0] -= self._scaling.mean @ first
        return [first, second, last @ self._units]

    @abstractmethod
    def fit(self, memory: list[Experience], rate: float) -> dict[str, float]:
        """One pass over some generations' games, the newest last. Returns its errors, by name."""

    @abstractmethod
    def _loss(self, weights: Any, *batch: Any) -> tuple[Any, Any]:
        """The loss, and the errors to report."""

    def _outputs(self, weights: Any, vectors: Any) -> Any:
        """As they are fitted, before `units`."""
        first, second, last = weights
        rows = jnp.minimum(vectors, self._scaling.ceilings).astype(jnp.float32)
        rows = rows.reshape(-1, len(first))
        inputs = (rows - rows[:, :1] * self._scaling.mean) * self._scaling.scale
        hidden = jnp.maximum(inputs @ first, floor(len(second)))
        top = jnp.maximum(hidden @ second, floor(len(last)))
        return (top @ last).reshape(*vectors.shape[:-1], -1)

    def _step(
        self, weights: Any, optimiser_state: Any, rate: float, *batch: Any
    ) -> tuple[Any, Any, Any]:
        gradients, errors = jax.grad(self._loss, has_aux=True)(weights, *batch)
        changes, optimiser_state = self._adam.update(gradients, optimiser_state, weights)
        changed = [weight - rate * change for weight, change in zip(weights, changes, strict=True)]
        return changed, optimiser_state, errors

    def _descend(self, batches: Iterable[tuple[Any, ...]], count: int, rate: float) -> Matrix:
        """A step for each of so many batches, at a falling rate. Returns the mean errors."""
        errors = []
        for done, batch in enumerate(batches):
            now = rate * min((done + 1) / _WARM_UP, 1 - done / count)
            self._weights, self._optimiser_state, error = self._compiled_step(
                self._weights, self._optimiser_state, now, *batch
            )
            errors.append(error)
        mean: Matrix = np.mean(errors, axis=0)
        return mean
