"""Tells apart the moves that a search finds about equal, by playing each on through later turns.

In each lap, every move still in the race is played in the same sample, so that most of the luck
cancels out. A move drops out once it is clearly behind, and the time goes to the close ones.
"""

from __future__ import annotations

import math
from typing import Final

from ai.search import Edge, Search
from core.chance import Chance
from core.game import Move

_MOST_RUNNERS: Final = 7
# These are in units of the evaluator's doubt.
_ENTRY: Final = 2.2  # how far behind a move may start
_NOISE: Final = 3.0  # of one lap's difference, until the laps show better

_CLEARLY: Final = 1.7  # standard errors


class Runner:
    def __init__(self, edge: Edge) -> None:
        self.edge = edge
        self.laps: list[float] = []

    def lead_over(self, other: Runner, doubt: float) -> tuple[float, float]:
        """With its standard error. The search's own verdict is the prior."""
        prior = self.edge.value - other.edge.value
        laps = min(len(self.laps), len(other.laps))
        if not laps:
            return prior, doubt
        total, squares = 0.0, 0.0
        for lap in range(laps):
            gap = self.laps[lap] - other.laps[lap]
            total, squares = total + gap, squares + gap * gap
        noise = (squares - total * total / laps + 2 * (_NOISE * doubt) ** 2) / (laps + 1) / laps
        trust = doubt * doubt / (doubt * doubt + noise)
        return prior + trust * (total / laps - prior), math.sqrt(trust * noise)


class Race:
    def __init__(self, search: Search, chance: Chance) -> None:
        self._search = search
        self._chance = chance
        self._doubt = search.doubt
        self._tried = search.tried()
        self._plans: dict[object, Runner] = {}
        for edge in self._tried:
            self._plans.setdefault(search.goal(edge), Runner(edge))
        least = self._tried[0].value - _ENTRY * self._doubt
        entered = list(self._plans.values())[:_MOST_RUNNERS]
        self._running = [runner for runner in entered if runner.edge.value >= least]
        self._leader = self._running[0]
        self._next = 0
        self._seed = 0

    @property
    def decided(self) -> bool:
        return len(self._running) == 1

    def step(self) -> None:
        """Play one move on, once."""
        if not self._next:
            self._seed = self._chance.bits()
        runner = self._running[self._next]
        runner.laps.append(self._search.foresee(runner.edge, self._seed))
        self._next = (self._next + 1) % len(self._running)
        if not self._next:
            self._end_lap()

    def _end_lap(self) -> None:
        for runner in self._running:
            if runner.lead_over(self._leader, self._doubt)[0] > 0:
                self._leader = runner
        self._running = [runner for runner in self._running if self._keeps_up(runner)]

    def _keeps_up(self, runner: Runner) -> bool:
        lead, error = runner.lead_over(self._leader, self._doubt)
        return lead > -_CLEARLY * error

    def losses(self) -> dict[Move, float]:
        """How far each move that was tried is behind the best, which comes first."""
        losses = {self._leader.edge.move: 0.0}
        first = self._plans[self._search.goal(self._tried[0])]
        for edge in self._tried:
            runner = self._plans[self._search.goal(edge)]
            runner = runner if runner.laps else first
            behind = runner.edge.value - edge.value - runner.lead_over(self._leader, self._doubt)[0]
            losses.setdefault(edge.move, max(0.0, behind))
        return losses
