"""The user's rating in a game, on the bots' scale. It is worked out anew from the history."""

import math
from itertools import combinations_with_replacement, pairwise
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

from ai.levels import ladder
from tui.storage.history import History, Played

_ELO_SCALE: Final = 400 / math.log(10)  # a lead of this much multiplies the odds by e
_FIRST_LEVEL: Final = "steady"  # a newcomer is taken to be about as good
_NEWCOMERS_DOUBT: Final = 350.0
_BOTS_DOUBT: Final = 30.0
_DRIFT: Final = 15.0  # how much a person may change from one game to the next
_MODEL: Final = BradleyTerryFull(beta=_ELO_SCALE / math.sqrt(2), tau=_DRIFT)


class Rating(NamedTuple):
    value: float
    doubt: float  # one standard deviation


def ratings(history: History, game: str) -> list[Rating]:
    """A newcomer's, and then the one after each game that counts."""
    found = [Rating(ladder(game)[_FIRST_LEVEL], _NEWCOMERS_DOUBT)]
    for played in history.counting(game):
        if not played.why_unrated:
            found.append(_after(played, found[-1]))
    return found


def _after(played: Played, before: Rating) -> Rating:
    rivals = played.rated_rivals
    players = [before, *[Rating(value, _BOTS_DOUBT) for value in rivals.values()]]
    # Whoever wins on a tie-break is half a point ahead.
    results = [played.scores[s] + (s in played.winners) / 2 for s in (played.own[0], *rivals)]
    own = _MODEL.rate([[_MODEL.rating(*each)] for each in players], scores=results)[0][0]
    return Rating(own.mu, own.sigma)


def even_match(game: str, rating: float, bots: int) -> list[str]:
    """The levels, from two neighbours on the ladder, that give the fairest chance of winning."""
    rated = ladder(game)

    def unfairness(levels: tuple[str, ...]) -> float:
        odds = sum(math.exp((rated[level] - rating) / _ELO_SCALE) for level in levels)
        return abs(math.log(odds / bots))

    tables = [t for pair in pairwise(rated) for t in combinations_with_replacement(pair, bots)]
    return list(min(tables, key=unfairness)) if bots else []


def next_level(game: str, rating: float) -> str:
    """The weakest that is rated higher, or else the best."""
    rated = ladder(game)
    return next((level for level, value in rated.items() if value > rating), [*rated][-1])
