"""What a game's networks make of a seat's row: its chance of winning, its points and its moves."""

from __future__ import annotations

import math
from functools import cache
from typing import Final

from mypy_extensions import mypyc_attr

from ai import network
from ai.network import Network, Weights

VALUE: Final = "value"
POLICY: Final = "policy"
FORECAST: Final = "forecast"
VALUE_OUTPUTS: Final = 3  # see `Row`
_CACHE_SIZE: Final = 12_000
_NO_CORRECTION: Final = [0.0, 0.0, 0.0]


@mypyc_attr(acyclic=True)
class Row:
    """A seat and the table as that seat faces it. `Estimator.fill` sets the last three numbers."""

    def __init__(self, vector: bytes, base: float) -> None:
        self.vector = vector  # empty if there is nothing left to estimate
        self.base = base  # a rough estimate of the final score, which the network corrects
        self.score = base
        self.strength = base  # the score, plus whatever else helps to win, in points
        self.log_sharpness = 0.0  # of how much a point of strength raises the log-odds


class Estimator:
    def __init__(self, weights: Weights) -> None:
        self._networks = {
            name: Network(layers, weights.ceilings) for name, layers in weights.networks.items()
        }
        self._blank = bytes(len(weights.ceilings))
        self._seen: dict[bytes, list[float]] = {b"": _NO_CORRECTION}

    def fill(self, rows: list[Row], foresight: float = 1.0) -> None:
        """With less foresight, less of the network's correction is made."""
        if len(self._seen) > _CACHE_SIZE:
            self._seen = {b"": _NO_CORRECTION}
        seen = self._seen
        if vectors := [row.vector for row in rows if row.vector not in seen]:
            for place, outputs in enumerate(self._networks[VALUE](vectors)):
                seen[vectors[place]] = outputs
        for row in rows:
            outputs = seen[row.vector]
            row.score = row.base + foresight * outputs[0]
            row.strength = row.score + foresight * outputs[1]
            row.log_sharpness = outputs[2]

    def move_weights(self, row: Row) -> list[float]:
        """The policy: what each feature of a move adds to its logit, for this seat now."""
        return self._networks[POLICY]([row.vector or self._blank])[0]

    def forecast(self, row: Row) -> list[float]:
        """By source of points: how many more are to come than a plain count of them gives."""
        return self._networks[FORECAST]([row.vector or self._blank])[0]


@cache
def shipped(game: str, version: int) -> Estimator:
    return Estimator(network.shipped(game, version))


def sharpness(table: list[Row]) -> float:
    total = 0.0
    for row in table:
        total += row.log_sharpness
    return math.exp(min(total / len(table), 3.0))


def chances(table: list[Row]) -> list[float]:
    """Each seat's chance of winning."""
    sharp, best, total = sharpness(table), table[0].strength, 0.0
    for row in table:
        best = max(best, row.strength)
    shares: list[float] = []
    for row in table:
        share = math.exp(sharp * (row.strength - best))
        shares.append(share)
        total += share
    return [share / total for share in shares]
