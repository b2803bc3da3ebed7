"""Lets OpenSpiel's Python IS-MCTS play our games, for the benchmarks.

From this folder, `uc-arena cities --bots hard,open_spiel_peer:Rollouts --think 0.25` is a match.
"""

from __future__ import annotations

import math
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from ai.evaluator import evaluator_for
from core import Game, Move


class Rules:
    """Stands in for OpenSpiel's game and its type."""

    dynamics = pyspiel.GameType.Dynamics.SEQUENTIAL
    information = pyspiel.GameType.Information.IMPERFECT_INFORMATION

    def get_type(self) -> Rules:
        return self


class State:
    """A game as OpenSpiel's state. A node is known by the moves to it, and those on offer there."""

    def __init__(self, game: Any, searcher: int, history: int = 0) -> None:
        self.game, self.searcher, self.history = game, searcher, history

    def get_game(self) -> Rules:
        return Rules()

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.game.waiting()

    def current_player(self) -> int:
        seats: list[int] = self.game.waiting()
        return self.searcher if self.searcher in seats else seats[0]

    def legal_actions(self, player: int | None = None) -> list[int]:
        return list(self.game.choices(self.current_player()))

    def information_state_string(self) -> str:
        return str(hash((self.history, *self.legal_actions())))

    def apply_action(self, move: int) -> None:
        self.game.apply(self.current_player(), int(move))
        self.history = hash((self.history, move))

    def clone(self) -> State:
        return type(self)(self.game.copy(), self.searcher, self.history)

    def resample_from_infostate(self, seat: int, sampler: object) -> State:
        return type(self)(self.game.sample(seat, random.getrandbits(64)), seat, self.history)

    def returns(self) -> Sequence[float]:
        """Leads in points, which tell random play more than wins do."""
        scores: list[int] = self.game.scores()
        return [(score - sum(scores) / len(scores)) / 20 for score in scores]


class JudgedState(State):
    """One of our frames, which ends with the turn."""

    def returns(self) -> Sequence[float]:
        values: list[float] = self.game.values()
        return values


class OurEvaluator:
    def evaluate(self, state: JudgedState) -> Sequence[float]:
        return state.returns()

    def prior(self, state: JudgedState) -> list[tuple[int, float]]:
        priors = state.game.priors(state.current_player())
        total = sum(priors)
        return [(move, p / total) for move, p in zip(state.legal_actions(), priors, strict=True)]


def search(game: Game, seat: int, simulations: int) -> None:
    """OpenSpiel's search with our evaluator."""
    evaluator = evaluator_for(game)
    bot = ismcts.ISMCTSBot(Rules(), OurEvaluator(), 2 * evaluator.value_noise, simulations)
    bot.run_search(JudgedState(evaluator.position(game, seat), seat))


class Rollouts:
    """OpenSpiel's search with its random rollouts, which shares out its time as our bots do."""

    THINK = 0.25

    def __init__(self) -> None:
        self.spent: dict[int, float] = defaultdict(float)

    def choose(self, game: Game, seat: int) -> Move:
        started, state = time.perf_counter(), State(game.copy(log=False), seat)
        if len(moves := game.choices(seat)) == 1:
            return moves[0]
        seconds = (self.THINK - self.spent[game.turn]) * evaluator_for(game).time_share(game, seat)
        rollouts = mcts.RandomRolloutEvaluator(1, np.random.RandomState())
        bot = ismcts.ISMCTSBot(Rules(), rollouts, math.sqrt(2), 2)
        bot.run_search(state)
        root = bot.lookup_node(state)
        while time.perf_counter() < started + seconds:
            bot.run_simulation(bot.sample_root_state(state))
        self.spent[game.turn] += time.perf_counter() - started
        children = root.child_info
        return int(max(children, key=lambda move: (children[move].visits, children[move].value())))
