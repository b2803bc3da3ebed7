"""One seat's judgement of the ends of turns, by the network.

A value is the seat's lead in points over a blend of its rivals, in which each counts by their
chance of winning. That is its log-odds of winning in the unit of points, so it still tells moves
apart in a game that is as good as won or lost.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final

from ai import estimator
from ai.cities import playout
from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.cities.styles import LIKINGS
from ai.estimator import Estimator, Row
from ai.evaluator import Habits
from core.cards import Cards
from core.cities.model.state import State
from core.cities.model.terms import POINTS, SOLO_CITIES, SOLO_POINTS, Phase

# In 200 solo games of `greedy`, the standard error of the estimated score was this many points
# times the square root of the turns left, with the final scoring counted as one.
_SOLO_ERROR: Final = 2.4
_LOG_ODDS_PER_ERROR: Final = 1.7  # the logistic curve that is closest to the normal one


def final_scores(state: State) -> list[float]:
    players = len(state.players)
    return [
        float(player.stock[POINTS] + goal_bonus(players, player.connected().bit_count()))
        for player in state.players
    ]


def public_row(state: State, seat: int) -> Row:
    """A seat's features, from only what the other players know."""
    return SeatFeatures(state, seat, state.players[seat].shown)


def with_goal(table: list[Row]) -> list[Row]:
    """In a solo game, the goal stands in for a rival.

    How sure a lead over it is follows from the error of the estimated score. The network's own
    sharpness falls late in a lost game, which would make a hopeless one look open.
    """
    if len(table) > 1:
        return table
    player, goal = table[0], Row(b"", SOLO_POINTS + goal_bonus(1, SOLO_CITIES))
    assert isinstance(player, SeatFeatures)
    error = _SOLO_ERROR * math.sqrt(player.turns + 1)
    player.log_sharpness = goal.log_sharpness = math.log(_LOG_ODDS_PER_ERROR / error)
    return [player, goal]


class Judge:
    def __init__(self, state: State, seat: int, network: Estimator, habits: Habits) -> None:
        self.seat = seat
        self.known = state.players[seat].hand  # the hand before anything is drawn
        self._network = network
        self._foresight: float = habits.foresight
        self._style: str = habits.style
        self._fondness: float = habits.fondness
        self._rivals: dict[Hashable, list[Row]] = {}
        self._sharpness = 0.0  # the first that is found, so that all values share one scale

    def _row(self, state: State, seat: int, known: Cards) -> Row:
        row = SeatFeatures(state, seat, known)
        if self._style and seat == self.seat and row.turns:
            row.base += self._fondness * LIKINGS[self._style](state, state.players[seat])
        return row

    def tables(self, ends: list[State]) -> list[list[Row]]:
        """Every seat's row in each state. The rivals' depend only on what this seat has taken."""
        tables: list[list[Row]] = []
        new: list[Row] = []
        for end in ends:
            taken = (end.slot, end.cloner, end.players[self.seat].track, *end.supply)
            key = (taken, end.arrivals, end.face_up, end.contracts, end.biodome)
            if key not in self._rivals:
                others = [other for other in range(len(end.players)) if other != self.seat]
                self._rivals[key] = [public_row(end, other) for other in others]
                new += self._rivals[key]
            table = self._rivals[key].copy()
            table.insert(self.seat, self._row(end, self.seat, self.known))
            new.append(table[self.seat])
            tables.append(table)
        self._network.fill(new, self._foresight)
        self._sharpness = self._sharpness or estimator.sharpness(tables[0])
        return tables

    def lead(self, strengths: list[float], seat: int) -> float:
        others = [strength for other, strength in enumerate(strengths) if other != seat]
        if len(others) < 2:
            return strengths[seat] - (others[0] if others else 0.0)
        sharp, best, total = self._sharpness or 1.0, max(others), 0.0
        for strength in others:
            total += math.exp(sharp * (strength - best))
        return strengths[seat] - best - math.log(total / len(others)) / sharp

    def strengths(self, table: list[Row]) -> list[float]:
        return [row.strength for row in table] if len(table) > 1 else [table[0].score]

    def best_turn(self, state: State) -> tuple[State, float]:
        """Try each card and slot. Returns the best end of the turn, and the mover's strength."""
        known, solo = state.player().hand, len(state.players) == 1
        ends = playout.outcomes(state, playout.distinct_plays(state))
        rows = [self._row(end, state.active, known) for end in ends]
        self._network.fill(rows, self._foresight)
        strengths = [row.score if solo else row.strength for row in rows]
        best = max(strengths)
        return ends[strengths.index(best)].copy(keep_log=False), best

    def play_on(self, state: State, turns: int) -> float:
        """Play until the seat has had this many more turns. Returns its mean lead after them."""
        seat, players = self.seat, len(state.players)
        strengths, total, taken = [0.0] * players, 0.0, 0
        estimated = 0  # a mask of the seats that have an estimate
        while taken < turns:
            playout.to_next_turn(state)
            if state.phase is Phase.OVER:
                return (total + (turns - taken) * self.lead(final_scores(state), seat)) / turns
            state, strength = self.best_turn(state)
            strengths[state.active] = strength
            estimated |= 1 << state.active
            if state.active == seat:
                for other in range(players):
                    if not estimated >> other & 1:
                        row = public_row(state, other)
                        self._network.fill([row], self._foresight)
                        strengths[other] = row.strength
                total, taken = total + self.lead(strengths, seat), taken + 1
        return total / turns
