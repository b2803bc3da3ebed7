"""One seat's turn in Underwater Cities, for the search. A value is a lead at the end, in points."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final, cast

from ai.cities import playout
from ai.cities.policy.moves import Policy
from ai.cities.value import Judge
from ai.estimator import Estimator, Row
from ai.evaluator import Mindset
from core.cards import NO_CARD
from core.cities.model.state import State, Step
from core.cities.model.terms import HAND_LIMIT, Phase
from core.cities.rules import flow, sampling
from core.game import Move

# By player count: how many of the seat's turns the shortest rollout plays.
_TURNS_AHEAD: Final[tuple[float, ...]] = (4, 2, 1.7, 1.5)
# A level with no foresight has so much of the policy's feel for the right card and slot.
_LEAST_FEEL: Final = 0.25
_LEAST_PRIOR: Final = 0.01  # as a share of the best move's, since the policy may be wrong


class SearchContext:
    """What all the positions of one search share."""

    def __init__(self, state: State, judge: Judge) -> None:
        self.judge = judge
        self.policy = Policy(state, judge.seat, judge.network)
        self.opening = state.phase is Phase.SETUP
        self.producing = state.producing()
        self.stop = Step.FEED if self.producing else Step.END_TURN
        self.end = Step.PLAY if state.at(Step.DISCARD) or state.at(Step.DRAFT) else self.stop


class CitiesPosition:
    """It ends with the seat's turn. If the seat is discarding or producing, it ends with that."""

    finishes_by_priors = True

    def __init__(self, state: State, context: SearchContext) -> None:
        self._state = state
        self._context = context
        self._seat = context.judge.seat

    @property
    def barriers(self) -> int:
        return self._state.barriers

    def waiting(self) -> list[int]:
        state = self._state
        if self._context.opening:
            asked = len(state.players[self._seat].hand) > HAND_LIMIT
        else:
            asked = state.active == self._seat and not state.at(self._context.end)
        return [self._seat] if asked else []

    def choices(self, seat: int) -> tuple[int, ...]:
        return flow.choices(self._state, seat)

    def apply(self, seat: int, move: Move) -> None:
        flow.play(self._state, seat, cast("int", move), self._context.stop)

    def _with(self, state: State) -> CitiesPosition:
        return CitiesPosition(state, self._context)

    def copy(self) -> CitiesPosition:
        return self._with(self._state.copy(keep_log=False))

    def sample(self, seat: int, seed: int) -> CitiesPosition:
        return self._with(sampling.sample(self._state, seat, seed))

    def key(self) -> Hashable:
        state, player = self._state, self._state.players[self._seat]
        seen = player.stock + player.built + player.upgraded
        seen += [state.slot, state.card, state.cloner, player.track, int(player.biodome)]
        seen += [int(state.slot_owed), len(state.contracts), len(player.kept)]
        seen += player.annexed + state.occasions
        known = self._context.judge.known
        for card in player.hand:
            seen.append(card if card in known or state.components.cards[card].cost else NO_CARD)
        pending = tuple(
            [(frame.step, frame.effect, frame.first, frame.second) for frame in state.stack]
        )
        asked = state.options if self.waiting() else ()
        return tuple(seen), player.claimed(), player.used, pending, state.conversions, asked

    def priors(self, seat: int) -> list[float]:
        scores = self._context.policy.scores(self._state, list(self.choices(seat)))
        best, feel = max(scores), 1.0
        if self._state.at(Step.PLAY):
            feel = _LEAST_FEEL + (1 - _LEAST_FEEL) * self._context.judge.foresight
        return [math.exp(feel * (score - best)) + _LEAST_PRIOR for score in scores]

    def policy_row(self) -> Row:
        return self._context.policy.row

    def move_features(self, move: Move) -> list[tuple[int, float]]:
        return self._context.policy.features(self._state, cast("int", move))

    def values(self) -> list[float]:
        state, judge = self._state, self._context.judge
        scores: list[float] = []
        if self._context.producing:
            playout.to_next_turn(state, judge.network)
        else:
            self.finish()
            if state.at(Step.PLAY):
                scores = judge.best_turn(state)[1]
        if state.phase is Phase.OVER:
            scores = judge.final_scores(state)
        scores = scores or judge.strengths(judge.tables([state])[0])
        return [judge.lead(scores, each) for each in range(len(scores))]

    def finish(self) -> None:
        policy = self._context.policy
        while self._context.opening and self.waiting():
            self.apply(self._seat, playout.best_move(self._state, policy))
        if not self._context.opening and not self._context.producing:
            playout.finish_turn(self._state, policy)

    def rollout(self, horizon: float) -> float:
        self.finish()
        turns = round(horizon * _TURNS_AHEAD[len(self._state.players) - 1])
        return self._context.judge.play_on(self._state, turns)


def position_for(state: State, seat: int, network: Estimator, mindset: Mindset) -> CitiesPosition:
    """A copy of the state for the seat to search in."""
    state = state.copy(keep_log=False)
    state.decider = seat  # so that only what is revealed raises the barriers
    return CitiesPosition(state, SearchContext(state, Judge(state, seat, network, mindset)))
