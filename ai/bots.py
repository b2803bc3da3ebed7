"""The bots: two baselines, and three levels of tree search."""

from __future__ import annotations

import copy
import math
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Final, Protocol

from ai.evaluator import evaluator_for
from ai.rollouts import PairedRollouts
from ai.search import Search
from core import Game, Move
from core.chance import Chance
from core.game import check_seed

# How far each move is behind the best, in units of the evaluator's `value_noise`.
Regrets = dict[Move, float]

_TREE_SHARE: Final = 0.2  # the tree's share of a decision's budget, if rollouts follow
_MAX_IN_TREE: Final = 1500  # the most simulations in the tree, if rollouts follow
_SIMULATIONS_PER_STEP: Final = 10  # how many simulations one rollout counts as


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
        values = self.values(game, seat)
        return max(values, key=values.__getitem__)

    def values(self, game: Game, seat: int) -> dict[Move, float]:
        moves, values = _choices(game, seat), {}
        world = evaluator_for(game).position(game, seat).sample(seat, self._chance.bits())
        for move in compress(moves, world.priors(seat)):
            after = world.copy()
            after.apply(seat, move)
            values[move] = after.values()[seat]
        return values


@dataclass(frozen=True)
class Level:
    think: float  # seconds per turn
    most_simulations: float = math.inf  # per decision, unless a number is asked for
    noise: float = 0.0  # how far it misjudges a move, in units of the evaluator's `value_noise`
    prior_weight: float = 0.0  # how much it prefers the moves that the heuristics like
    naive: bool = False  # whether it evaluates without the trained network
    uses_rollouts: bool = False  # whether it plays on beyond its turn, on every spare core


_SEARCH_LEVELS: Final = {
    "easy": Level(think=0.5, most_simulations=25, noise=2.4, prior_weight=2.0, naive=True),
    "normal": Level(think=1.5, most_simulations=400, noise=0.4),
    "hard": Level(think=5.0, uses_rollouts=True),
}
LEVELS: Final = ("random", "greedy", *_SEARCH_LEVELS)


class SearchBot:
    """Spreads a turn's time over its decisions, or runs a fixed number of simulations for each."""

    def __init__(
        self, level: Level, seed: int, think: float | None, simulations: int | None
    ) -> None:
        self.level = level
        self._chance = Chance(seed)
        self._think = (math.inf if simulations else level.think) if think is None else think
        self._simulations = simulations or level.most_simulations
        self._turn: tuple[int, int] | None = None  # the seat and turn that `_spent` is about
        self._spent = 0.0

    def choose(self, game: Game, seat: int) -> Move:
        return combine([self.analyse(game, seat)])

    def fork(self) -> SearchBot:
        """A copy that draws other samples, to analyse the same decision on another core."""
        fork = copy.copy(self)
        fork._chance = Chance(self._chance.bits())
        return fork

    def analyse(self, game: Game, seat: int, among: Sequence[Move] = ()) -> Regrets:
        """The regret of each move in `among`, or else of each move that the search tries."""
        moves = among or _choices(game, seat)
        if len(moves) == 1:
            return {moves[0]: 0.0}
        evaluator, started = evaluator_for(game), time.perf_counter()
        if self._turn != (seat, game.turn):
            self._turn, self._spent = (seat, game.turn), 0.0
        seconds = (self._think - self._spent) * evaluator.time_share(game, seat)
        position = evaluator.position(game, seat, self.level.naive)
        search = Search(position, seat, evaluator.value_noise, self._chance, among)
        with_rollouts = self.level.uses_rollouts and evaluator.has_rollouts
        done = self._grow(search, started, seconds, with_rollouts)
        rollouts = PairedRollouts(search, self._chance)
        while with_rollouts and not rollouts.decided and done < self._simulations:
            if time.perf_counter() >= started + seconds:
                break
            rollouts.step()
            done += _SIMULATIONS_PER_STEP
        self._spent += time.perf_counter() - started
        regrets, edges = rollouts.regrets(), {edge.move: edge for edge in search.root.edges}
        return {
            move: regret / evaluator.value_noise + self._handicap(edges[move].prior)
            for move, regret in regrets.items()
        }

    def _grow(self, search: Search, started: float, seconds: float, with_rollouts: bool) -> int:
        """Run simulations, and return how many.

        If rollouts follow, stop early once every move has been tried, to leave them most of the
        budget.
        """
        done, choices = 0, len(search.root.edges)
        enough = min(_MAX_IN_TREE, self._simulations * _TREE_SHARE)
        while True:
            search.simulate()
            done += 1
            spent = time.perf_counter() - started
            if choices == 1 or search.root.solved or done >= self._simulations or spent >= seconds:
                return done
            if (
                with_rollouts
                and done >= choices
                and (done >= enough or spent >= seconds * _TREE_SHARE)
            ):
                return done

    def _handicap(self, prior: float) -> float:
        """What a weaker level adds to a move's regret.

        Random noise, and a bias to obvious moves.
        """
        if not self.level.noise:
            return 0.0
        # Roughly normal, with a standard deviation of 1 and a limit of 3.
        deviation = sum([self._chance.below(1000) for _ in range(3)]) / 500 - 3
        return self.level.noise * deviation - self.level.prior_weight * math.log(prior)


def combine(analyses: Sequence[Regrets]) -> Move:
    """The move with the least total regret in the analyses of a bot and its forks."""
    worst = [max(regrets.values()) for regrets in analyses]
    return min(
        analyses[0],
        key=lambda move: sum([o.get(move, w) for o, w in zip(analyses, worst, strict=True)]),
    )


def make_bot(
    level: str, seed: int | None = None, think: float | None = None, simulations: int | None = None
) -> Bot:
    """A bot of one of the `LEVELS`.

    `think` is seconds per turn. `simulations` is a number per decision, which with a seed makes the
    bot repeatable. Given both, it stops at whichever comes first. `random` and `greedy` use
    neither.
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
