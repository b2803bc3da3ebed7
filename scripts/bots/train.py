"""Trains a game's network by self-play. Run it again with the same folder to go on.

In each generation the newest network plays the best one so far, and takes its place only if it
comes out ahead. The next network then learns from the latest generations' games.
"""

from __future__ import annotations

import shutil
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ai.parallel import cluster
from core import catalog
from core.packs.reader import read_pack
from net.cli.arguments import Parser

if TYPE_CHECKING:
    from ai.training.run import Report

ROOT = Path(__file__).resolve().parents[2]
HOW_TO_GO_ON = "The same command goes on from the last checkpoint."


def packs_of(game: str) -> tuple[str, ...]:
    """The built-in cards, and those of each release."""
    released = sorted(ROOT.glob(f"tests/release/fixtures/*/data/packs/exported-{game}"))
    return (catalog.new_game(game).pack, *[read_pack(folder).source for folder in released])


def line(report: Report, minutes: float) -> str:
    progress = report.progress
    errors = ", ".join(f"{name} {error:.4g}" for name, error in report.errors.items())
    return (
        f"{minutes:5.1f} min, {progress.games:,} games: network {progress.generation - 1} is"
        f" {report.merit:+.3f} ± {report.margin:.3f} above par;"
        f" {progress.champion} is the best. {report.score:.1f} points with two players;"
        f" errors: {errors}"
    )


def main() -> None:
    parser = Parser("train.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("folder", type=Path, help="for the checkpoints; it needs a few GB")
    parser.add_argument("--hours", type=float, default=8, help="no generation begins after that")
    parser.add_argument("--games", type=int, default=2000, help="in a generation")
    parser.add_argument("--remember", type=int, default=10, help="generations, to learn from")
    parser.add_argument("--passes", type=int, default=1, help="over those, in a generation")
    parser.add_argument("--rate", type=float, default=5e-4, help="of learning")
    parser.add_argument("--searched", type=float, default=0.015, help="the share of full searches")
    parser.add_argument("--fresh", action="store_true", help="ignore the shipped weights")
    parser.add_argument("--ship", action="store_true", help="put the best network in the checkout")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args, started = parser.parse_args(), time.monotonic()
    if min(args.games, args.remember, args.passes, args.rate) <= 0:
        parser.error("--games, --remember, --passes and --rate must be above 0")
    if not 0 <= args.searched <= 1:
        parser.error("--searched must be from 0 to 1")
    try:  # only here, since every worker imports this module and none needs JAX
        from ai.training.run import Run, Settings
    except ModuleNotFoundError as missing:
        sys.exit(f"Training needs {missing.name}. Use a Python with: pip install '.[training]'")
    numbers = (args.games, args.remember, args.passes, args.rate, args.searched)
    try:
        run = Run(args.folder, Settings(args.game, packs_of(args.game), *numbers, args.fresh))
        with cluster.workers(args.cluster, args.games) as workers:
            for report in run.generations(workers) if args.hours else ():
                print(line(report, (time.monotonic() - started) / 60), flush=True)
                if time.monotonic() - started > args.hours * 3600:
                    break
    except cluster.WorkersError as error:
        parser.error(f"{error}. {HOW_TO_GO_ON}")
    except (ValueError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, f"Stopped. {HOW_TO_GO_ON}\n")
    if args.ship:
        shutil.copyfile(
            run.weights_file(run.progress.champion), ROOT / "ai" / args.game / "weights.npz"
        )


if __name__ == "__main__":
    main()
