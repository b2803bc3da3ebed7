"""One seat's turn in Underwater Cities, for the search. A value is a lead at the end, in points."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final, cast

from ai.cities import heuristics, playout, value
from ai.cities.value import Judge
from core.cards import NO_CARD
from core.cities.model.state import State, Step
from core.cities.model.terms import HAND_LIMIT, Phase
from core.cities.rules import flow, sampling
from core.game import Move

_TURNS_AHEAD: Final = (4, 2, 2, 2)  # how many of the seat's turns a rollout plays, by player count


class SearchContext:
    """What all the positions of one search share."""

    def __init__(self, state: State, judge: Judge) -> None:
        self.judge = judge
        self.opening = state.phase is Phase.SETUP
        self.producing = state.producing()
        self.stop = Step.FEED if self.producing else Step.END_TURN
        self.end = Step.PLAY if state.at(Step.DISCARD) or state.at(Step.DRAFT) else self.stop


class CitiesPosition:
    """It ends with the seat's turn. If the seat is discarding or producing, it ends with that."""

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
        rated = heuristics.ratings(self._state, seat, self.choices(seat))
        best = max(rated)
        return [math.exp(rating - best) + 0.01 for rating in rated]

    def values(self) -> list[float]:
        state, seat, judge = self._state, self._seat, self._context.judge
        if self._context.opening:
            while self.waiting():
                self.apply(seat, heuristics.best_move(state, seat))
        elif self._context.producing:
            playout.to_next_turn(state)
        else:
            playout.finish_turn(state)
            if state.at(Step.PLAY):
                state = judge.best_turn(state)[0]
        over = state.phase is Phase.OVER
        scores = value.final_scores(state) if over else judge.strengths(judge.tables([state])[0])
        return [judge.lead(scores, each) for each in range(len(scores))]

    def rollout(self) -> float:
        turns = _TURNS_AHEAD[len(self._state.players) - 1]
        return self._context.judge.play_on(self._state, turns)
