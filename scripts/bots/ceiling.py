"""Estimates how much better than `hard` anyone could play Undermined, by long rollouts.

In each game of `hard` bots, a few decisions of one seat are picked at random. The best few moves
are rolled out, in the same samples and with the luck taken out, and one is chosen by those results
and the search's values together. Fresh rollouts say what it gains over the move that was played, so
noise can't pass for a gain. The mean gain times the seat's number of decisions is what such
rollouts would add to its chance of winning.
"""

import argparse
import statistics
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import ai
import core
from ai.bots import SearchBot
from ai.coach.game_coach import coach_for
from ai.estimator import Estimator
from ai.evaluator import evaluator_for
from ai.levels import SEARCH_LEVELS
from ai.margins import spell_share
from ai.parallel import cluster, failures
from ai.record import Record
from ai.rollouts import Candidate
from ai.undermined.evaluator import shipped_estimator
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core import Game, Move
from core.undermined.model.state import Step
from net.cli.arguments import Parser

SIMULATIONS = 300
DECISIONS = 4  # in each game
OTHER_MOVES = 3
SEARCH_ERROR = 0.01  # of a chance of winning, in the lead of one move over another
STANDARD_ERRORS = 2.0  # how far behind a move must be to drop out
ROLLOUTS_AT_ONCE = 8  # after fewer, one freak result could put the best move out

RollOut = Callable[[Game, Move, int], float]


def decisions(players: int, seed: int) -> list[tuple[Game, Move]]:
    """Those of one seat that had a choice, each with the move that was played."""
    game, found = core.new_game("undermined", players, seed), []
    bots = [ai.make_bot("hard", seed * 8 + s, simulations=SIMULATIONS) for s in range(players)]
    while seats := game.waiting():
        move = bots[seats[0]].choose(game, seats[0])
        moves = coach_for(game).hint_moves(game, seats[0])
        if seats[0] == 0 and move in moves and len(moves) > 1:
            found.append((game.copy(), move))
        game.apply(seats[0], move)
    return found


def rollout(game: Game, move: Any, seed: int, rounds: int, estimator: Estimator) -> float:
    sample: Any = game.sample(0, seed).copy(log=False)
    state, players = sample.state, game.players
    playout = Playout(state, [estimator] * players, seed, Record(players))
    playout.play(0, move)
    while not state.over and (
        state.turn < game.turn + rounds * players or state.stack[-1].step is not Step.END_TURN
    ):
        playout.turn()
    return Outlook(state, Viewpoint(state, 0, estimator)).chances()[0] - playout.record.luck[0]


def best_move(game: Game, played: Move, roll_out: RollOut, seeds: range) -> Move:
    """A move drops out of the rollouts once it is clearly behind."""
    evaluator = evaluator_for(game)
    judge = SearchBot(SEARCH_LEVELS["hard"], seeds[0], None, SIMULATIONS, rival="")
    search, _ = judge.examine(game, 0, coach_for(game).hint_moves(game, 0))
    edges = sorted(search.tried(), key=lambda edge: edge.move != played)[: 1 + OTHER_MOVES]
    remaining = [Candidate(edge, evaluator.rollout_noise) for edge in edges]
    leader = remaining[0]
    for start in range(0, len(seeds), ROLLOUTS_AT_ONCE):
        for candidate in remaining:
            batch = seeds[start : start + ROLLOUTS_AT_ONCE]
            candidate.results += [roll_out(game, candidate.edge.move, seed) for seed in batch]
        for candidate in remaining:
            if candidate.lead_over(leader, SEARCH_ERROR)[0] > 0:
                leader = candidate
        leads = [(each, *each.lead_over(leader, SEARCH_ERROR)) for each in remaining]
        remaining = [each for each, lead, error in leads if lead > -STANDARD_ERRORS * error]
        if len(remaining) == 1:
            break
    return leader.edge.move


def gain(args: argparse.Namespace, seed: int) -> float:
    """Over a whole game."""
    found, gains = decisions(args.players, seed), []
    estimator = shipped_estimator()
    roll_out = partial(rollout, rounds=args.rounds, estimator=estimator)
    choosing, judging = range(args.rollouts), range(args.rollouts, 2 * args.rollouts)
    for game, played in Random(seed).choices(found, k=DECISIONS):
        best = best_move(game, played, roll_out, choosing)
        seeds = judging if best != played else []
        leads = [roll_out(game, best, each) - roll_out(game, played, each) for each in seeds]
        gains.append(sum(leads) / args.rollouts)
    return len(found) * statistics.fmean(gains)


def main() -> None:
    parser = Parser("ceiling.py", str(__doc__))
    parser.add_argument("--players", type=int, choices=range(2, 7), default=4)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rollouts", type=int, default=256, help="of a move, at most")
    parser.add_argument("--rounds", type=int, default=2, help="until the network takes over")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if min(args.games, args.rollouts) < 2 or args.rounds < 1:
        parser.error("--games and --rollouts must be 2 or more, and --rounds 1 or more")
    with failures.reported(parser), cluster.workers(args.cluster, args.games) as workers:
        gains = list(workers.map(partial(gain, args), range(args.games)))
    print(f"long rollouts add {spell_share(gains)} to the wins of hard")


if __name__ == "__main__":
    main()
