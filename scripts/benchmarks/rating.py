"""Checks how often a rating's margin holds the strength of a player, where that is known.

simulated: the results are drawn at random, in several ways. bots: real games are played among the
cheap levels, and each seat is rated as if a person sat there. speed: a long history is rated.
"""

import datetime
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from ai import arena
from ai.levels import ladder
from ai.parallel import cluster
from ai.rating import Rater, Rating
from ai.strength import ELO_SCALE
from core import catalog
from net.cli.arguments import Parser
from tui.storage import rating
from tui.storage.history import History, Played

TABLES = [(game, n) for game in catalog.GAMES for n in catalog.game_info(game).players if n > 1]
CHECKED_AFTER = (1, 5, 20, 100)  # games
BEYOND_LADDER = 150  # the players' strengths are spread evenly over the ladder and this much more
MISMATCH = 300  # how much weaker or stronger the bots are, as far as the ladder goes
NORMAL_NOISE = 200  # Elo's own figure, which gives two players nearly the same odds as Gumbel noise
IMPROVEMENT, GAMES_TO_IMPROVE = 400, 100
CHEAP_LEVELS = ("easy", "casual", "steady", "normal")
AMPLE_SECONDS = 60.0  # so that a level's own number of simulations ends its search on any machine
LONG_HISTORY = 2000

Draw = Callable[[Sequence[float], Random], list[float]]  # the scores of players of these strengths


def gumbel(strengths: Sequence[float], chance: Random) -> list[float]:
    return [each - ELO_SCALE * math.log(chance.expovariate(1)) for each in strengths]


def normal(strengths: Sequence[float], chance: Random) -> list[float]:
    return [chance.gauss(each, NORMAL_NOISE) for each in strengths]


