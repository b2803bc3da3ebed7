"""Sets the goals of the built-in challenges from the bots' results, and records their gold games.

The levels that a medal is measured by rise from the first challenge to the last. A goal's points,
or its rounds, are the median of that level's games that meet the rest of the goal. Where silver
asks for a win, bronze is measured on the games that were lost. The other seats are drawn from
the cast, as at a table, which also makes the games of one deal differ.
"""

import json
import statistics
from concurrent.futures import Executor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import tomlkit

import ai
from ai.levels import takes_its_time
from ai.parallel import cluster, failures
from ai.rivals import cast
from core import Game, Move, catalog
from core.packs.challenges import MEDALS, Goal
from core.packs.reader import built_in_challenges
from core.text.marks import plain
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
# For bronze, silver and gold, in equal parts of the list of challenges.
LEVELS = {
    "cities": [
        ("novice", "casual", "normal"),
        ("easy", "steady", "sharp"),
        ("casual", "normal", "tough"),
        ("steady", "sharp", "hard"),
    ],
    "undermined": [("normal", "normal", "normal"), ("normal", "hard", "hard")],
}
SIMULATIONS = 300  # in place of a time, so that every machine gets the same results
MOST_TRIES = 8  # times the games, until three of them meet the rest of a goal


class Trial(NamedTuple):
    game: Game
    moves: list[tuple[int, Move]]


def play(name: str, place: int, level: str, number: int) -> Trial:
    twisted = built_in_challenges(name)[place]
    challenge, levels = twisted.challenge, [level, *twisted.challenge.bots]
    options = challenge.option_values(name)
    game = catalog.game_info(name).deal(len(levels), challenge.seed, options, twisted.source())
    bots, rivals = [], [None, *Random(number).sample(cast.names(name), len(levels) - 1)]
    for seat, (each, rival) in enumerate(zip(levels, rivals, strict=True)):
        simulations = SIMULATIONS if takes_its_time(name, each) else None
        bots.append(ai.make_bot(each, number * 8 + seat, simulations=simulations, rival=rival))
    moves = []
    while seats := game.waiting():
        moves.append((seats[0], bots[seats[0]].choose(game, seats[0])))
        game.apply(*moves[-1])
    return Trial(game, moves)


@cache
def batch(pool: Executor, name: str, place: int, level: str, numbers: range) -> list[Trial]:
    return list(pool.map(partial(play, name, place, level), numbers))


def meets(goal: Goal, trial: Trial) -> bool:
    return all(each.met for each in goal.conditions(trial.game.name, trial.game))


def measured(goal: Goal, trials: list[Trial], least_points: int) -> Goal:
    """The goal with the points and rounds of these games. It asks for `least_points` or more."""
    points = statistics.median_low(trial.game.scores()[0] for trial in trials)
    rounds = statistics.median_low(trial.game.round for trial in trials)
    found = {"points": goal.points and max(points, least_points), "rounds": goal.rounds and rounds}
    return goal.model_copy(update=found)


def main() -> None:
    parser = Parser("challenges.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--games", type=int, default=12, help="for each medal")
    parser.add_argument("--ship", action="store_true", help="put the results in the checkout")
    args = parser.parse_args()
    path, challenges = ROOT / "core" / args.game / "challenges.toml", built_in_challenges(args.game)
    document: Any = tomlkit.parse(path.read_text("utf-8"))
    records = {}
    with failures.reported(parser), cluster.workers(None, args.games) as pool:
        for place, challenge in enumerate(each.challenge for each in challenges):
            levels, least = LEVELS[args.game][place * len(LEVELS[args.game]) // len(challenges)], 1
            for medal, level in zip(MEDALS, levels, strict=True):
                goal, good, games = challenge.goals[medal], list[Trial](), 0
                rest = goal.model_copy(update={"points": None, "rounds": None})
                consoling = medal == "bronze" and challenge.silver.win
                while len(good) < 3 and games < MOST_TRIES * args.games:
                    numbers = range(games, games := games + args.games)
                    trials = batch(pool, args.game, place, level, numbers)
                    trials = [t for t in trials if not (consoling and 0 in t.game.winners())]
                    good += [trial for trial in trials if meets(rest, trial)]
                goal = measured(goal, good, least) if good else goal
                if not (proofs := [trial for trial in good if meets(goal, trial)]):
                    parser.error(f"{challenge.name}: {level} never wins {medal}: ask for less")
                least = (goal.points or 0) + 1
                for key in ("points", "rounds"):
                    if getattr(goal, key):
                        document["challenge"][place][medal][key] = getattr(goal, key)
                share = f"{level} in {len(proofs)} of {games} games"
                print(
                    f"{challenge.name}, {medal}: {plain(goal.text(args.game))} ({share})",
                    flush=True,
                )
            records[challenge.name] = proofs[0].moves
    if args.ship:
        path.write_text(tomlkit.dumps(document), "utf-8")
        lines = ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in records.items())
        record = ROOT / "tests" / "core" / "packs" / f"gold-{args.game}.json"
        record.write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
