"""The bots: two yardsticks, and three levels of tree search."""

from __future__ import annotations

import math
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Final, Protocol

from ai.evaluator import evaluator_for
from ai.search import Search
from core import Game, Move
from core.chance import Chance
from core.game import check_seed


class Bot(Protocol):
    def choose(self, game: Game, seat: int) -> Move:
        """One of the seat's legal moves. The game is left as it was."""


def _choices(game: Game, seat: int) -> Sequence[Move]:
    if moves := game.choices(seat):
        return moves
    raise ValueError(f"seat {seat} has no decision to make")


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, game: Game, seat: int) -> Move:
        moves = _choices(game, seat)
        return moves[self._chance.below(len(moves))]


class GreedyBot:
    """Takes the move that the evaluator likes best, one step ahead."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, game: Game, seat: int) -> Move:
        moves = _choices(game, seat)
        evaluator = evaluator_for(game)
        world = evaluator.frame(game, seat).sample(seat, self._chance.bits())
        priors = evaluator.priors(world, seat, moves)

        def value(move: Move) -> float:
            after = world.copy()
            after.apply(seat, move)
            return evaluator.values(after)[seat]

        return max(compress(moves, priors), key=value)


@dataclass(frozen=True)
class Level:
    think: float  # seconds per turn
    most_simulations: float = math.inf  # per decision, unless a number is asked for
    slips: int = 0  # how often in a hundred it takes one of its next best moves


_SEARCH_LEVELS: Final = {
    "easy": Level(think=0.5, most_simulations=25, slips=25),
    "normal": Level(think=1.5, most_simulations=400),
    "hard": Level(think=5.0),
}
LEVELS: Final = ("random", "greedy", *_SEARCH_LEVELS)


class SearchBot:
    """Spreads a turn's time over its decisions, or runs a fixed number of simulations for each."""

    def __init__(
        self, level: Level, seed: int, think: float | None, simulations: int | None
    ) -> None:
        self._level = level
        self._chance = Chance(seed)
        self._think = (math.inf if simulations else level.think) if think is None else think
        self._simulations = simulations or level.most_simulations
        self._turn: tuple[int, int] | None = None  # the seat and turn that `_spent` is about
        self._spent = 0.0

    def choose(self, game: Game, seat: int) -> Move:
        started = time.perf_counter()
        moves = _choices(game, seat)
        if len(moves) == 1:
            return moves[0]
        if self._turn != (seat, game.turn):
            self._turn, self._spent = (seat, game.turn), 0.0
        evaluator = evaluator_for(game)
        deadline = started + (self._think - self._spent) * evaluator.share(game, seat)
        search = Search(game, seat, evaluator, self._chance)
        search.simulate()
        done = 1
        while done < self._simulations and time.perf_counter() < deadline and not search.decided:
            search.simulate()
            done += 1
        self._spent += time.perf_counter() - started
        best, *others = search.ranking()[:3]
        if others and self._chance.below(100) < self._level.slips:
            return others[self._chance.below(len(others))]
        return best


def make_bot(
    level: str, seed: int | None = None, think: float | None = None, simulations: int | None = None
) -> Bot:
    """A bot of one of the `LEVELS`.

    `think` is seconds per turn. `simulations` is a number per decision, which with a seed makes
    the bot repeatable. Given both, it stops at whichever comes first. The yardsticks use neither.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {level!r}: try {', '.join(LEVELS)}")
    if think is not None and not (isinstance(think, int | float) and 0 < think < math.inf):
        raise ValueError(f"think must be a number of seconds above 0, not {think!r}")
    if simulations is not None and not (type(simulations) is int and simulations > 0):
        raise ValueError(f"simulations must be a whole number above 0, not {simulations!r}")
    seed = secrets.randbits(64) if seed is None else check_seed(seed)
    if level in _SEARCH_LEVELS:
        return SearchBot(_SEARCH_LEVELS[level], seed, think, simulations)
    return RandomBot(seed) if level == "random" else GreedyBot(seed)
