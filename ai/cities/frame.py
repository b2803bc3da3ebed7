"""One seat's turn in Underwater Cities, for the search. A value is a lead at the end, in points."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final, cast

from ai.cities import instinct, judge
from ai.cities.features import Survey
from ai.cities.judge import Judge
from core.cities import flow, sampling
from core.cities.state import State, Step
from core.cities.terms import HAND_LIMIT, NO_CARD, Phase
from core.game import Move

_TURNS_AHEAD: Final = (4, 2, 2, 2)  # the seat's own, by the number of players


class Outset:
    """What all the frames of one decision share."""

    def __init__(self, state: State, seat: int, by: Judge) -> None:
        self.seat = seat
        self.judge = by
        self.known = state.players[seat].hand  # before anything is drawn
        self.opening = state.phase is Phase.SETUP
        self.end = Step.PLAY if judge.at(state, Step.DISCARD) else Step.END_TURN
        self._rivals: dict[Hashable, list[float]] = {}

    def estimates(self, state: State) -> list[float]:
        """A rival's depends only on what the seat has taken, so most are known already."""
        taken = (state.slot, state.cloner, state.players[self.seat].track, *state.supply)
        key = (taken, state.arrivals, state.face_up, state.contracts, state.biodome)
        if key not in self._rivals:
            others = [other for other in range(len(state.players)) if other != self.seat]
            self._rivals[key] = self.judge.estimates([judge.rival(state, o) for o in others])
        scores = self._rivals[key].copy()
        scores.insert(self.seat, self.judge.estimates([Survey(state, self.seat, self.known)])[0])
        return scores


class RestOfTurn:
    """It ends with the seat's turn, or with its discarding if that is what it is doing."""

    def __init__(self, state: State, outset: Outset) -> None:
        self._state = state
        self._outset = outset
        self._seat = outset.seat

    @property
    def barriers(self) -> int:
        return self._state.barriers

    def waiting(self) -> list[int]:
        state = self._state
        if self._outset.opening:
            asked = len(state.players[self._seat].hand) > HAND_LIMIT
        else:
            asked = state.active == self._seat and not judge.at(state, self._outset.end)
        return [self._seat] if asked else []

    def choices(self, seat: int) -> tuple[int, ...]:
        return flow.choices(self._state, seat)

    def apply(self, seat: int, move: Move) -> None:
        flow.play(self._state, seat, cast("int", move), Step.END_TURN)

    def _with(self, state: State) -> RestOfTurn:
        return RestOfTurn(state, self._outset)

    def copy(self) -> RestOfTurn:
        return self._with(self._state.copy(keep_log=False))

    def sample(self, seat: int, seed: int) -> RestOfTurn:
        return self._with(sampling.sample(self._state, seat, seed))

    def key(self) -> Hashable:
        state, player = self._state, self._state.players[self._seat]
        seen = player.stock + player.built + player.upgraded
        seen += [state.slot, state.card, state.cloner, player.track, int(player.biodome)]
        seen += [int(state.slot_owed), len(state.contracts), len(player.kept)]
        known = self._outset.known
        for card in player.hand:
            seen.append(card if card in known or state.box.cards[card].cost else NO_CARD)
        pending = tuple([(frame.step, frame.effect, frame.a, frame.b) for frame in state.stack])
        asked = state.options if self.waiting() else ()
        return tuple(seen), player.claimed(), player.used, pending, asked

    def priors(self, seat: int) -> list[float]:
        rated = instinct.ratings(self._state, seat, self.choices(seat))
        best = max(rated)
        return [math.exp(rating - best) + 0.01 for rating in rated]

    def values(self) -> list[float]:
        state, seat = self._state, self._seat
        if self._outset.opening:
            while self.waiting():
                self.apply(seat, instinct.favourite(state, seat))
        else:
            judge.finish_turn(state)
            if judge.at(state, Step.PLAY):
                state = self._outset.judge.best_turn(state)[0]
        over = state.phase is Phase.OVER
        scores = judge.final_scores(state) if over else self._outset.estimates(state)
        return [judge.lead(scores, each) for each in range(len(scores))]

    def foresee(self) -> float:
        turns = _TURNS_AHEAD[len(self._state.players) - 1]
        return self._outset.judge.play_on(self._state, self._seat, turns)
