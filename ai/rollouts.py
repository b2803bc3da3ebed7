"""Tells apart the moves that a search finds about equal, by rollouts through later turns.

In each round, every remaining candidate is rolled out in the same sample (common random numbers),
so that most of the luck cancels out. A candidate drops out once it is clearly behind.
"""

from __future__ import annotations

import math
from typing import Final

from ai.search import Edge, Search
from core.chance import Chance
from core.game import Move

_MAX_CANDIDATES: Final = 7
# A move that the search puts further behind is no candidate. It is in units of `tree_error`.
_MAX_INITIAL_GAP: Final = 2.2
_STANDARD_ERRORS: Final = 1.7  # how far behind a candidate must be to drop out


class Candidate:
    def __init__(self, edge: Edge, noise: float) -> None:
        self.edge = edge
        self._noise = noise  # of one round's difference, until the results show better
        self.results: list[float] = []

    def lead_over(self, other: Candidate, tree_error: float) -> tuple[float, float]:
        """The estimated lead and its standard error. The search's own values are the prior."""
        prior = self.edge.value - other.edge.value
        results = min(len(self.results), len(other.results))
        if not results:
            return prior, tree_error
        total, squares = 0.0, 0.0
        for index in range(results):
            gap = self.results[index] - other.results[index]
            total, squares = total + gap, squares + gap * gap
        noise = (
            (squares - total * total / results + 2 * self._noise * self._noise)
            / (results + 1)
            / results
        )
        trust = tree_error * tree_error / (tree_error * tree_error + noise)
        return prior + trust * (total / results - prior), math.sqrt(trust * noise)


class PairedRollouts:
    def __init__(
        self, search: Search, chance: Chance, tree_error: float, noise: float, horizon: float = 1.0
    ) -> None:
        """`tree_error`, `noise` and `horizon` are as in `ai.evaluator`."""
        self._search = search
        self._chance = chance
        self._tree_error = tree_error
        self._horizon = horizon
        self._tried = search.tried()
        self._plans: dict[object, Candidate] = {}
        for edge in self._tried:
            self._plans.setdefault(search.goal(edge), Candidate(edge, noise * math.sqrt(horizon)))
        least = self._tried[0].value - _MAX_INITIAL_GAP * self._tree_error
        entered = list(self._plans.values())[:_MAX_CANDIDATES]
        self._remaining = [candidate for candidate in entered if candidate.edge.value >= least]
        self._leader = self._remaining[0]
        self._next = 0
        self._seed = 0

    @property
    def decided(self) -> bool:
        return len(self._remaining) == 1

    def step(self) -> None:
        """Roll out the next candidate once."""
        if not self._next:
            self._seed = self._chance.bits()
        candidate = self._remaining[self._next]
        candidate.results.append(self._search.rollout(candidate.edge, self._seed, self._horizon))
        self._next = (self._next + 1) % len(self._remaining)
        if not self._next:
            self._end_round()

    def _end_round(self) -> None:
        for candidate in self._remaining:
            if candidate.lead_over(self._leader, self._tree_error)[0] > 0:
                self._leader = candidate
        self._remaining = [
            candidate for candidate in self._remaining if self._still_close(candidate)
        ]

    def _still_close(self, candidate: Candidate) -> bool:
        lead, error = candidate.lead_over(self._leader, self._tree_error)
        return lead > -_STANDARD_ERRORS * error

    def regrets(self) -> dict[Move, float]:
        """How far each move that was tried is behind the best. The best comes first."""
        regrets = {self._leader.edge.move: 0.0}
        first = self._plans[self._search.goal(self._tried[0])]
        for edge in self._tried:
            candidate = self._plans[self._search.goal(edge)]
            candidate = candidate if candidate.results else first
            behind = (
                candidate.edge.value
                - edge.value
                - candidate.lead_over(self._leader, self._tree_error)[0]
            )
            regrets.setdefault(edge.move, max(0.0, behind))
        return regrets
