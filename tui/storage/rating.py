"""The user's rating in a game, on the bots' scale. It is worked out anew from the history."""

import math
from itertools import combinations_with_replacement, pairwise

from ai.levels import ladder
from ai.rating import Rater, Rating, outcome_against, standings
from ai.strength import ELO_SCALE, Outcome
from tui.storage.history import History, Played


def ratings(history: History, game: str) -> list[Rating]:
    """A newcomer's, and then the one after each game that counts."""
    rater = Rater(game)
    found = [rater.rating]
    for played in history.counting(game):
        if not played.why_unrated:
            rater.add(outcome_of(played))
            found.append(rater.rating)
    return found


def remark(history: History, game: str) -> str:
    """What the latest rated game did to the rating. Empty if there is none."""
    *earlier, now = ratings(history, game)
    if not earlier:
        return ""
    title = "Your provisional rating" if now.provisional else "Your rating"
    return f"{title}: {now.value} ({now.value - earlier[-1].value:+})"


def outcome_of(played: Played) -> Outcome:
    results = standings(played.scores, played.winners)
    own = -math.inf if played.gave_up else results[played.own[0]]
    rivals = [(value, results[seat]) for seat, value in played.rated_rivals.items()]
    return outcome_against(own, rivals)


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
