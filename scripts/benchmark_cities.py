"""Plays bots against each other in Underwater Cities, and prints how each did and how fast."""

import argparse
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import ai
import core
from core.cities.views import CitiesView

Measures = dict[str, float]


def play(levels: list[str], think: float | None, seed: int) -> list[Measures]:
    """One game. The seed also rotates the bots through the seats; results come in bot order."""
    game = core.new_game("cities", players=len(levels), seed=seed)
    seats = [(bot + seed) % len(levels) for bot in range(len(levels))]
    bots = {s: ai.make_bot(level, seed + s, think) for s, level in zip(seats, levels, strict=True)}
    clocks: list[dict[int, float]] = [defaultdict(float) for _ in levels]
    while waiting := game.waiting():
        seat, turn, started = waiting[0], game.turn, time.perf_counter()
        move = bots[seat].choose(game, seat)
        clocks[seat][turn] += time.perf_counter() - started
        game.apply(seat, move)
    view = game.view(None)
    assert isinstance(view, CitiesView)
    return [
        {
            "score": view.scores[seat],
            "wins": seat in view.winners,
            "connected": view.players[seat].connected_cities,
            "built": sum(city.piece is not None for city in view.players[seat].cities),
            "lost to hunger": -sum(
                item.change.points for r in view.reports for item in r.items[seat] if item.hunger
            ),
            "s/turn": statistics.mean(clocks[seat].values()),
            "slowest": max(clocks[seat].values()),
        }
        for seat in seats
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+", choices=ai.LEVELS, help="one level means solo")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--think", type=float, help="seconds per turn, in place of the default")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        seeds = range(args.seed, args.seed + args.games)
        games = list(pool.map(partial(play, args.levels, args.think), seeds))
    for level, results in zip(args.levels, zip(*games, strict=True), strict=True):
        summary = {
            name: (max if name == "slowest" else statistics.mean)([r[name] for r in results])
            for name in results[0]
        }
        print(f"{level:8}", "  ".join(f"{name} {value:.2f}" for name, value in summary.items()))


if __name__ == "__main__":
    main()
