"""Sets scripted cheats among three bots in Undermined, and prints how often each wins.

A cheat plays as the others do, but for its one trick, and plays each deal from every seat. The bots
always answer a position in the same way, so a trick that changes nothing wins exactly 25%.
"""

import argparse
import math
import statistics
from dataclasses import dataclass
from functools import partial

from undermined_cheats import CHEATS

import ai
import core
from ai import cluster
from ai.evaluator import final_chances
from core import Game, Move
from net.cli.arguments import Parser

PLAYERS = 4


@dataclass(frozen=True)
class RepeatableBot:
    """Its choice doesn't depend on how many questions it has been asked before."""

    level: str
    simulations: int

    def choose(self, game: Game, seat: int) -> Move:
        return ai.make_bot(self.level, game.turn, simulations=self.simulations).choose(game, seat)


def share_of_wins(args: argparse.Namespace, name: str, deal: int) -> float:
    honest, wins = RepeatableBot(args.level, args.simulations), []
    for own in range(PLAYERS):
        game, cheat = core.new_game("undermined", PLAYERS, deal), CHEATS[name](honest)
        while seats := game.waiting():
            game.apply(seats[0], (cheat if seats[0] == own else honest).choose(game, seats[0]))
        wins.append(final_chances(game)[own])
    return statistics.fmean(wins)


def main() -> None:
    parser = Parser("cheats.py", str(__doc__))
    parser.add_argument("--only", choices=CHEATS, help="one cheat, since each takes long")
    parser.add_argument("--level", choices=ai.LEVELS, default="hard")
    parser.add_argument("--simulations", type=int, default=300, help="per decision")
    parser.add_argument("--games", type=int, default=1000, help="for each cheat")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    deals = args.games // PLAYERS
    if deals < 2 or args.simulations < 1:
        parser.error(f"--games must be {2 * PLAYERS} or more, and --simulations 1 or more")
    with cluster.workers(args.cluster, deals) as workers:
        for name in [args.only] if args.only else CHEATS:
            shares = list(workers.map(partial(share_of_wins, args, name), range(deals)))
            margin = 1.96 * statistics.stdev(shares) / math.sqrt(deals)
            print(f"{name:16} {statistics.fmean(shares):.1%} ± {margin:.1%}", flush=True)


if __name__ == "__main__":
    main()
