"""The levels of the bots that search, and each game's ladder of them."""

import math
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Final

import tomli


@dataclass(frozen=True)
class Level:
    name: str
    blurb: str
    think: float  # seconds per turn
    most_simulations: float = math.inf  # per decision, unless a number is asked for
    prior_weight: float = 0.0  # how much it prefers the obvious moves
    foresight: float = 1.0  # this and the next two are those of `evaluator.Mindset`
    attention: float = 1.0
    fondness: float = 1.0  # above 1, it has a favourite plan even if it is no named rival
    uses_rollouts: bool = False  # whether it plays on beyond its turn


# Every game can be played at each, though its ladder may leave some out.
_FROM_THE_WEAKEST: Final = (
    Level("novice", "has just learned the rules", 0.5, 25, 2.1, 0.0, 0.18, 2.1),
    Level("easy", "takes what looks good now", 0.5, 25, 2.0, 0.0, 0.28, 1.6),
    Level("casual", "sticks to one plan", 0.5, 25, 1.8, 0.08, 0.45, 1.5),
    Level("steady", "looks a little way ahead", 0.5, 25, 1.4, 0.24, 0.58, 1.3),
    Level("normal", "plans, but misses things", 1.5, 40, 0.95, 0.43, 0.71),
    Level("sharp", "seldom wastes a turn", 1.5, 60, 0.55, 0.58, 0.79),
    Level("tough", "misjudges only close choices", 1.5, 100, 0.13, 0.76, 0.88),
    Level("strong", "seldom errs, but plans only its turn", 1.5, 200, 0.0, 0.96, 0.97),
    Level("hard", "overlooks nothing, and looks ahead", 5.0, uses_rollouts=True),
    Level("expert", "thinks turns ahead, for up to 5 seconds", 5.0, uses_rollouts=True),
)
SEARCH_LEVELS: Final = {level.name: level for level in _FROM_THE_WEAKEST}
LEVELS: Final = ("random", "greedy", *SEARCH_LEVELS)


@cache
def ladder(game: str) -> dict[str, int]:
    """The levels that differ in this game, from the weakest, each with its rating."""
    return tomli.loads((resources.files("ai") / game / "ladder.toml").read_text("utf-8"))


@cache
def usual_points(game: str) -> dict[str, dict[str, float]]:
    """By level of the ladder: its mean points from each source, in games of two."""
    return tomli.loads((resources.files("ai") / game / "points.toml").read_text("utf-8"))


@cache
def handicaps(game: str) -> dict[str, dict[str, float]]:
    """By level that this game holds back: its `noise` or its `simulations`, and its `pace`."""
    return tomli.loads((resources.files("ai") / game / "handicaps.toml").read_text("utf-8"))


def takes_its_time(game: str, level: str) -> bool:
    """Whether only the clock ends its search, so that more cores make it stronger."""
    return level in SEARCH_LEVELS and level not in handicaps(game)
