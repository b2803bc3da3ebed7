"""Fits the weights of Undermined's evaluator by self-play, starting from the plain guesses.

Each round plays `greedy` games, then fits each seat's chance of winning at the end of every turn to
its TD(λ) return. It needs the compiled build to finish in time.
"""

import argparse
import json
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import ai
import core
from ai import processes
from ai.undermined import weights
from ai.undermined.value import WinEstimator
from core.undermined.game import Undermined

WEIGHTS = Path(__file__).resolve().parent.parent / "ai" / "undermined" / "weights.json"
FIRST_SEED = 10**9  # benchmarks use small seeds
SEATS = 4
LAMBDA = 0.85
CAUTION = 25.0  # how strongly a weight is held near that of points, where the games say little

Array = NDArray[np.float64]


def named(fitted: Array) -> dict[str, list[float]]:
    return dict(zip(weights.PARTS, fitted.reshape(2, -1).T.round(2).tolist(), strict=True))


def self_play(fitted: Array, seed: int) -> tuple[Array, Array]:
    """A game's inputs, by turn, seat and weight, and each seat's share of the win."""
    weights.use(named(fitted))
    game = core.new_game("undermined", SEATS, seed, gold=seed % 4 == 0).copy(log=False)
    assert isinstance(game, Undermined)
    bot = ai.make_bot("greedy", seed)
    turns: list[Array] = []
    while seats := game.waiting():
        if game.turn > len(turns):
            estimator = WinEstimator(game.state, seats[0])
            parts = np.array(estimator.at_turns_start()) / estimator.spread
            early = weights.earliness(estimator.turns)
            turns.append(np.hstack([parts * (1 - early), parts * early]))
        game.apply(seats[0], bot.choose(game, seats[0]))
    won = np.isin(range(SEATS), game.winners())
    return np.array(turns), won / won.sum()


def chances(inputs: Array, fitted: Array) -> Array:
    odds = np.exp(inputs @ fitted)
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def returns(inputs: Array, result: Array, fitted: Array) -> Array:
    values, targets = chances(inputs, fitted), [result]
    for later in values[:0:-1]:
        targets.append((1 - LAMBDA) * later + LAMBDA * targets[-1])
    return np.array(targets[::-1])


def fit(games: list[tuple[Array, Array]], fitted: Array) -> Array:
    """Newton's method on the cross-entropy, with the returns worked out anew for each step."""
    inputs = np.concatenate([turns for turns, _ in games])
    apart = np.eye(len(weights.PARTS))
    apart[:, weights.POINTS] -= 1
    caution = CAUTION * np.kron(np.eye(2), apart.T @ apart)
    for _ in range(10):
        targets = np.concatenate([returns(turns, result, fitted) for turns, result in games])
        values = chances(inputs, fitted)
        centred = inputs - np.einsum("ts,tsw->tw", values, inputs)[:, None]
        slope = np.einsum("ts,tsw->w", values - targets, inputs) + caution @ fitted
        curve = np.einsum("ts,tsw,tsv->wv", values, centred, centred, optimize=True)
        fitted = fitted - np.linalg.solve(curve + caution, slope)
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--games", type=int, default=500, help="in each round")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    fitted, games = np.ones(2 * len(weights.PARTS)), []
    with processes.pool(processes.cores()) as pool:
        for first in range(FIRST_SEED, FIRST_SEED + args.rounds * args.games, args.games):
            seeds = range(first, first + args.games)
            games += list(pool.map(partial(self_play, fitted), seeds, chunksize=20))
            fitted = fit(games, fitted)
            lines = [f'  "{part}": {json.dumps(pair)}' for part, pair in named(fitted).items()]
            args.out.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
            print(f"{len(games)} games: {named(fitted)}", flush=True)


if __name__ == "__main__":
    main()
