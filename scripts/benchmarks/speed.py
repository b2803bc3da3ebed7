"""Measures the engines beside Catanatron's, and the search beside OpenSpiel's Python IS-MCTS.

Every measurement runs alone, in a fresh process that has warmed up. The contestants take turns,
since a machine's speed drifts, and the medians are printed. Memory is read as Linux reports it.
"""

import argparse
import random
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

import ai
import core
from ai.evaluator import evaluator_for
from ai.parallel import processes
from ai.search import Search
from core import build
from core.chance import Chance

PEERS = ("Catanatron", "OpenSpiel")
SECONDS = 1.5
SIMULATIONS = 400  # for a decision
ROLLOUTS = {"cities": 30, "undermined": 5}  # for a decision


def rate(work: Callable[[int], int]) -> float:
    """How many things a second, where `work` takes a seed and says how many it did."""
    seed, done = 0, 0
    for _ in ("warming up", "measuring"):
        started, done = time.process_time(), 0
        while (spent := time.process_time() - started) < SECONDS:
            done, seed = done + work(seed), seed + 1
    return done / spent


def our_game(name: str, seed: int, moves: int = -1) -> tuple[core.Game, int]:
    game, choose, made = core.new_game(name, 4, seed), random.Random(seed).choice, 0
    while made != moves and (seats := game.waiting()):
        game.apply(seats[0], choose(game.choices(seats[0])))
        made += 1
    return game, made


def catan_game(name: str, seed: int, moves: int = -1) -> tuple[Any, int]:
    from catanatron import Color, Game, RandomPlayer

    game, made = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1), 0
    while made != moves and game.winning_color() is None and game.state.num_turns < 1000:
        game.play_tick()
        made += 1
    return game, made


def random_play(name: str) -> float:
    play = catan_game if name == "Catanatron" else our_game
    return rate(lambda seed: play(name, seed)[1])


def copying(name: str) -> float:
    play = catan_game if name == "Catanatron" else our_game
    games = [play(name, seed, play(name, seed)[1] // 2)[0] for seed in range(5)] * 20
    return 1e6 / rate(lambda seed: sum(1 for game in games if game.copy()))


def our_search(game: core.Game, seat: int) -> int:
    """It stops when it has seen all that there is."""
    evaluator = evaluator_for(game)
    search, done = Search(evaluator.position(game, seat), seat, evaluator.value_noise, Chance(0)), 0
    while done < SIMULATIONS and not search.root.solved:
        search.simulate()
        done += 1
    return done


def their_search(game: core.Game, seat: int) -> int:
    import open_spiel_peer

    open_spiel_peer.search(game, seat, SIMULATIONS)
    return SIMULATIONS


def openings(name: str, players: int) -> list[tuple[core.Game, int]]:
    """The first decision of every third turn, in some games among `greedy` bots."""
    found, bot = [], ai.make_bot("greedy", seed=0)
    for seed in range(3):
        game, turn = core.new_game(name, players, seed).copy(log=False), 0
        while seats := game.waiting():
            if game.turn > turn and game.turn % 3 == 2 and len(game.choices(seats[0])) > 1:
                found.append((game.copy(), seats[0]))
            turn = game.turn
            game.apply(seats[0], bot.choose(game, seats[0]))
    return found


def searching(name: str, search: Callable[[core.Game, int], int]) -> float:
    decisions = openings(name, 4)
    search(*decisions[0])
    started = time.process_time()
    return sum(search(*decision) for decision in decisions) / (time.process_time() - started)


def rolling_out(name: str, players: int) -> float:
    """The shortest rollouts, each in a sample of its own."""
    decisions = openings(name, players)
    positions = [(evaluator_for(game).position(game, seat), seat) for game, seat in decisions]
    started = time.process_time()
    for position, seat in positions:
        for seed in range(ROLLOUTS[name]):
            position.sample(seat, seed).rollout(1.0)
    return ROLLOUTS[name] * len(positions) / (time.process_time() - started)


def megabytes(name: str) -> float:
    """A worker's peak, after playing all four seats of a game."""
    game, bot = core.new_game(name, 4, 0), ai.make_bot("hard", seed=0, think=0.2)
    while seats := game.waiting():
        game.apply(seats[0], bot.choose(game, seats[0]))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, games = parser.parse_args().rounds, ("cities", "undermined")
    jobs: dict[tuple[str, str], Callable[[], float]] = {}
    for title, measure in (("decisions/s", random_play), ("µs a copy", copying)):
        jobs |= {(title, name): partial(measure, name) for name in ("Catanatron", *games)}
    for name in games:
        for who, search in (("OpenSpiel", their_search), ("ours", our_search)):
            jobs[f"simulations/s in {name}", who] = partial(searching, name, search)
        for players in (2, 4):
            jobs[f"rollouts/s, {players} players", name] = partial(rolling_out, name, players)
    results = defaultdict(list)
    for key, job in [*jobs.items()] * rounds:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            results[key].append(pool.submit(job).result())

    print(build.version())
    peers: dict[str, float] = {}
    for (title, who), numbers in results.items():
        median = statistics.median(numbers)
        peer = peers.setdefault(title, median) if who in PEERS else peers.get(title)
        ratio = f"{median / peer:6.2f}×" if peer else ""
        spread = f"{min(numbers):,.1f} to {max(numbers):,.1f}"
        print(f"{title:28} {who:11} {median:10,.1f} {ratio:7}   {spread}", flush=True)
    with processes.pool(1) as pool:
        print(f"a worker's peak: {max(pool.map(megabytes, games)):.0f} MB")


if __name__ == "__main__":
    main()
