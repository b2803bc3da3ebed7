"""Judges a bot in minutes, by what its moves lose in a fixed set of deeply analysed decisions.

The first run writes the set to the file, and goes on where it stopped. Later runs, with other code
or other weights, are measured against the same analysis. Its own noise adds the same amount to
every bot's regret, so only the differences between runs mean anything.
"""

import json
import statistics
from functools import partial
from pathlib import Path
from random import Random

import ai
import core
from ai.evaluator import evaluator_for
from ai.margins import margin
from ai.parallel import cluster, failures
from ai.search import Search
from core import Game, catalog
from core.chance import Chance
from net.cli.arguments import Parser

FIRST_SEED = 600_000  # no duel or ladder is played on these deals
SIMULATIONS = 600
MOVES = 7  # the tree's best, which are rolled out


def decision(name: str, number: int) -> tuple[Game, int]:
    """One with several moves, from a two-player game among `greedy` bots."""
    game, bot = core.new_game(name, 2, FIRST_SEED + number), ai.make_bot("greedy", number)
    found = []
    while seats := game.waiting():
        if len(game.choices(seats[0])) > 2 and not evaluator_for(game).is_bargaining(game):
            found.append((game.copy(log=False), seats[0]))
        game.apply(seats[0], bot.choose(game, seats[0]))
    return Random(number).choice(found)


def analysed(name: str, rollouts: int, number: int) -> str:
    """A line of the file. A move that is not rolled out keeps its distance in the tree."""
    game, seat = decision(name, number)
    evaluator = evaluator_for(game)
    search = Search(evaluator.position(game, seat), seat, evaluator.value_noise, Chance(number))
    for _ in range(SIMULATIONS):
        if not search.root.solved:
            search.simulate()
    tried, horizon = search.tried(), evaluator.longest_horizon
    values = [
        statistics.fmean(search.rollout(edge, seed, horizon) for seed in range(rollouts))
        for edge in tried[:MOVES]
    ]
    values += [values[0] + edge.value - tried[0].value for edge in tried[MOVES:]]
    regrets = [(edge.move, max(values) - value) for edge, value in zip(tried, values, strict=True)]
    return json.dumps({"dump": game.dump(), "seat": seat, "regrets": regrets})


def regret(level: str, think: float | None, simulations: int | None, line: str) -> float:
    known = json.loads(line)
    bot, regrets = ai.make_bot(level, 0, think, simulations), dict(known["regrets"])
    move = bot.choose(core.load_game(known["dump"]), known["seat"])
    return float(regrets.get(move, max(regrets.values())))


def main() -> None:
    parser = Parser("regret.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("file", type=Path, help="of the decisions; each takes about 50 kB")
    parser.add_argument("--decisions", type=int, default=600)
    parser.add_argument("--rollouts", type=int, default=48, help="of a move, in the analysis")
    parser.add_argument("--level", choices=ai.LEVELS, default="hard")
    parser.add_argument("--think", type=float, help="seconds a turn")
    parser.add_argument("--simulations", type=int, help="for a decision, in place of a time")
    args = parser.parse_args()
    if args.decisions < 2 or args.rollouts < 1:
        parser.error("--decisions must be 2 or more, and --rollouts 1 or more")
    with failures.reported(parser), cluster.workers(None, args.decisions) as pool:
        ai.make_bot(args.level, 0, args.think, args.simulations)
        with args.file.open("a+", encoding="utf-8", buffering=1) as file:
            file.seek(0)
            lines = file.read().splitlines()[: args.decisions]
            missing = range(len(lines), args.decisions)
            for line in pool.map(partial(analysed, args.game, args.rollouts), missing):
                lines.append(line)
                file.write(line + "\n")
        regrets = list(pool.map(partial(regret, args.level, args.think, args.simulations), lines))
    print(f"mean regret {statistics.fmean(regrets):.4f} ± {margin(regrets):.4f}")


if __name__ == "__main__":
    main()
