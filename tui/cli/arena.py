"""The `uc-arena` command."""

import argparse
import json
import math
import sys
from typing import Final

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

import ai
from ai import loader
from ai.arena import Match, Standing, standing
from core import build
from net.cli.arguments import Parser, chosen_game, chosen_options, games_help, words

MAX_GAMES: Final = 100_000


def _parser() -> Parser:
    parser = Parser("uc-arena", "Play bots against each other, on all cores.")
    parser.add_argument("game", metavar="GAME", help=games_help())
    parser.add_argument(
        "--bots",
        required=True,
        metavar="A,B",
        help=f"one for each seat: {', '.join(ai.LEVELS)}, or FILE.py:Class for your own",
    )
    parser.add_argument(
        "--games",
        type=int,
        metavar="N",
        help="each deal is played from every seat (default: 10 deals)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first deal")
    parser.add_argument(
        "--think",
        type=_times,
        default=[None],
        metavar="S",
        help="seconds per turn for all, or S,S with one for each bot (default: the level's own)",
    )
    parser.add_argument(
        "--simulations",
        type=int,
        metavar="N",
        help="per decision, in place of a time; the results then depend on the seed alone",
    )
    parser.add_argument(
        "--rivals", type=words, default=[], metavar="NAME,NAME", help="who the first bots are"
    )
    parser.add_argument("--cluster", metavar="ADDRESS", help="play on a Dask scheduler's workers")
    parser.add_variant_arguments()
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    return parser


def _times(text: str) -> list[float]:
    try:
        times = [float(part) for part in text.split(",")]
    except ValueError:
        times = [math.nan]
    if not all(0 < seconds < math.inf for seconds in times):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return times


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    bots = [loader.normalise_name(name) for name in args.bots.split(",") if name.strip()]
    games = 10 * len(bots) if args.games is None else args.games
    think = args.think * len(bots) if len(args.think) == 1 else args.think
    if len(think) != len(bots):
        parser.error(f"--think has {len(think)} times for {len(bots)} bots")
    build.request_compiling()
    try:
        match = Match(
            chosen_game(args).name,
            bots,
            think,
            args.seed,
            chosen_options(args),
            pack=args.pack and args.pack.source,
            simulations=args.simulations,
            rivals=args.rivals,
            cluster=args.cluster,
        )
        match.check()
        if not 1 <= games <= MAX_GAMES:
            raise ValueError(f"--games must be from 1 to {MAX_GAMES:,}, not {games}")
        standings = play(match, games)
    except ValueError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    if args.json:
        summary = {"game": match.game, "games": games, "seed": match.seed}
        print(json.dumps(summary | {"bots": [each.model_dump() for each in standings]}))
    else:
        show(standings, games)


def play(match: Match, games: int) -> list[Standing]:
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        results = list(bar.track(match.results(range(games)), games, description="Playing"))
    return list(map(standing, match.bots, zip(*results, strict=True)))


def show(standings: list[Standing], games: int) -> None:
    table = Table("bot", box=None, pad_edge=False)
    for title in (f"wins of {games}", "95% interval", "mean score", "s/turn", "slowest"):
        table.add_column(title, justify="right")
    for each in standings:
        margin = f" ± {each.mean_score - each.score_interval[0]:.1f}" if each.score_interval else ""
        table.add_row(
            Text(each.bot),
            f"{each.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*each.win_interval),
            f"{each.mean_score:.1f}{margin}",
            f"{each.seconds_per_turn:.3f}",
            f"{each.slowest_turn:.3f}",
        )
    Console().print(table)


if __name__ == "__main__":
    main()
