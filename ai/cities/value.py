"""One seat's judgement of the ends of turns, by the network.

A value is the seat's lead in points over a blend of its rivals, in which each counts by their
chance of winning. That is its log-odds of winning in the unit of points, so it still tells moves
apart in a game that is as good as won or lost.
"""

from __future__ import annotations

import math
from typing import Final

from ai import estimator
from ai.cities import aims, playout
from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.cities.policy.moves import Policy
from ai.cities.styles import LIKINGS
from ai.estimator import Estimator, Row
from ai.evaluator import Aim, Mindset
from core.cards import Cards
from core.cities.model.state import State
from core.cities.model.terms import POINTS, SOLO_CITIES, SOLO_POINTS, Phase

# In 200 solo games of `greedy`, the standard error of the estimated score was this many points
# times the square root of the turns left, with the final scoring counted as one.
_SOLO_ERROR: Final = 2.4
_LOG_ODDS_PER_ERROR: Final = 1.7  # the logistic curve that is closest to the normal one
# A turn of a rollout plays out so many of the policy's moves, within so many logits of its best.
_MOST_CANDIDATES: Final = 3
_CANDIDATE_MARGIN: Final = 2.0
_MOST_FOR_A_BLOCK: Final = 1.0  # points of its own that a player might give up, to harm a rival
_CARDS_FOR_A_TURN: Final = 4  # of the deck, in a rollout


def final_scores(state: State) -> list[float]:
    players = len(state.players)
    return [
        float(player.stock[POINTS] + goal_bonus(players, player.connected().bit_count()))
        for player in state.players
    ]


def public_row(state: State, seat: int) -> Row:
    """A seat's features, from only what the other players know."""
    return SeatFeatures(state, seat, state.players[seat].shown)


def solo_sharpness(turns: int) -> float:
    """The log-odds of a point, which follow from the error of the estimated score.

    The network's own sharpness falls late in a lost game, which would make that look open.
    """
    return _LOG_ODDS_PER_ERROR / (_SOLO_ERROR * math.sqrt(turns + 1))


def with_goal(table: list[Row]) -> list[Row]:
    """In a solo game, the goal stands in for a rival."""
    if len(table) > 1:
        return table
    player, goal = table[0], Row(b"", SOLO_POINTS + goal_bonus(1, SOLO_CITIES))
    assert isinstance(player, SeatFeatures)
    player.log_sharpness = goal.log_sharpness = math.log(solo_sharpness(player.turns))
    return [player, goal]


class Judge:
    def __init__(self, state: State, seat: int, network: Estimator, mindset: Mindset) -> None:
        self.seat = seat
        self.known = state.players[seat].hand  # the hand before anything is drawn
        self.network = network
        self.foresight: float = mindset.foresight
        self._style: str = mindset.style
        self._fondness: float = mindset.fondness
        self._aim: Aim | None = mindset.aim
        self._trust = aims.trust_in_the_value(state) if mindset.aim else 1.0
        self._deck = len(state.deck)
        self._sharpness = 0.0  # of the position that it starts from, so that values share a scale
        if len(state.players) > 2:
            self._sharpness = estimator.sharpness(self.tables([state])[0])

    def _row(self, state: State, seat: int, known: Cards) -> Row:
        row = SeatFeatures(state, seat, known)
        if self._style and seat == self.seat and row.turns:
            row.base += self._fondness * LIKINGS[self._style](state, state.players[seat])
        if self._aim is not None:
            points = aims.final_points(row, self.network, self._trust)
            row.base += points + aims.bonus(state, self._aim, row.turns) - row.score
        return row

    def final_scores(self, state: State) -> list[float]:
        if self._aim is None:
            return final_scores(state)
        return [state.players[0].stock[POINTS] + aims.bonus(state, self._aim, 0)]

    def _with_rivals(self, ends: list[State], seat: int, rows: list[Row]) -> list[list[Row]]:
        """The seat's row in each state, among its rivals' as it sees them."""
        tables: list[list[Row]] = []
        every_row: list[Row] = []
        for place, end in enumerate(ends):
            seats = range(len(end.players))
            tables.append(
                [rows[place] if each == seat else public_row(end, each) for each in seats]
            )
            every_row += tables[-1]
        self.network.fill(every_row, self.foresight)
        return tables

    def tables(self, ends: list[State]) -> list[list[Row]]:
        """Every seat's row in each state."""
        rows = [self._row(end, self.seat, self.known) for end in ends]
        return self._with_rivals(ends, self.seat, rows)

    def own_strengths(self, ends: list[State]) -> list[float]:
        rows = [self._row(end, self.seat, self.known) for end in ends]
        self.network.fill(rows, self.foresight)
        return [row.strength if len(ends[0].players) > 1 else row.score for row in rows]

    def lead(self, strengths: list[float], seat: int) -> float:
        if len(strengths) < 3:
            return strengths[seat] - (strengths[1 - seat] if len(strengths) == 2 else 0.0)
        others = [strength for other, strength in enumerate(strengths) if other != seat]
        best, total = max(others), 0.0
        for strength in others:
            total += math.exp(self._sharpness * (strength - best))
        return strengths[seat] - best - math.log(total / len(others)) / (self._sharpness or 1.0)

    def strengths(self, table: list[Row]) -> list[float]:
        return [row.strength for row in table] if len(table) > 1 else [table[0].score]

    def best_turn(self, state: State) -> tuple[State, list[float]]:
        """Try the likely cards and slots. Returns the end of the turn that gives the mover the best
        lead, and every seat's strength there. A rival's turn may come without those.
        """
        mover, known = state.active, state.player().hand
        policy = Policy(state, mover, self.network)
        moves = playout.likely_moves(state, policy, _MOST_CANDIDATES, _CANDIDATE_MARGIN)
        ends = playout.outcomes(state, policy, moves)
        if len(ends) == 1 and mover != self.seat:
            return ends[0], []
        rows = [self._row(end, mover, known) for end in ends]
        if len(ends) > 1 and len(state.players) > 1:
            self.network.fill(rows, self.foresight)
            least = max([row.strength for row in rows]) - _MOST_FOR_A_BLOCK
            ends = [end for place, end in enumerate(ends) if rows[place].strength >= least]
            rows = [row for row in rows if row.strength >= least]
            if len(ends) == 1 and mover != self.seat:
                return ends[0], []
        found = [self.strengths(table) for table in self._with_rivals(ends, mover, rows)]
        leads = [self.lead(strengths, mover) for strengths in found]
        best = leads.index(max(leads))
        return ends[best], found[best]

    def play_on(self, state: State, turns: int) -> float:
        """Play until the seat has had this many more turns, which uses the state up.

        Returns a mean of its leads after them. The later ones, which are noisier but less in
        error, count for more.
        """
        total, taken = 0.0, 0
        while taken < turns:
            playout.to_next_turn(state, self.network)
            if state.phase is Phase.OVER:
                total += sum(range(taken + 1, turns + 1)) * self.lead(
                    self.final_scores(state), self.seat
                )
                break
            self._cut_the_deck(state.deck)
            state, strengths = self.best_turn(state)
            if state.active == self.seat:
                taken += 1
                total += taken * self.lead(strengths, self.seat)
        return total / (turns * (turns + 1) // 2)

    def _cut_the_deck(self, deck: list[int]) -> None:
        """So that a turn draws the same cards in a sample, whatever earlier turns have drawn."""
        spare = (len(deck) - self._deck) % _CARDS_FOR_A_TURN
        if len(deck) >= spare + _CARDS_FOR_A_TURN:
            del deck[len(deck) - spare :]
