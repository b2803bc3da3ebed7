"""Fits the value network of Underwater Cities by self-play, from nothing.

It alternates between playing games one step ahead, with a little exploration, and fitting the
network to the TD(λ) returns of the latest games. It needs the compiled build to finish in time.
"""

from __future__ import annotations

import argparse
import math
import os
import random
import time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ai.cities import playout

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the same sums in the same order, and one core a worker

import numpy as np
from numpy.typing import NDArray

import core
from ai import processes
from ai.cities import heuristics, value
from ai.cities.features.seat import SeatFeatures
from ai.network import Matrix, Network, floor
from core.cities.game import Cities
from core.cities.model.state import State, Step
from core.cities.model.terms import HAND_LIMIT, ROUNDS, TURNS_PER_ROUND, Phase
from core.cities.rules import flow

WEIGHTS = Path(__file__).resolve().parent.parent / "ai" / "cities" / "weights.npz"
FIRST_SEED = 10**9  # benchmarks use small seeds
PLAYERS = (1, 2, 2, 1, 3, 2, 1, 2, 4, 2)
UNITS = (96, 32)
LAMBDA = 0.7
TEMPERATURE = 0.3  # points
POINTS = 10.0  # to a unit of output while fitting
SHORTLIST = 5
BATCH = 512
GAMES_PER_JOB = 50


class Positions(NamedTuple):
    vectors: NDArray[np.uint8]
    base: Matrix
    turns: NDArray[np.int32]  # left to the seat
    onward: NDArray[np.int32]  # how many rows on the seat's next turn ends
    regret: Matrix  # what exploring gave up in the turn that ends here


class Recorder:
    def __init__(self, network: Network, seed: int) -> None:
        self.estimator, self.random = value.ScoreEstimator(network), random.Random(seed)
        self.seat_features: list[SeatFeatures] = []
        self.onward: list[int] = []
        self.regret: list[float] = []
        self.open: list[list[int]] = []  # by seat, the rows that wait for its next turn

    def note(self, seat: int, features: SeatFeatures, regret: float | None = None) -> None:
        """With a regret, this is the end of the seat's own turn."""
        if regret is not None:
            for vector in self.open[seat]:
                self.onward[vector] = len(self.seat_features) - vector
            self.open[seat] = []
        self.open[seat].append(len(self.seat_features))
        self.seat_features.append(features)
        self.onward.append(0)
        self.regret.append(regret or 0.0)

    def shortlist(self, state: State) -> list[int]:
        """The moves that the heuristics like best, and by chance some others: games are costly."""
        moves = flow.choices(state, state.active)
        ratings = heuristics.ratings(state, state.active, moves)
        noisy = [rating + self.random.expovariate(1.5) for rating in ratings]
        return [move for _, move in sorted(zip(noisy, moves, strict=True))[-SHORTLIST:]]

    def turn(self, state: State) -> None:
        seat, known, regret = state.active, state.player().hand, 0.0
        while not state.at(Step.END_TURN):
            opening = state.at(Step.PLAY)
            moves = playout.distinct_plays(state) if opening else self.shortlist(state)
            # Looking ahead in a sample keeps the order of the Special deck from it.
            world = state
            if not state.digging():
                world = state.copy(keep_log=False)
                world.specials = state.specials[:1] + state.specials[:0:-1]
            ends = playout.outcomes(world, moves)
            scores = self.estimator.estimates([SeatFeatures(end, seat, known) for end in ends])
            best = max(scores)
            weights = [math.exp((score - best) / TEMPERATURE) for score in scores]
            (pick,) = self.random.choices(range(len(moves)), weights)
            regret += best - scores[pick]
            flow.play(state, seat, moves[pick], Step.END_TURN)
        self.note(seat, SeatFeatures(state, seat, known), regret)
        other = self.random.randrange(2 * len(state.players))
        if other != seat and other < len(state.players):
            self.note(other, value.rival(state, other))

    def play(self, seed: int) -> list[int]:
        players, coin = PLAYERS[seed % len(PLAYERS)], self.random.random
        options: dict[str, Any] = {"biodome": coin() < 0.2}
        if players > 1:
            options |= {
                "boards": "advanced" if coin() < 0.3 else "basic",
                "contracts": coin() < 0.2,
            }
        game = core.new_game("cities", players, seed, **options).copy(log=False)
        assert isinstance(game, Cities)
        state, self.open = game.state, [[] for _ in range(players)]
        while seats := flow.waiting(state):
            if state.at(Step.PLAY):
                self.turn(state)
                flow.settle(state)
            else:
                seat, opening = seats[0], state.phase is Phase.SETUP
                flow.play(state, seat, heuristics.best_move(state, seat))
                if opening and len(hand := state.players[seat].hand) == HAND_LIMIT:
                    self.note(seat, SeatFeatures(state, seat, hand))
        return game.scores()


