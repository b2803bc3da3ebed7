"""Checks the coach against facts, in games whose truth is known.

accuracy: each level of the ladder plays itself. luck: `greedy` plays `easy`, so that skill can't
pass for luck. blunder: `greedy` makes one move that it thinks very bad. hint: a seat follows every
hint. outlook: in Underwater Cities, a costly move's leading source is set against long playouts.
habits: a player has one habit for a run of games, after which it should be named first.
"""

import statistics
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from random import Random

from outlooks import agreements
from planted_habits import PLANTS, with_habit

import ai
import core
from ai.bots import GreedyBot
from ai.coach import course, habits, review
from ai.coach.course import PastMove
from ai.coach.game_coach import coach_of
from ai.coach.hints import hints
from ai.levels import ladder, takes_its_time
from ai.margins import spell_share
from ai.parallel import cluster, failures
from core import Game, Move, catalog
from net.cli.arguments import Parser

PLAYERS = {"cities": 2, "undermined": 4}
SIMULATIONS = {"cities": 1500, "undermined": 300}  # for the best level, in place of a time
# How far behind `greedy` must put a planted move: about what the review calls a blunder.
BLUNDER = {"cities": 6.4, "undermined": 0.10}  # in points, and in the chance of winning
LAST_ROUND_TO_PLANT = 6
HABIT_SEEDS = 7_100_000  # no tuning has seen these deals
GAMES_IN_A_RUN = 4
HABIT_PLAYERS = {"cities": (1, 2, 2, 3), "undermined": (4, 3)}  # in turn

Chooser = Callable[[Game, int], Move]


def play(name: str, seed: int, choosers: list[Chooser]) -> tuple[list[Game], list[PastMove]]:
    game = core.new_game(name, len(choosers), seed)
    steps, moves = [game.copy()], list[PastMove]()
    while seats := game.waiting():
        if game.turn != steps[-1].turn:
            steps.append(game.copy())
        move = choosers[seats[0]](game, seats[0])
        moves.append(PastMove(len(moves), len(steps) - 1, game.copy(log=False), seats[0], move))
        game.apply(seats[0], move)
    return [*steps, game], moves


def bots(name: str, level: str, seed: int) -> list[Chooser]:
    simulations = SIMULATIONS[name] if takes_its_time(name, level) else None
    seeds = range(seed * 8, seed * 8 + PLAYERS[name])
    return [ai.make_bot(level, each, simulations=simulations).choose for each in seeds]


def graded(moves: list[PastMove], seat: int) -> review.Review:
    found = review.Review()
    for _ in review.grade(moves, seat, found):
        pass
    return found


def accuracies(name: str, level: str, seed: int) -> list[float]:
    _, moves = play(name, seed, bots(name, level, seed))
    return [graded(moves, seat).accuracy or 0.0 for seat in range(PLAYERS[name])]


def luck(name: str, seed: int) -> float:
    steps, moves = play(name, seed, [GreedyBot(seed).choose, *bots(name, "easy", seed)[1:]])
    return course.with_luck(course.chances_in(steps), steps, moves).luck[0]


def blunder_is_named(name: str, seed: int) -> bool | None:
    """`None` if the game gave no chance to plant one."""
    bot, from_round = GreedyBot(seed), Random(seed).randint(1, LAST_ROUND_TO_PLANT)
    planted: list[tuple[int, Move]] = []

    def choose(game: Game, seat: int) -> Move:
        values = bot.values(game, seat)
        best, worst = max(values, key=values.__getitem__), min(values, key=values.__getitem__)
        bad = values[best] - values[worst] >= BLUNDER[name]
        if bad and not planted and game.round >= from_round:
            planted.append((game.turn, worst))
            return worst
        return best

    _, moves = play(name, seed, [choose, *bots(name, "greedy", seed)[1:]])
    named = [moves[mistake.number] for mistake in graded(moves, 0).mistakes[:3]]
    return any((past.game.turn, past.move) in planted for past in named) if planted else None


def hints_called_mistakes(name: str, seed: int) -> tuple[int, int]:
    """With the number of decisions."""
    random, (usual, *rivals) = Random(seed), bots(name, "greedy", seed)

    def choose(game: Game, seat: int) -> Move:
        if advice := hints(game.sample(seat, random.getrandbits(32)), seat):
            return advice[0].move
        return usual(game, seat)

    found = graded(play(name, seed, [choose, *rivals])[1], 0)
    return len(found.mistakes), found.decisions


def first_habit(name: str, planted: str, run: int) -> str:
    reviews, sizes = [], HABIT_PLAYERS[name]
    for seed in range(run * GAMES_IN_A_RUN, (run + 1) * GAMES_IN_A_RUN):
        rivals = [GreedyBot(seed + each).choose for each in range(1, sizes[seed % len(sizes)])]
        steps, moves = play(name, seed, [with_habit(name, planted, seed), *rivals])
        reviews.append(graded(moves, 0))
        reviews[-1].lapses = coach_of(name).lapses(steps, 0)
    return next((habit.name for habit in habits.costliest(name, reviews)), "")


def check_accuracy(name: str, games: int, workers: Executor) -> None:
    for level in ladder(name):
        by_game = workers.map(partial(accuracies, name, level), range(games))
        print(f"accuracy of {level}:", spell_share([x for each in by_game for x in each]))


def check_luck(name: str, games: int, workers: Executor) -> None:
    values = list(workers.map(partial(luck, name), range(games)))
    print(f"mean luck: {spell_share(values)}; its spread is {statistics.stdev(values):.1%}")


def check_blunder(name: str, games: int, workers: Executor) -> None:
    results = [
        x for x in workers.map(partial(blunder_is_named, name), range(games)) if x is not None
    ]
    print(f"the planted blunder is among the first three in {sum(results)} of {len(results)} games")


def check_hint(name: str, games: int, workers: Executor) -> None:
    results = workers.map(partial(hints_called_mistakes, name), range(games))
    mistakes, decisions = map(sum, zip(*results, strict=True))
    print(f"{mistakes} of {decisions} moves that a hint gave are called mistakes")


def check_outlook(name: str, games: int, workers: Executor) -> None:
    if name == "cities":
        results = [x for each in workers.map(agreements, range(games)) for x in each]
        print(
            f"the leading source has the playouts' sign in {sum(results)} of {len(results)} moves"
        )


def check_habits(name: str, runs: int, workers: Executor) -> None:
    for habit in PLANTS[name]:
        found = workers.map(
            partial(first_habit, name, habit), range(HABIT_SEEDS, HABIT_SEEDS + runs)
        )
        print(f"{habit}: named first in {list(found).count(habit)} of {runs} runs")


CHECKS = {
    "accuracy": (check_accuracy, 8),
    "luck": (check_luck, 200),
    "blunder": (check_blunder, 50),
    "hint": (check_hint, 4),
    "outlook": (check_outlook, 36),
    "habits": (check_habits, 10),
}


def main() -> None:
    parser = Parser("coach.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--only", choices=CHECKS, nargs="+", help="run just these checks")
    parser.add_argument("--games", type=int, help="in place of each check's own number")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if args.games is not None and args.games < 2:
        parser.error("--games must be 2 or more")
    with failures.reported(parser), cluster.workers(args.cluster, 64) as workers:
        for check, games in [CHECKS[each] for each in args.only or CHECKS]:
            check(args.game, args.games or games, workers)


if __name__ == "__main__":
    main()
