"""Information-set Monte Carlo tree search, for any game and any number of players.

Every simulation plays in a fresh sample of what the searching seat can't know, and all of them
share one tree. Each seat picks the move that is best for itself. A new leaf is judged by the
game's evaluator, since random play to the end says little about a long engine-building game.
"""

from __future__ import annotations

import math
from typing import Final

from ai.evaluator import Evaluator
from core import Game, Move
from core.chance import Chance

_EXPLORATION: Final = 0.9
_LEANING: Final = 0.8  # how far a move's value leans towards its best follow-up


class Node:
    """A move, with what the simulations through it gave the seat that made it."""

    __slots__ = ("available", "children", "prior", "total", "value", "visits")

    def __init__(self, prior: float) -> None:
        self.prior = prior
        self.available = 0  # simulations in which the move was legal
        self.visits = 0
        self.total = 0.0
        self.value = 0.0
        self.children: dict[tuple[int, Move], Node] = {}

    def record(self, seat: int, result: float) -> None:
        """Take in a simulation.

        The mean alone would punish a move for the poor follow-ups that were tried on the way to
        its best one. Only the seat's own follow-ups count, and only those that were always
        legal, so that luck and rivals are still averaged.
        """
        self.visits += 1
        self.total += result
        self.value = mean = self.total / self.visits
        for (mover, _), child in self.children.items():
            if mover == seat and child.visits and child.available >= self.visits - 1:
                trust = _LEANING * child.visits / (child.visits + 0.5)
                self.value = max(self.value, mean + trust * (child.value - mean))


class Search:
    """One decision's search. The tree grows through `horizon` turns, this one included."""

    def __init__(
        self, game: Game, seat: int, evaluator: Evaluator, chance: Chance, horizon: int = 1
    ) -> None:
        self._game = evaluator.frame(game, seat)
        self._seat = seat
        self._evaluator = evaluator
        self._chance = chance
        self._last_turn = game.turn + horizon - 1
        self._root = Node(1.0)

    def simulate(self) -> None:
        game = self._game.sample(self._seat, self._chance.bits())
        node, path = self._root, []
        while (seats := game.waiting()) and game.turn <= self._last_turn:
            seat = self._seat if self._seat in seats else seats[0]
            move, node = self._select(node, game, seat)
            game.apply(seat, move)
            path.append((seat, node))
            if not node.visits:
                break
        values = self._evaluator.values(game)
        for seat, node in reversed(path):
            node.record(seat, values[seat])

    def _select(self, parent: Node, game: Game, seat: int) -> tuple[Move, Node]:
        moves, children = game.choices(seat), parent.children
        if any((seat, move) not in children for move in moves):
            priors = self._evaluator.priors(game, seat, moves)
            total = sum(priors)
            for move, prior in zip(moves, priors, strict=True):
                children.setdefault((seat, move), Node(prior / total))
        moves = [move for move in moves if children[seat, move].prior] or moves
        nodes = [children[seat, move] for move in moves]
        values = [node.value if node.visits else None for node in nodes]
        # Values are scaled to the spread among these moves, so one constant suits every game.
        # An untried move counts as one of the best.
        known = [value for value in values if value is not None] or [0.0]
        low, spread = min(known), max(known) - min(known)
        best, best_score = 0, -1.0
        for i, (node, value) in enumerate(zip(nodes, values, strict=True)):
            node.available += 1
            merit = 1.0 if value is None or not spread else (value - low) / spread
            urge = _EXPLORATION * node.prior * math.sqrt(node.available) / (1 + node.visits)
            if merit + urge > best_score:
                best, best_score = i, merit + urge
        return moves[best], nodes[best]

    @property
    def decided(self) -> bool:
        """Whether only one move is worth trying."""
        return sum(node.prior > 0 for node in self._root.children.values()) == 1

    def ranking(self) -> list[Move]:
        """The moves that were tried, the best first."""
        tried = [(move, node) for (_, move), node in self._root.children.items() if node.visits]
        most = max(node.visits for _, node in tried)
        # A move that was tried only a few times may have been lucky in its samples.
        tried.sort(key=lambda pair: (pair[1].visits * 4 >= most, pair[1].value), reverse=True)
        return [move for move, _ in tried]
