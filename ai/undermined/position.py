"""One seat's view of the rest of a turn in Undermined. A value is a chance of winning.

A dollar matters far less than a roll of the dice, so sampled rolls would hide every choice in
noise. The search therefore stops before the dice, and `WinEstimator` averages over them. For the
same reason the rivals follow the heuristics: a search would have them try out bad bargains.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, cast

from ai.undermined.heuristics import candidates
from ai.undermined.value import WinEstimator
from core.game import Move
from core.seats import NOBODY
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Stage
from core.undermined.rules import ending, flow, sampling

_STOPS: Final = (Step.DICE, Step.MINE, Step.NEXT_TURN)


class UnderminedPosition:
    def __init__(self, state: State, seat: int) -> None:
        self._state = state
        self._seat = seat

    @property
    def barriers(self) -> int:
        return self._state.barriers

    def waiting(self) -> list[int]:
        return flow.waiting(self._state)

    def choices(self, seat: int) -> list[int]:
        return flow.choices(self._state, seat)

    def apply(self, seat: int, move: Move) -> None:
        flow.play(self._state, seat, cast("int", move), _STOPS)
        self._play_by_heuristics(until=self._seat)

    def _play_by_heuristics(self, until: int) -> None:
        state = self._state
        while (seats := flow.waiting(state)) and until not in seats:
            flow.play(state, seats[0], candidates(state, seats[0], thorough=False)[0], _STOPS)

    def copy(self) -> UnderminedPosition:
        return UnderminedPosition(self._state.copy(keep_log=False), self._seat)

    def sample(self, seat: int, seed: int) -> UnderminedPosition:
        return UnderminedPosition(sampling.sample(self._state, seat, seed), self._seat)

    def key(self) -> Hashable:
        state = self._state
        players = [(p.dollars, p.items, p.treasures, p.ongoing, len(p.hand)) for p in state.players]
        return (
            tuple(
                [
                    (f.step, f.seat, f.card, f.first, f.second, f.deal, f.answering)
                    for f in state.stack
                ]
            ),
            tuple(players),
            tuple(sorted(state.uses.items())),
            state.players[self._seat].hand,
            state.shop if state.stage < Stage.BOUGHT else (),
            (state.stage, state.tool, state.modifier, state.extra_dice, state.hardness()),
            (state.offers, state.helpers, state.promises, state.proposals, state.roll, state.hit),
            tuple(self.choices(self._seat)),
        )

    def priors(self, seat: int) -> list[float]:
        likely = candidates(self._state, seat, thorough=True)
        return [2.0 if m == likely[0] else 1.0 if m in likely else 0.0 for m in self.choices(seat)]

    def values(self) -> list[float]:
        self._play_by_heuristics(until=NOBODY)
        if winners := ending.winners(self._state):
            return [int(seat in winners) / len(winners) for seat in range(len(self._state.players))]
        return WinEstimator(self._state, self._seat).values()

    def rollout(self) -> float:
        return self.values()[self._seat]
