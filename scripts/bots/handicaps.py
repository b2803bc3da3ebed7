"""Tunes each weaker level's noise, so that it scores as fast as ever with a new network.

A level plays itself in batches of two-player games. After each, the noise takes a step against the
excess of points, and the steps shrink (Robbins and Monro's stochastic approximation).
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
from core import catalog
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
FIRST_SEED = 500_000  # the ladder is measured on other deals
GAMES = {"cities": 180, "undermined": 720}  # for each level
BATCHES = 6
# About how much more noise makes a level score one part in a hundred less.
NOISE_FOR_A_PERCENT = {"cities": 0.09, "undermined": 0.08}


def pace(game: str, level: str, noise: float, seed: int) -> float:
    """Points in a round, in one game."""
    played, bots = core.new_game(game, 2, seed), []
    for seat in range(played.players):
        bot = ai.make_bot(level, seed * 2 + seat)
        assert isinstance(bot, SearchBot)
        bot.noise = noise
        bots.append(bot)
    while seats := played.waiting():
        played.apply(seats[0], bots[seats[0]].choose(played, seats[0]))
    return statistics.fmean(played.scores()) / played.round


def tuned_noise(pool: Executor, game: str, level: str, games: int) -> float:
    noise, target = handicaps(game)[level]["noise"], handicaps(game)[level]["pace"]
    size = games // BATCHES
    for batch in range(BATCHES):
        seeds = range(FIRST_SEED + batch * size, FIRST_SEED + (batch + 1) * size)
        found = statistics.fmean(pool.map(partial(pace, game, level, noise), seeds))
        print(f"{level}: a pace of {found:.3f} for {target} with noise {noise:.2f}", flush=True)
        excess = 100 * (found - target) / target
        noise = max(0.0, noise + NOISE_FOR_A_PERCENT[game] * excess / max(1, batch))
    return round(noise, 2)


def main() -> None:
    parser = Parser("handicaps.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--games", type=int, help="for each level")
    parser.add_argument("--ship", action="store_true", help="put the results in the checkout")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if args.games is not None and args.games < BATCHES:
        parser.error(f"--games must be {BATCHES} or more")
    path = ROOT / "ai" / args.game / "handicaps.toml"
    document: Any = tomlkit.parse(path.read_text("utf-8"))
    with failures.reported(parser), cluster.workers(args.cluster, GAMES[args.game]) as pool:
        for level in [name for name, known in handicaps(args.game).items() if "pace" in known]:
            document[level]["noise"] = tuned_noise(
                pool, args.game, level, args.games or GAMES[args.game]
            )
    print(tomlkit.dumps(document), end="")
    if args.ship:
        path.write_text(tomlkit.dumps(document), "utf-8")


if __name__ == "__main__":
    main()
