"""The user's rating in a game, on the bots' scale. It is worked out anew from the history."""

import math
from itertools import combinations_with_replacement, pairwise
from typing import Final, NamedTuple

from ai.levels import ladder
from tui.storage.history import History, Played
from tui.storage.strength import ELO_SCALE, Outcome, Strength

CONFIDENCE: Final = 0.95  # that the player's strength is within a rating's margin

_FIRST_LEVEL: Final = "steady"  # a newcomer is taken to be about as good
_LEAST_DOUBT: Final = 300  # about a newcomer, as a standard deviation
_FARTHEST_LEVEL: Final = 1.9  # standard deviations, so that the first margin spans the ladder
_LARGEST_MOVE: Final = 150  # in one game
_LARGEST_LEAD: Final = 700  # that a game can give over its best bot: 98 wins in 100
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

    def add(self, played: Played) -> None:
        outcome, before = _outcome(played), self._strength
        self._strength = before.after(outcome)
        low = high = self._value  # a good result never lowers it, and a bad one never raises it
        if self._strength.mean > before.mean:
            ceiling = max(played.rated_rivals.values()) + _LARGEST_LEAD
            high = max(low, min(low + _LARGEST_MOVE, ceiling))
        else:
            low = max(0, high - _LARGEST_MOVE)
        self._value = min(max(round(self._strength.mean), low), high)


def ratings(history: History, game: str) -> list[Rating]:
    """A newcomer's, and then the one after each game that counts."""
    rater = Rater(game)
    found = [rater.rating]
    for played in history.counting(game):
        if not played.why_unrated:
            rater.add(played)
            found.append(rater.rating)
    return found


def remark(history: History, game: str) -> str:
    """What the latest rated game did to the rating. Empty if there is none."""
    *earlier, now = ratings(history, game)
    if not earlier:
        return ""
    title = "Your provisional rating" if now.provisional else "Your rating"
    return f"{title}: {now.value} ({now.value - earlier[-1].value:+})"


def _outcome(played: Played) -> Outcome:
    # Whoever wins on a tie-break is half a point ahead.
    results = [score + (seat in played.winners) / 2 for seat, score in enumerate(played.scores)]
    own = -math.inf if played.gave_up else results[played.own[0]]
    rivals = sorted((value, results[seat]) for seat, value in played.rated_rivals.items())
    return Outcome(
        ahead=tuple(value for value, result in rivals if result > own),
        tied=tuple(value for value, result in rivals if result == own),
        behind=tuple(value for value, result in rivals if result < own),
    )


def even_match(game: str, rating: float, bots: int) -> list[str]:
    """The levels, from two neighbours on the ladder, that give the fairest chance of winning."""
    rated = ladder(game)

    def unfairness(levels: tuple[str, ...]) -> float:
        odds = sum(math.exp((rated[level] - rating) / ELO_SCALE) for level in levels)
        return abs(math.log(odds / bots))

    tables = [t for pair in pairwise(rated) for t in combinations_with_replacement(pair, bots)]
    return list(min(tables, key=unfairness)) if bots else []


def next_level(game: str, rating: float) -> str:
    """The weakest that is rated higher, or else the best."""
    rated = ladder(game)
    return next((level for level, value in rated.items() if value > rating), [*rated][-1])
