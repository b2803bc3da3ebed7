"""How strong a player may be, given their results: Bayes' rule on a grid of Elo ratings.

In a game, each player performs at their strength plus Gumbel noise, and the better performance
finishes ahead. That is the Plackett-Luce model, which for two players is Elo's.
"""

import math
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

ELO_SCALE: Final = 400 / math.log(10)  # a lead of this much multiplies the odds by e

_DRIFT: Final = 20.0  # how much a person may change from one game to the next
# How much a loser's place counts, beside the loss itself. At 1, luck in the losers' order would
# pull a rating towards that of the table. At 0, a player who seldom wins could hardly be rated.
_PLACE_WEIGHT: Final = 0.25
_STEP: Final = 20
_STRENGTHS: Final = np.arange(-1500.0, 4501, _STEP)
_NOISES: Final = np.arange(-600.0, 2001, _STEP)
_PERFORMANCES: Final = np.arange(
    _STRENGTHS[0] + _NOISES[0], _STRENGTHS[-1] + _NOISES[-1] + 1, _STEP
)
_CHANGES: Final = np.exp(-0.5 * (np.arange(-100, 101, _STEP) / _DRIFT) ** 2)  # their weights
_MARGINS: Final = np.arange(0, _STRENGTHS[-1] - _STRENGTHS[0], 10)

_Curve = NDArray[np.float64]


class Outcome(NamedTuple):
    """One game, as the ratings of the rivals who finished ahead, tied and behind."""

    ahead: tuple[int, ...]
    tied: tuple[int, ...]
    behind: tuple[int, ...]


class Strength:
    """The chance of each strength that a player may have."""

    def __init__(self, weights: _Curve) -> None:
        self._chances = weights / weights.sum()
        self.mean = float(self._chances @ _STRENGTHS)

    @classmethod
    def around(cls, mean: float, deviation: float) -> "Strength":
        return cls(np.exp(-0.5 * ((_STRENGTHS - mean) / deviation) ** 2))

    @classmethod
    def unpacked(cls, packed: bytes) -> "Strength":
        return cls(np.frombuffer(packed, "<f8"))

    def packed(self) -> bytes:
        return bytes(self._chances.astype("<f8").tobytes())

    def after(self, outcome: Outcome) -> "Strength":
        return Strength(np.convolve(self._chances, _CHANGES, "same") * _likelihood(outcome))

    def margin(self, value: float, confidence: float) -> int:
        """The least distance from `value`, in tens, that holds the strength with this chance."""
        below, edges = self._chances.cumsum(), _STRENGTHS + _STEP / 2
        high, low = (np.interp(value + side * _MARGINS, edges, below) for side in (1, -1))
        return int(_MARGINS[np.argmax(high - low >= confidence)])


@lru_cache(maxsize=1024)
def _likelihood(outcome: Outcome) -> _Curve:
    """At each strength, up to a factor."""
    fits = np.ones_like(_PERFORMANCES)  # the outcome's chance, at each performance of the player
    for rival in outcome.ahead:
        fits *= 1 - _gumbel_cdf(_PERFORMANCES - rival)
    for rival in outcome.tied:
        fits *= _gumbel_pdf(_PERFORMANCES - rival)
    for rival in outcome.behind:
        fits *= _gumbel_cdf(_PERFORMANCES - rival)
    of_place: _Curve = np.correlate(fits, _gumbel_pdf(_NOISES), "valid")
    if not outcome.ahead:
        return of_place
    odds = sum(np.exp((rival - _STRENGTHS) / ELO_SCALE) for group in outcome for rival in group)
    return of_place**_PLACE_WEIGHT * (odds / (1 + odds)) ** (1 - _PLACE_WEIGHT)


def _gumbel_cdf(noise: _Curve) -> _Curve:
    return np.exp(-np.exp(-noise / ELO_SCALE))


def _gumbel_pdf(noise: _Curve) -> _Curve:
    return np.exp(-noise / ELO_SCALE) * _gumbel_cdf(noise)
