"""Small neural networks over rows of bytes, and a game's file of weights."""

from __future__ import annotations

from importlib import resources
from typing import IO, Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]
Layers: TypeAlias = list[Matrix]  # the weights of two hidden layers and of the outputs

# The first units of each layer are not rectified: they carry sums and biases.
LINEAR_UNITS: Final = 4
# Each layer's weights are rounded to so many binary places. Every sum is then exact, so a row's
# result doesn't depend on its batch, or on the machine's library for matrices.
_BINARY_PLACES: Final = (17, 14, 12)
_LAYERS: Final = ("first", "second", "last")


class Weights(NamedTuple):
    """A game's networks, by name. They all read the same row."""

    networks: dict[str, Layers]
    # By feature: the most that training has often seen. A network is shown no more than that,
    # since it would extrapolate wildly on a pack with far stronger cards.
    ceilings: NDArray[np.uint8]


def floor(units: int) -> Matrix:
    lowest = np.zeros(units, np.float32)
    lowest[:LINEAR_UNITS] = -np.inf
    return lowest


class Network:
    def __init__(self, layers: Layers, ceilings: NDArray[np.uint8]) -> None:
        first, self._second, self._last = [
            np.asfortranarray(np.round(layer.astype(np.float64) * 2**places) / 2**places)
            for layer, places in zip(layers, _BINARY_PLACES, strict=True)
        ]
        self._first = first.astype(np.float32)
        self._ceilings = ceilings
        self._first_floor = floor(len(self._second))
        self._second_floor = floor(len(self._last)).astype(np.float64)

    def __call__(self, vectors: list[bytes]) -> list[list[float]]:
        """Each row is multiplied alone. For a few rows, that takes half the time of one product."""
        rows = np.frombuffer(b"".join(vectors), np.uint8).reshape(len(vectors), 1, -1)
        inputs = np.minimum(rows, self._ceilings).astype(np.float32)
        hidden = np.maximum(inputs @ self._first, self._first_floor).astype(np.float64)
        top = np.maximum(hidden @ self._second, self._second_floor)
        outputs: list[list[float]] = (top @ self._last)[:, 0].tolist()
        return outputs


def write(file: IO[bytes], weights: Weights, version: int) -> None:
    """`version` is that of the game's features, which the weights are of no use without."""
    arrays: dict[str, Any] = {
        f"{name} {place}": layer
        for name, layers in weights.networks.items()
        for place, layer in zip(_LAYERS, layers, strict=True)
    }
    np.savez_compressed(file, version=version, ceilings=weights.ceilings, **arrays)


def read(file: IO[bytes], version: int) -> Weights:
    with np.load(file) as saved:
        if (found := int(saved["version"])) != version:
            raise ValueError(
                f"those weights are for version {found} of the features, not {version}"
            )
        names = [name.split()[0] for name in saved.files if name.endswith(_LAYERS[0])]
        networks = {name: [saved[f"{name} {place}"] for place in _LAYERS] for name in names}
        return Weights(networks, saved["ceilings"])


def shipped(game: str, version: int) -> Weights:
    with (resources.files("ai") / game / "weights.npz").open("rb") as file:
        return read(file, version)