def with_ties(strengths: Sequence[float], chance: Random) -> list[float]:
    """A seventh of the pairs of equal players tie."""
    return [score // 100 for score in normal(strengths, chance)]


def lucky_places(share: float, strengths: Sequence[float], chance: Random) -> list[float]:
    """In this share of the games, the order of the losers is pure luck."""
    scores = gumbel(strengths, chance)
    if chance.random() >= share:
        return scores
    return [2000 if score == max(scores) else chance.uniform(0, 1000) for score in scores]


class Model(NamedTuple):
    draw: Draw
    gain: float = 0  # in strength, with each game


MODELS = {
    "gumbel": Model(gumbel),
    "normal": Model(normal),
    "ties": Model(with_ties),
    "improving": Model(normal, IMPROVEMENT / GAMES_TO_IMPROVE),
    "half luck": Model(partial(lucky_places, 0.5)),
    "all luck": Model(partial(lucky_places, 1.0)),
}
# The rating that the bots are picked for, from the player's strength and their rating.
RIVALS: dict[str, Callable[[float, int], float]] = {
    "matched": lambda strength, shown: shown,
    "weaker": lambda strength, shown: strength - MISMATCH,
    "stronger": lambda strength, shown: strength + MISMATCH,
}


class Check(NamedTuple):
    games: int
    rating: Rating
    strength: float

    @property
    def covered(self) -> bool:
        return abs(self.rating.value - self.strength) <= self.rating.margin


def row(game: str, bots: Sequence[str], scores: list[int], winners: list[int]) -> Played:
    """The player has the first seat."""
    return Played(
        table="0",
        game=game,
        date=datetime.date.min,
        names=[""] * len(scores),
        bots=[None, *bots],
        own=[0],
        scores=scores,
        winners=winners,
        save="",
    )


def drawn_game(game: str, strength: float, bots: list[str], draw: Draw, chance: Random) -> Played:
    scores = [round(s) for s in draw([strength, *[ladder(game)[each] for each in bots]], chance)]
    return row(game, bots, scores, [seat for seat, s in enumerate(scores) if s == max(scores)])


def career(
    game: str, seats: int, model: str, rivals: str, seed: int, checked_after: Sequence[int]
) -> Iterator[Check]:
    chance, rater = Random(f"{game} {seats} {model} {rivals} {seed}"), Rater(game)
    draw, gain = MODELS[model]
    low, *_, high = ladder(game).values()
    strength = chance.uniform(low - BEYOND_LADDER, high + BEYOND_LADDER - gain * GAMES_TO_IMPROVE)
    for games in range(1, max(checked_after) + 1):
        strength += gain
        bots = rating.even_match(game, RIVALS[rivals](strength, rater.rating.value), seats - 1)
        rater.add(rating.outcome_of(drawn_game(game, strength, bots, draw, chance)))
        if games in checked_after:
            yield Check(games, rater.rating, strength)


def careers(players: int, case: tuple[tuple[str, int], str, str]) -> list[Check]:
    table, model, rivals = case
    return [
        c for seed in range(players) for c in career(*table, model, rivals, seed, CHECKED_AFTER)
    ]


def real_game(game: str, seats: int, seed: int) -> list[tuple[str, Played]]:
    """For each seat, its level and the game as its history would have it."""
    levels = Random(seed).choices([each for each in ladder(game) if each in CHEAP_LEVELS], k=seats)
    results = arena.Match(game, levels, [AMPLE_SECONDS] * seats, seed).play(0)
    rows = []
    for seat in range(seats):
        order, bots = results[seat:] + results[:seat], levels[seat + 1 :] + levels[:seat]
        winners = [place for place, each in enumerate(order) if each.win]
        rows.append((levels[seat], row(game, bots, [each.score for each in order], winners)))
    return rows


def checks_of(game: str, level: str, rows: list[Played]) -> Iterator[Check]:
    """For each length of history, the games are cut into as many as they fill."""
    for games in CHECKED_AFTER:
        for end in range(games, len(rows) + 1, games):
            found = rating.ratings(History(games=rows[end - games : end]), game)[-1]
            yield Check(games, found, ladder(game)[level])


def report(label: str, checks: list[Check]) -> None:
    cells = []
    for games in CHECKED_AFTER:
        if some := [check for check in checks if check.games == games]:
            covered = statistics.fmean(check.covered for check in some)
            margin = statistics.median(check.rating.margin for check in some)
            settled = statistics.fmean(not check.rating.provisional for check in some)
            cells.append(f"{covered:6.1%} of {len(some):<5} ±{margin:<4.0f} {settled:4.0%}")
    print(f"{label:20}", " | ".join(cells), flush=True)


def check_simulated(players: int, address: str | None) -> None:
    cases = list(product(TABLES, MODELS, RIVALS))
    with cluster.workers(address, len(cases)) as workers:
        found = dict(zip(cases, workers.map(partial(careers, players), cases), strict=True))
    by_table: dict[str, list[Check]] = defaultdict(list)
    by_model: dict[str, list[Check]] = defaultdict(list)
    for ((game, seats), model, rivals), checks in found.items():
        by_table[f"{game}, {seats}"] += checks
        by_model[f"{model}, {rivals}"] += checks
    for label, checks in (by_table | by_model).items():
        report(label, checks)
    for model in MODELS:
        share, games, ((game, seats), _, rivals) = min(
            (statistics.fmean(c.covered for c in found[case] if c.games == games), games, case)
            for case, games in product(cases, CHECKED_AFTER)
            if case[1] == model
        )
        print(f"the worst of {model}: {share:.0%} in {game}, {seats}, {rivals}, after {games}")


def check_bots(games: int, address: str | None) -> None:
    everything = []
    with cluster.workers(address, games) as workers:
        for game, seats in TABLES:
            by_level = defaultdict(list)
            for rows in workers.map(partial(real_game, game, seats), range(games)):
                for level, played in rows:
                    by_level[level].append(played)
            checks = [c for level, rows in by_level.items() for c in checks_of(game, level, rows)]
            report(f"{game}, {seats}", checks)
            everything += checks
    report("all", everything)


def check_speed() -> None:
    chance = Random(0)
    for game, seats in TABLES:
        tables = (chance.choices([*ladder(game)], k=seats - 1) for _ in range(LONG_HISTORY))
        history = History(games=[drawn_game(game, 1500, bots, gumbel, chance) for bots in tables])
        started, used = time.perf_counter(), time.process_time()
        rating.ratings(history, game)
        wall, cpu = time.perf_counter() - started, time.process_time() - used
        print(f"{game}, {seats}: {LONG_HISTORY} games take {wall:.2f} s, and {cpu:.2f} s of CPU")


def main() -> None:
    parser = Parser("rating.py", str(__doc__))
    parser.add_argument("check", choices=["simulated", "bots", "speed"])
    parser.add_argument("--players", type=int, default=200, help="simulated, for each case")
    parser.add_argument("--games", type=int, default=100, help="of bots, for each size of table")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if min(args.players, args.games) < 1:
        parser.error("--players and --games must be 1 or more")
    if args.check == "speed":
        check_speed()
        return
    print(f"After {CHECKED_AFTER} games: the share covered, the median margin, the share settled")
    if args.check == "simulated":
        check_simulated(args.players, args.cluster)
    else:
        check_bots(args.games, args.cluster)


if __name__ == "__main__":
    main()
