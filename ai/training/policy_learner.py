"""Fits the policy to what searches found the moves to be worth.

The loss is the cross-entropy against a softmax of those values, over the moves that were tried.
"""

from __future__ import annotations

from typing import Any, Final

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from ai.network import Layers
from ai.training import experience
from ai.training.experience import Decisions, Experience
from ai.training.fitting import Learner, Scaling
from ai.training.trainer import Hyperparameters

_DECISIONS_IN_A_BATCH: Final = 512
_PADDED_TO: Final = 1024  # moves, so that only a few shapes are compiled
_GENERATIONS: Final = 3  # older examples follow a value network that has since changed
_RATE: Final = 6  # times the value network's: its targets have far less noise
_WEIGHT_DECAY: Final = 0.02


def _log_softmax(logits: Any, owners: Any) -> Any:
    """Within each decision. The padding is one more."""
    groups = _DECISIONS_IN_A_BATCH + 1
    lowered = logits - jax.ops.segment_max(jax.lax.stop_gradient(logits), owners, groups)[owners]
    return lowered - jnp.log(jax.ops.segment_sum(jnp.exp(lowered), owners, groups)[owners])


def _batch(
    decisions: Decisions, starts: NDArray[np.int64], chosen: NDArray[np.int64]
) -> tuple[Any, ...]:
    sizes = decisions.sizes[chosen]
    owners = np.repeat(np.arange(len(chosen)), sizes)
    moves = np.arange(len(owners)) + np.repeat(starts[chosen] - (np.cumsum(sizes) - sizes), sizes)
    padding = (0, -len(moves) % _PADDED_TO)
    owners, moves = np.pad(owners, padding, constant_values=len(chosen)), np.pad(moves, padding)
    features = decisions.places[moves], decisions.amounts[moves]
    return decisions.vectors[chosen], owners, *features, decisions.values[moves]


class PolicyLearner(Learner):
    def __init__(
        self, hyperparameters: Hyperparameters, layers: Layers, scaling: Scaling, seed: int
    ) -> None:
        self._temperature = hyperparameters.policy_temperature
        units = np.eye(hyperparameters.move_features, dtype=np.float32)
        super().__init__(layers, scaling, units, _WEIGHT_DECAY, seed)

    def _loss(self, weights: Any, *batch: Any) -> tuple[Any, Any]:
        """The error that it reports is what its first choice loses against the best move."""
        vectors, owners, places, amounts, values = batch
        real, groups = owners < _DECISIONS_IN_A_BATCH, _DECISIONS_IN_A_BATCH + 1
        move_weights = self._outputs(weights, vectors)[jnp.where(real, owners, 0)[:, None], places]
        logs = _log_softmax(jnp.sum(move_weights * amounts.astype(jnp.float32), axis=1), owners)
        targets = jnp.exp(_log_softmax(values / self._temperature, owners))
        loss = -jnp.sum(jnp.where(real, targets * logs, 0)) / _DECISIONS_IN_A_BATCH
        first = logs >= jax.ops.segment_max(logs, owners, groups)[owners]
        taken = jax.ops.segment_min(jnp.where(first, values, jnp.inf), owners, groups)
        regrets = jax.ops.segment_max(values, owners, groups) - taken
        return loss, jnp.mean(regrets[:-1])

    def fit(self, memory: list[Experience], rate: float) -> dict[str, float]:
        decisions = experience.concatenated([games.decisions for games in memory[-_GENERATIONS:]])
        count, starts = len(decisions.sizes), np.cumsum(decisions.sizes) - decisions.sizes
        shape = (max(1, count // _DECISIONS_IN_A_BATCH), _DECISIONS_IN_A_BATCH)
        order = np.resize(self._random.permutation(count), shape)
        batches = (_batch(decisions, starts, chosen) for chosen in order)
        return {"policy": float(self._descend(batches, len(order), _RATE * rate))}
