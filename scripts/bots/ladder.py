"""Rates a game's levels by a tournament of two-player games, in which each meets the next.

The bots are the game's rivals in turn, since a table seats no others.
"""

import math
import statistics
import sys
from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path

import tomlkit

from ai import arena
from ai.bots import Bot, make_bot
from ai.levels import ladder, takes_its_time
from ai.parallel import failures
from ai.rivals import cast
from core import catalog
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
ANCHOR = ("normal", 1500)
HEADER = (
    "# The levels on offer, each with its rating. `scripts/bots/ladder.py` works the ratings out.\n"
)
POINTS_HEADER = (
    "# Where each level's points come from, on average. `scripts/bots/ladder.py` writes this.\n"
)


def gap(wins: float, games: int) -> float:
    """In Elo points. Half a game is added to each side, so that a clean sweep stays finite."""
    return 400 * math.log10((wins + 0.5) / (games - wins + 0.5))


def ratings(levels: list[str], gaps: list[float]) -> dict[str, int]:
    heights = {level: sum(gaps[:place]) for place, level in enumerate(levels)}
    level, rating = ANCHOR
    return {each: 10 * round((rating + heights[each] - heights[level]) / 10) for each in levels}


def rival(game: str, level: str, seed: int, think: float | None, *_: object) -> Bot:
    """The seats of a game have consecutive seeds, and so different rivals."""
    names = cast.names(game)
    return make_bot(level, seed, think, rival=names[seed % len(names)])


def mean_sources(results: list[arena.Result]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for result in results:
        totals.update(result.sources)
    return {source: round(total / len(results), 1) for source, total in totals.most_common()}


def main() -> None:
    parser = Parser("ladder.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--games", type=int, default=200, help="for each pair of levels")
    parser.add_argument(
        "--think", type=float, default=0.5, help="seconds a turn, for the best level"
    )
    parser.add_argument("--ship", action="store_true", help="put the ratings in the checkout")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if min(args.games, args.think) <= 0:
        parser.error("--games and --think must be above 0")
    levels, wins = list(ladder(args.game)), dict[str, float]()
    by_level: dict[str, list[arena.Result]] = defaultdict(list)
    for lower, higher in pairwise(levels):
        think = [
            args.think if takes_its_time(args.game, name) else None for name in (higher, lower)
        ]
        make = partial(rival, args.game)
        match = arena.Match(args.game, [higher, lower], think, make=make, cluster=args.cluster)
        with failures.reported(parser):
            results = list(match.results(range(args.games)))
        by_level[lower] += [result[1] for result in results]
        by_level[higher] += [result[0] for result in results]
        wins[higher] = sum(result[0].win for result in results)
        print(f"{higher} has met {lower}.", file=sys.stderr)
    rated = ratings(levels, [gap(each, args.games) for each in wins.values()])
    print("level    rating  points  beats the one below")
    for level in levels:
        points = statistics.fmean(result.score for result in by_level[level])
        share = f"{wins[level] / args.games:.1%}" if level in wins else ""
        print(f"{level:8} {rated[level]:6} {points:7.1f}  {share}")
    if args.ship:
        lines = tomlkit.dumps(rated)
        (ROOT / "ai" / args.game / "ladder.toml").write_text(HEADER + lines, "utf-8")
        sources = tomlkit.dumps({level: mean_sources(by_level[level]) for level in levels})
        (ROOT / "ai" / args.game / "points.toml").write_text(POINTS_HEADER + sources, "utf-8")


if __name__ == "__main__":
    main()
