"""Estimates how much better than `hard` anyone could play Undermined, by long rollouts.

In each game of four `hard` bots, one decision is picked at random. Its best few moves are rolled
out, in the same samples and with the luck taken out. Half of the rollouts choose a move, and the
other half say what that gains over the move that was played, so noise can't pass for a gain. The
gain times the seat's number of decisions is what such rollouts would add to its chance of winning.
"""

import argparse
import math
import statistics
from functools import partial
from random import Random
from typing import Any

import ai
import core
from ai import cluster, network
from ai.bots import SearchBot
from ai.estimator import Estimator
from ai.evaluator import evaluator_for
from ai.levels import SEARCH_LEVELS
from ai.record import Record
from ai.undermined.features.seat import VERSION
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core import Game, Move
from core.undermined.model.state import Step
from core.undermined.rules import flow
from net.cli.arguments import Parser

SIMULATIONS = 300
OTHER_MOVES = 3
PAUSES = (Step.DICE, Step.MINE, Step.END_TURN)


def decisions(players: int, seed: int) -> list[tuple[Game, Move]]:
    """Those of one seat that had a choice, each with the move that was played."""
    game, found = core.new_game("undermined", players, seed), []
    bots = [ai.make_bot("hard", seed * 8 + s, simulations=SIMULATIONS) for s in range(players)]
    while seats := game.waiting():
        move = bots[seats[0]].choose(game, seats[0])
        moves = evaluator_for(game).hint_moves(game, seats[0])
        if seats[0] == 0 and move in moves and len(moves) > 1:
            found.append((game.copy(), move))
        game.apply(seats[0], move)
    return found


def rollout(game: Game, move: Any, seed: int, rounds: int, estimator: Estimator) -> float:
    sample: Any = game.sample(0, seed).copy(log=False)
    state, players = sample.state, game.players
    flow.play(state, 0, move, PAUSES)
    playout = Playout(state, [estimator] * players, seed, Record(players))
    while not state.over and (
        state.turn < game.turn + rounds * players or state.stack[-1].step is not Step.END_TURN
    ):
        playout.turn()
    return Outlook(state, Viewpoint(state, 0, estimator)).chances()[0] - playout.record.luck[0]


def gain(args: argparse.Namespace, seed: int) -> float:
    found = decisions(args.players, seed)
    game, played = Random(seed).choice(found)
    judge = SearchBot(SEARCH_LEVELS["hard"], seed, None, SIMULATIONS, rival="")
    regrets = judge.analyse(game, 0, evaluator_for(game).hint_moves(game, 0))
    others = [move for move in sorted(regrets, key=regrets.__getitem__) if move != played]
    estimator = Estimator(network.Network(network.shipped("undermined", VERSION)))

    def worth(move: Move, seeds: range) -> float:
        return statistics.fmean(rollout(game, move, s, args.rounds, estimator) for s in seeds)

    choosing, judging = range(0, args.rollouts, 2), range(1, args.rollouts, 2)
    best = max([played, *others[:OTHER_MOVES]], key=partial(worth, seeds=choosing))
    return 0.0 if best == played else len(found) * (worth(best, judging) - worth(played, judging))


def main() -> None:
    parser = Parser("ceiling.py", str(__doc__))
    parser.add_argument("--players", type=int, choices=range(2, 7), default=4)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--rollouts", type=int, default=256, help="of a move, in both halves")
    parser.add_argument("--rounds", type=int, default=2, help="until the network takes over")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if min(args.games, args.rollouts) < 2 or args.rounds < 1:
        parser.error("--games and --rollouts must be 2 or more, and --rounds 1 or more")
    with cluster.workers(args.cluster, args.games) as workers:
        gains = list(workers.map(partial(gain, args), range(args.games)))
    margin = 1.96 * statistics.stdev(gains) / math.sqrt(args.games)
    print(f"long rollouts add {statistics.fmean(gains):.1%} ± {margin:.1%} to the wins of hard")


if __name__ == "__main__":
    main()
