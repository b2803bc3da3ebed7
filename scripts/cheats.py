"""Sets scripted cheats among three bots in Undermined, and prints how often each wins.

A cheat plays as the others do, but for its one trick. So 25% is par.
"""

import argparse
from functools import partial

from undermined_cheats import CHEATS

import ai
import core
from ai import cluster
from ai.arena import wilson
from ai.evaluator import final_chances
from core.chance import Chance
from net.cli.arguments import Parser

PLAYERS = 4


def play(args: argparse.Namespace, name: str, number: int) -> float:
    deal, own = divmod(number, PLAYERS)
    game, chance = core.new_game("undermined", PLAYERS, deal), Chance(number)
    bots = [ai.make_bot(args.level, chance.bits(), args.think) for _ in range(PLAYERS)]
    bots[own] = CHEATS[name](bots[own])
    while seats := game.waiting():
        game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
    return final_chances(game)[own]


def main() -> None:
    parser = Parser("cheats.py", str(__doc__))
    parser.add_argument("--only", choices=CHEATS, help="one cheat, since each takes hours")
    parser.add_argument("--level", choices=ai.LEVELS, default="hard")
    parser.add_argument("--think", type=float, default=0.25, help="seconds per turn")
    parser.add_argument("--games", type=int, default=1000, help="for each cheat")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    with cluster.workers(args.cluster, args.games) as workers:
        for name in [args.only] if args.only else CHEATS:
            wins = sum(workers.map(partial(play, args, name), range(args.games)))
            low, high = wilson(wins, args.games)
            print(f"{name:16} {wins / args.games:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