def self_play(layers: list[Matrix], first_seed: int) -> tuple[Positions, list[int]]:
    """The positions of some games, and the scores of those with two players."""
    recorder = Recorder(Network(layers), first_seed)
    results = [recorder.play(seed) for seed in range(first_seed, first_seed + GAMES_PER_JOB)]
    seat_features, width = recorder.seat_features, len(layers[0])
    vectors = b"".join([features.vector or bytes(width) for features in seat_features])
    positions = Positions(
        np.frombuffer(vectors, np.uint8).reshape(-1, width),
        np.array([features.base for features in seat_features], np.float32),
        np.array([features.turns for features in seat_features], np.int32),
        np.array(recorder.onward, np.int32),
        np.array(recorder.regret, np.float32),
    )
    return positions, [score for scores in results if len(scores) == 2 for score in scores]


class Learner:
    """The network with its inputs centred and scaled, and Adam's moments."""

    def __init__(self, vectors: NDArray[np.uint8]) -> None:
        self.random = np.random.default_rng(0)
        self.mean = vectors.mean(axis=0, dtype=np.float32)
        self.scale = (1 / (vectors.std(axis=0) + 0.1 * vectors.max(axis=0) + 0.3)).astype(
            np.float32
        )
        self.mean[0], self.scale[0] = 0, 1  # the constant
        shapes = [(vectors.shape[1], UNITS[0]), UNITS, (UNITS[1],)]
        self.layers = [self.random.normal(0, s[0] ** -0.5, s).astype(np.float32) for s in shapes]
        self.layers[2] *= 0.1
        self.moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
        self.steps = 0

    def export(self) -> list[Matrix]:
        first = self.layers[0] * self.scale[:, None]
        first[0] -= self.mean @ first
        return [first, self.layers[1], self.layers[2] * POINTS]

    def targets(self, data: Positions) -> Matrix:
        """What each row should add to its base."""
        network = Network(self.export())
        chunks = np.array_split(data.vectors, len(data.vectors) // 4096 + 1)
        values = np.concatenate([network.evaluate(chunk) for chunk in chunks]) + data.base
        values[data.turns == 0] = data.base[data.turns == 0]
        returns = data.base.copy()
        for turns in range(1, ROUNDS * TURNS_PER_ROUND + 1):
            vectors = np.flatnonzero(data.turns == turns)
            later = vectors + data.onward[vectors]
            blend = (1 - LAMBDA) * values[later] + LAMBDA * returns[later]
            returns[vectors] = data.regret[later] + blend
        return returns - data.base

    def fit(self, data: Positions, rate: float) -> float:
        """One pass over the positions. It returns the error, in points."""
        targets = self.targets(data) / POINTS
        order = self.random.permutation(np.flatnonzero(data.turns))
        batches = np.array_split(order, len(order) // BATCH)
        errors = [self.step(data.vectors[batch], targets[batch], rate) for batch in batches]
        return POINTS * math.sqrt(sum(errors) / len(errors))

    def step(self, vectors: NDArray[np.uint8], targets: Matrix, rate: float) -> float:
        first, second, last = self.layers
        floors = floor(UNITS[0]), floor(UNITS[1])
        inputs = (vectors - self.mean) * self.scale
        hidden = np.maximum(inputs @ first, floors[0])
        top = np.maximum(hidden @ second, floors[1])
        error = (top @ last - targets) / len(vectors)
        at_top = np.outer(error, last) * (top > floors[1])
        at_hidden = (at_top @ second.T) * (hidden > floors[0])
        slopes = [inputs.T @ at_hidden, hidden.T @ at_top, error @ top]
        self.steps += 1
        rate *= math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        for layer, (mean, square), slope in zip(self.layers, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.1 * layer)
        return float(error @ error) * len(vectors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21, help="of playing and fitting")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    game = core.new_game("cities")
    assert isinstance(game, Cities)
    width = len(SeatFeatures(game.state, 0, ()).vector)
    layers = [np.zeros(s, np.float32) for s in ((width, UNITS[0]), UNITS, UNITS[1])]
    learner, seed, started = None, FIRST_SEED, time.monotonic()
    kept: list[Positions] = []
    with processes.pool(processes.cores()) as pool:
        for number in range(args.rounds):
            jobs = 2 * (3 + number // 2)
            seeds = range(seed, seed := seed + jobs * GAMES_PER_JOB, GAMES_PER_JOB)
            played = list(pool.map(partial(self_play, layers), seeds))
            kept = (kept + [positions for positions, _ in played])[-jobs * (1 + number * 2 // 5) :]
            data = Positions(*map(np.concatenate, zip(*kept, strict=True)))
            learner = learner or Learner(data.vectors)
            rate = 2e-3 * min(1.0, 1.2 - number / args.rounds)
            passes = [1.0] * max(1, 8 - number) + [0.5, 0.1]
            errors = [learner.fit(data, rate * part) for part in passes]
            layers = learner.export()
            np.savez_compressed(args.out, *[layer.astype(np.float16) for layer in layers])
            score = np.mean([score for _, scores in played for score in scores])
            print(
                f"{time.monotonic() - started:4.0f} s, {seed - FIRST_SEED} games:"
                f" {score:.1f} points with two players, error {errors[-1]:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
