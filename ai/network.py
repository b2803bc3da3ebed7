"""A small neural network over rows of bytes, and its file of weights."""

from __future__ import annotations

from importlib import resources
from typing import IO, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]

# The first units of each layer are not rectified: they carry sums and biases.
LINEAR_UNITS: Final = 4
OUTPUTS: Final = 3  # see `estimator.Row`
# Each layer's weights are rounded to so many binary places. Every sum is then exact, so a row's
# result doesn't depend on its batch, or on the machine's library for matrices.
_BINARY_PLACES: Final = (17, 14, 12)
_LAYERS: Final = ("first", "second", "last")


def floor(units: int) -> Matrix:
    lowest = np.zeros(units, np.float32)
    lowest[:LINEAR_UNITS] = -np.inf
    return lowest


class Network:
    def __init__(self, layers: list[Matrix]) -> None:
        """`layers` holds the weights of two hidden layers and of the outputs."""
        first, self._second, self._last = [
            np.round(layer.astype(np.float64) * 2**places) / 2**places
            for layer, places in zip(layers, _BINARY_PLACES, strict=True)
        ]
        self._first = first.astype(np.float32)
        self._first_floor = floor(len(self._second)).astype(np.float64)
        self._second_floor = floor(len(self._last)).astype(np.float64)

    def __call__(self, vectors: list[bytes]) -> list[list[float]]:
        inputs = np.frombuffer(b"".join(vectors), np.uint8).reshape(len(vectors), -1)
        hidden = np.maximum(inputs.astype(np.float32).dot(self._first), self._first_floor)
        top = np.maximum(hidden.dot(self._second), self._second_floor)
        outputs: list[list[float]] = top.dot(self._last).tolist()
        return outputs


def write(file: IO[bytes], layers: list[Matrix], version: int) -> None:
    """`version` is that of the game's features, which the weights are of no use without."""
    first, second, last = layers
    np.savez_compressed(file, version=version, first=first, second=second, last=last)


def read(file: IO[bytes], version: int) -> list[Matrix]:
    with np.load(file) as saved:
        if (found := int(saved["version"])) != version:
            raise ValueError(
                f"those weights are for version {found} of the features, not {version}"
            )
        return [saved[name].astype(np.float32) for name in _LAYERS]


def shipped(game: str, version: int) -> list[Matrix]:
    with (resources.files("ai") / game / "weights.npz").open("rb") as file:
        return read(file, version)
