"""Mines a game's puzzles from games among `normal` bots.

A position qualifies if one move is clearly the best, both in a long search and in paired rollouts
that owe nothing to it, and if weaker levels often miss it. How often gives the difficulty.
"""

import gzip
import json
import statistics
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count, zip_longest
from pathlib import Path
from random import Random

import ai
import core
from ai.bots import GreedyBot, SearchBot
from ai.coach import judgement, puzzles
from ai.coach.game_coach import coach_for
from ai.coach.hints import Analysis
from ai.coach.puzzles import DIFFICULTIES, Puzzle, PuzzleSet
from ai.evaluator import evaluator_for
from ai.levels import SEARCH_LEVELS, ladder, takes_its_time
from ai.parallel import cluster, failures
from core import Game, Move, catalog
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
FIRST_SEED = 9_000_000
PLAYERS = {"cities": (2, 3, 2, 1, 4), "undermined": (4, 3, 2)}  # in turn
# By how much the best move must beat every other, in points or in the chance of winning.
CLEAR_LEAD = {"cities": 2.0, "undermined": 0.02}
LEAST_CHOICES = 3
LONG_SEARCH = 20_000  # simulations
ROLLOUTS = {"cities": 150, "undermined": 60}  # of the best move and of each of its closest rivals
RIVALS = 2
TRIES = 18  # by the weaker levels in turn
MOST_SOLVED = (0.7, 0.45, 0.2)  # by difficulty, the share of those tries
IN_A_GAME = 3
OF_A_THEME = 0.2  # the most, as a share of all
OF_A_DIFFICULTY = 0.45
GAMES_AT_A_TIME = 20


def stands_out(values: list[float], lead: float) -> bool:
    return len(values) > 1 and sorted(values)[-1] - sorted(values)[-2] >= lead


def tries(game: Game, seat: int) -> Counter[Move]:
    levels = [level for level in ladder(game.name) if not takes_its_time(game.name, level)][:6]
    among, found = coach_for(game).hint_moves(game, seat), Counter[Move]()
    for seed in range(TRIES):
        bot = SearchBot(SEARCH_LEVELS[levels[seed % len(levels)]], seed, None, None, rival="")
        regrets = bot.analyse(game, seat, among)
        found[min(regrets, key=regrets.__getitem__)] += 1
    return found


def wins_the_rollouts(game: Game, seat: int, moves: list[Move]) -> bool:
    """Whether the first of the moves beats each of the others by two standard errors."""
    bot = SearchBot(SEARCH_LEVELS["expert"], 1, None, judgement.CAREFUL, rival="")
    search, horizon = bot.examine(game, seat, moves)[0], evaluator_for(game).longest_horizon
    edges = {edge.move: edge for edge in search.tried()}
    best, *others = (
        [search.rollout(edges[move], seed, horizon) for seed in range(ROLLOUTS[game.name])]
        for move in moves
    )
    for other in others:
        leads = [own - theirs for own, theirs in zip(best, other, strict=True)]
        error = statistics.stdev(leads) / len(leads) ** 0.5
        if statistics.fmean(leads) < max(2 * error, CLEAR_LEAD[game.name] / 2):
            return False
    return True


def has_one_answer(analysis: Analysis, game: Game) -> bool:
    values = [-regret * evaluator_for(game).value_noise for regret in analysis.regrets.values()]
    return stands_out(values, CLEAR_LEAD[game.name]) and not analysis.is_lopsided()


def puzzle_at(game: Game, seat: int) -> Puzzle | None:
    """The cheaper checks come first."""
    rough = Analysis(game, seat, judgement.ROUGH, rollouts=False)
    if not has_one_answer(rough, game):
        return None
    chosen = tries(game, seat)
    solved = chosen.pop(rough.best, 0) / TRIES
    grades = [word for word, most in zip(DIFFICULTIES, MOST_SOLVED, strict=True) if solved <= most]
    if not grades:
        return None
    analysis = Analysis(game, seat, LONG_SEARCH)
    if analysis.best != rough.best or not has_one_answer(analysis, game):
        return None
    if not wins_the_rollouts(game, seat, list(analysis.regrets)[: 1 + RIVALS]):
        return None
    ((usual, _),), dump = chosen.most_common(1), json.loads(game.dump())
    del dump["pack"]
    graded = judgement.mistake(analysis, usual, analysis.title(usual))
    name = f"{zlib.crc32(json.dumps(dump).encode()):08x}"
    return Puzzle(id=name, difficulty=grades[-1], seat=seat, dump=dump, graded=graded)


def candidates(name: str, seed: int) -> Iterator[tuple[Game, int]]:
    """The decisions in which a move stands out at a glance."""
    game = core.new_game(name, PLAYERS[name][seed % len(PLAYERS[name])], seed)
    bot, greedy = ai.make_bot("normal", seed), GreedyBot(seed)
    while seats := game.waiting():
        seat = seats[0]
        if len(coach_for(game).hint_moves(game, seat)) >= LEAST_CHOICES and stands_out(
            list(greedy.values(game, seat).values()), CLEAR_LEAD[name]
        ):
            yield game.copy(), seat
        game.apply(seat, bot.choose(game, seat))


def mine(name: str, seed: int) -> list[Puzzle]:
    """At most one from a round."""
    positions, found = list(candidates(name, seed)), dict[int, Puzzle]()
    Random(seed).shuffle(positions)
    for game, seat in positions:
        if len(found) < IN_A_GAME and game.round not in found and (new := puzzle_at(game, seat)):
            found[game.round] = new
    return list(found.values())


def adds_variety(puzzle: Puzzle, kept: list[Puzzle], wanted: int) -> bool:
    themes = sum(each.graded.theme == puzzle.graded.theme for each in kept)
    alike = sum(each.difficulty == puzzle.difficulty for each in kept)
    return len(kept) < wanted and themes < OF_A_THEME * wanted and alike < OF_A_DIFFICULTY * wanted


def in_order(kept: list[Puzzle]) -> list[Puzzle]:
    """From the easiest, with the themes in turn."""
    ordered = []
    for difficulty in DIFFICULTIES:
        alike = [each for each in kept if each.difficulty == difficulty]
        themes = dict.fromkeys(each.graded.theme for each in alike)
        by_theme = [[each for each in alike if each.graded.theme == theme] for theme in themes]
        ordered += [each for row in zip_longest(*by_theme) for each in row if each]
    return ordered


def main() -> None:
    parser = Parser("puzzles.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--puzzles", type=int, default=100)
    parser.add_argument("--ship", action="store_true", help="replace the game's puzzles")
    args = parser.parse_args()
    kept: list[Puzzle] = []
    with failures.reported(parser), cluster.workers(None, GAMES_AT_A_TIME) as pool:
        for first in count(FIRST_SEED, GAMES_AT_A_TIME):
            for found in pool.map(partial(mine, args.game), range(first, first + GAMES_AT_A_TIME)):
                for puzzle in found:
                    kept += [puzzle] if adds_variety(puzzle, kept, args.puzzles) else []
            print(
                f"{len(kept)} puzzles from {first + GAMES_AT_A_TIME - FIRST_SEED} games", flush=True
            )
            if len(kept) >= args.puzzles:
                break
    for words in ([each.difficulty for each in kept], [each.graded.theme for each in kept]):
        print(", ".join(f"{word} {times}" for word, times in Counter(words).most_common()))
    if args.ship:
        pack = json.loads(core.new_game(args.game, 2, 0).pack)
        text = PuzzleSet(pack=pack, puzzles=in_order(kept)).model_dump_json()
        (ROOT / "ai" / args.game / puzzles.FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
