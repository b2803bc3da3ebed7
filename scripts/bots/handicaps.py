"""Tunes the levels of Underwater Cities, so that each scores as fast as ever with a new network.

A level plays itself in batches of two-player games. After each, its handicap takes a step against
the excess of points, and the steps shrink (Robbins and Monro's stochastic approximation).
"""

import statistics
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit

import ai
import core
from ai.bots import SearchBot
from ai.levels import handicaps
from ai.parallel import cluster, failures
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
GAME = "cities"
FIRST_SEED = 500_000  # the ladder is measured on other deals
BATCHES = 6
# About what makes a level score one part in a hundred less: so much more noise, or this share of
# its simulations.
NOISE_FOR_A_PERCENT = 0.09
SIMULATIONS_FOR_A_PERCENT = 0.6

Handicap = dict[str, float]


def pace(level: str, handicap: Handicap, seed: int) -> float:
    """Points in a round, in one game."""
    played, bots = core.new_game(GAME, 2, seed), []
    for seat in range(played.players):
        bot = ai.make_bot(level, seed * 2 + seat)
        assert isinstance(bot, SearchBot)
        bot.handicap = handicap
        bots.append(bot)
    while seats := played.waiting():
        played.apply(seats[0], bots[seats[0]].choose(played, seats[0]))
    return statistics.fmean(played.scores()) / played.round


def weakened(handicap: Handicap, percent: float) -> Handicap:
    if "noise" in handicap:
        noise = handicap["noise"] + NOISE_FOR_A_PERCENT * percent
        return handicap | {"noise": round(max(0.0, noise), 2)}
    simulations = handicap["simulations"] * SIMULATIONS_FOR_A_PERCENT**percent
    return handicap | {"simulations": max(1, round(simulations))}


def tuned(pool: Executor, level: str, games: int) -> Handicap:
    handicap, size = handicaps(GAME)[level], games // BATCHES
    for batch in range(BATCHES):
        seeds = range(FIRST_SEED + batch * size, FIRST_SEED + (batch + 1) * size)
        found = statistics.fmean(pool.map(partial(pace, level, handicap), seeds))
        print(f"{level}: a pace of {found:.2f} with {handicap}", flush=True)
        excess = 100 * (found - handicap["pace"]) / handicap["pace"]
        handicap = weakened(handicap, excess / max(1, batch))
    return handicap


def main() -> None:
    parser = Parser("handicaps.py", str(__doc__))
    parser.add_argument("game", choices=[GAME])
    parser.add_argument("--only", choices=handicaps(GAME), help="one level")
    parser.add_argument("--games", type=int, default=180, help="for each level")
    parser.add_argument("--ship", action="store_true", help="put the results in the checkout")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if args.games < BATCHES:
        parser.error(f"--games must be {BATCHES} or more")
    path = ROOT / "ai" / GAME / "handicaps.toml"
    document: Any = tomlkit.parse(path.read_text("utf-8"))
    with failures.reported(parser), cluster.workers(args.cluster, args.games) as pool:
        for level in [args.only] if args.only else handicaps(GAME):
            document[level].update(tuned(pool, level, args.games))
    print(tomlkit.dumps(document), end="")
    if args.ship:
        path.write_text(tomlkit.dumps(document), "utf-8")


if __name__ == "__main__":
    main()
