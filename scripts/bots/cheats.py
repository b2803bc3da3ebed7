"""Sets scripted cheats among three of the cast in Undermined, and prints how often each wins.

A cheat plays as its seat's rival does, but for its one trick, and plays each deal from every seat.
The bots always answer a position in the same way, so a trick that changes nothing wins exactly 25%.
Taking the luck of dice and finds out of the results leaves their mean as it is, with less noise.
"""

import argparse
import statistics
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from undermined_cheats import CHEATS

import ai
import core
from ai.margins import spell_share
from ai.parallel import cluster, failures
from ai.record import Record
from ai.rivals import cast
from ai.training.trainer import final_chances
from ai.undermined.evaluator import shipped_estimator
from ai.undermined.playout import Playout
from core import Game, Move
from net.cli.arguments import Parser

PLAYERS = 4


@dataclass(frozen=True)
class RepeatableBot:
    """Its choice doesn't depend on how many questions it has been asked before."""

    level: str
    simulations: int
    rival: str

    def choose(self, game: Game, seat: int) -> Move:
        bot = ai.make_bot(self.level, game.turn, simulations=self.simulations, rival=self.rival)
        return bot.choose(game, seat)


def share_of_wins(args: argparse.Namespace, name: str, deal: int) -> tuple[float, float]:
    """As it came out, and without the luck."""
    rivals = Random(deal).sample(cast.names("undermined"), PLAYERS)
    honest = [RepeatableBot(args.level, args.simulations, rival) for rival in rivals]
    judges, wins, luck = [shipped_estimator()] * PLAYERS, [], []
    for own in range(PLAYERS):
        game: Any = core.new_game("undermined", PLAYERS, deal)
        cheat = CHEATS[name](honest[own])
        playout = Playout(game.state, judges, deal, Record(PLAYERS))
        while seats := playout.waiting():
            move: Any = (cheat if seats[0] == own else honest[seats[0]]).choose(game, seats[0])
            playout.play(seats[0], move)
        wins.append(final_chances(game)[own])
        luck.append(playout.record.luck[own])
    return statistics.fmean(wins), statistics.fmean(wins) - statistics.fmean(luck)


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
    with failures.reported(parser), cluster.workers(args.cluster, deals) as workers:
        for name in [args.only] if args.only else CHEATS:
            shares = workers.map(partial(share_of_wins, args, name), range(deals))
            won, earned = zip(*shares, strict=True)
            print(f"{name:16} {spell_share(won)}; without luck {spell_share(earned)}", flush=True)


if __name__ == "__main__":
    main()
