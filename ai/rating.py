"""Rates a person on the bots' scale, from the outcomes of their games."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from ai.levels import ladder
from ai.strength import Outcome, Strength

CONFIDENCE: Final = 0.95  # that the player's strength is within a rating's margin

_FIRST_LEVEL: Final = "steady"  # a newcomer is taken to be about as good
_LEAST_DOUBT: Final = 300  # about a newcomer, as a standard deviation
_FARTHEST_LEVEL: Final = 1.9  # standard deviations, so that the first margin spans the ladder
_LARGEST_MOVE: Final = 150  # in one game
_LARGEST_LEAD: Final = 700  # that a game can give over its best rival: 98 wins in 100
_SETTLED_MARGIN: Final = 200


class Rating(NamedTuple):
    value: int
    margin: int

    @property
    def provisional(self) -> bool:
        return self.margin > _SETTLED_MARGIN


class Rater:
    """Follows a player from game to game.

    The value heads for the mean of their strength, within limits. The strength knows nothing of
    those, so no evidence is lost, and the margin is wider while the value lags.
    """

    def __init__(self, game: str) -> None:
        rated = ladder(game)
        self._value = rated[_FIRST_LEVEL]
        farthest = max(abs(value - self._value) for value in rated.values())
        self._strength = Strength.around(self._value, max(_LEAST_DOUBT, farthest / _FARTHEST_LEVEL))

    @property
    def rating(self) -> Rating:
        return Rating(self._value, self._strength.margin(self._value, CONFIDENCE))

    def packed(self) -> bytes:
        """All that it knows besides the value."""
        return self._strength.packed()

    def go_on_from(self, value: int, packed: bytes) -> None:
        self._value, self._strength = value, Strength.unpacked(packed)

    def add(self, outcome: Outcome) -> None:
        before = self._strength
        self._strength = before.after(outcome)
        low = high = self._value  # a good result never lowers it, and a bad one never raises it
        if self._strength.mean > before.mean:
            ceiling = max(rival for group in outcome for rival in group) + _LARGEST_LEAD
            high = max(low, min(low + _LARGEST_MOVE, ceiling))
        else:
            low = max(0, high - _LARGEST_MOVE)
        self._value = min(max(round(self._strength.mean), low), high)


def standings(scores: Sequence[int], winners: Sequence[int]) -> list[float]:
    """What seats are compared by. Whoever wins on a tie-break is half a point ahead."""
    return [score + (seat in winners) / 2 for seat, score in enumerate(scores)]


def outcome_against(own: float, rivals: Sequence[tuple[int, float]]) -> Outcome:
    """Each rival is a rating with a standing."""
    rivals = sorted(rivals)
    return Outcome(
        ahead=tuple(value for value, standing in rivals if standing > own),
        tied=tuple(value for value, standing in rivals if standing == own),
        behind=tuple(value for value, standing in rivals if standing < own),
    )
