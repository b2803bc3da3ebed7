"""A small neural network over rows of bytes."""

from __future__ import annotations

from importlib import resources
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]

# The first units of each layer are not rectified: they carry sums and biases.
LINEAR_UNITS: Final = 4


def floor(units: int) -> Matrix:
    lowest = np.zeros(units, np.float32)
    lowest[:LINEAR_UNITS] = -np.inf
    return lowest


class Network:
    def __init__(self, layers: list[Matrix]) -> None:
        """`layers` holds the weights of two hidden layers and of the output."""
        self._first, self._second, self._last = [np.asarray(w, np.float32) for w in layers]
        self._first_floor = floor(len(self._second))
        self._second_floor = floor(len(self._last))

    def __call__(self, vectors: list[bytes]) -> list[float]:
        inputs = np.frombuffer(b"".join(vectors), np.uint8).reshape(len(vectors), -1)
        values: list[float] = self.evaluate(inputs).tolist()
        return values

    def evaluate(self, vectors: NDArray[np.uint8]) -> Matrix:
        hidden = np.maximum(vectors.astype(np.float32).dot(self._first), self._first_floor)
        values: Matrix = np.maximum(hidden.dot(self._second), self._second_floor).dot(self._last)
        return values


def shipped(game: str, trust: float) -> Network:
    """The game's network, with its output multiplied by `trust`."""
    with (resources.files("ai") / game / "weights.npz").open("rb") as file, np.load(file) as saved:
        first, second, last = [saved[name].astype(np.float32) for name in saved.files]
    return Network([first, second, last * trust])
