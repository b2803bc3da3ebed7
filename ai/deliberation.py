"""Spends one decision's budget: first on the tree, and then on rollouts of its best moves.

Bots, the coach and self-play all decide through this.
"""

from __future__ import annotations

import gc
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from ai.evaluator import Evaluator
from ai.rollouts import PairedRollouts
from ai.search import Search
from core.chance import Chance
from core.game import Move

_MAX_IN_TREE: Final = 1500  # the most simulations in the tree, if rollouts follow
_SHORT_ROLLOUTS: Final = 110  # beyond so many, longer ones tell more than further ones


@dataclass(frozen=True)
class Budget:
    """It ends with whichever runs out first."""

    simulations: float
    seconds: float = math.inf
    with_rollouts: bool = True


def deliberate(
    search: Search, evaluator: Evaluator, budget: Budget, chance: Chance
) -> dict[Move, float]:
    """How far each move that was tried is behind the best, in the game's values."""
    started = time.perf_counter()
    with _collector_paused():
        done: float = _grow(search, evaluator, budget, started)
        horizon = _horizon(evaluator, budget, done / max(time.perf_counter() - started, 1e-9))
        rollouts = PairedRollouts(
            search, chance, evaluator.tree_error, evaluator.rollout_noise, horizon
        )
        cost = evaluator.rollout_cost * horizon
        while budget.with_rollouts and not rollouts.decided and done + cost <= budget.simulations:
            if (time.perf_counter() - started) * (1 + cost / done) >= budget.seconds:
                break
            rollouts.step()
            done += cost
    return rollouts.regrets()


def _horizon(evaluator: Evaluator, budget: Budget, simulations_a_second: float) -> float:
    """A larger budget goes half to more rollouts, and half to longer ones."""
    simulations = min(budget.simulations, max(0.0, budget.seconds) * simulations_a_second)
    affordable = simulations / evaluator.rollout_cost
    return max(1.0, min(math.sqrt(affordable / _SHORT_ROLLOUTS), evaluator.longest_horizon))


def _grow(search: Search, evaluator: Evaluator, budget: Budget, started: float) -> int:
    """Run simulations, and return how many.

    If rollouts follow, stop early once every move has been tried, to leave them their share of
    the budget.
    """
    done, edges = 0, search.root.edges
    enough = min(_MAX_IN_TREE, budget.simulations * evaluator.tree_share)
    while True:
        search.simulate()
        done += 1
        spent = time.perf_counter() - started
        if len(edges) == 1 or search.root.solved:
            return done
        if done >= budget.simulations or spent >= budget.seconds:
            return done
        has_had_its_share = done >= enough or spent >= budget.seconds * evaluator.tree_share
        if budget.with_rollouts and edges[-1].visits and has_had_its_share:
            return done


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes many objects but hardly any cycles, so looking for those only costs time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
