"""Plays bots against each other in Undermined, and prints how long games last and how they end."""

import argparse
import statistics
from collections import Counter
from functools import partial

import ai
import core
from ai.parallel import cluster, failures
from core.undermined.game import Undermined
from core.undermined.model.log import LogKind


def play(args: argparse.Namespace, seed: int) -> tuple[float, Counter[str]]:
    """One game: its turns per player, and how often things happened."""
    count = len(args.levels)
    game = core.new_game("undermined", count, seed, target=args.target, gold=args.gold)
    assert isinstance(game, Undermined) and game.state.log is not None
    bots = [
        ai.make_bot(level, seed + i, simulations=args.simulations)
        for i, level in enumerate(args.levels)
    ]
    while waiting := game.waiting():
        game.apply(waiting[0], bots[waiting[0]].choose(game, waiting[0]))
    entries = game.state.log.entries()
    tally = Counter(str(entry.what) for entry in entries)
    struck = [entry.deal for entry in entries if entry.what is LogKind.ACCEPT and entry.deal]
    turns = game.turn
    tally["turns"], tally["trade"] = turns, sum(bool(deal.items) for deal in struck)
    helped = False
    for entry in entries:
        if entry.what is LogKind.HELPER_ROLL and not helped:
            tally["helped roll"] += 1
        helped = entry.what is LogKind.HELPER_ROLL
    return turns / count, tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+", choices=ai.LEVELS, help="one for each seat")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--simulations", type=int, help="per decision, in place of the default")
    parser.add_argument("--target", type=int, default=12)
    parser.add_argument("--gold", action="store_true")
    args = parser.parse_args()
    with failures.reported(parser), cluster.workers(None, args.games) as pool:
        games = list(pool.map(partial(play, args), range(args.seed, args.seed + args.games)))

    low, median, high = statistics.quantiles([turns for turns, _ in games])
    total = sum((tally for _, tally in games), Counter[str]())
    print(f"turns per player: median {median:.1f}, quartiles {low:.1f} to {high:.1f}")
    print(f"ended on the target: {1 - total['exhausted'] / len(games):.1%}")
    print(f"rolls with help: {total['helped roll'] / total['turns']:.1%}")
    counted = ("mine", "fail", "buy", "sell", "bury", "play", "ask", "trade", "kept", "broke")
    print("per game:", ", ".join(f"{name} {total[name] / len(games):.1f}" for name in counted))


if __name__ == "__main__":
    main()
