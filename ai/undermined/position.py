"""One seat's view of the rest of a turn in Undermined. A value is a chance of winning.

A dollar matters far less than a roll of the dice, so a tree of sampled rolls would hide every
choice in noise. The tree's chance nodes are therefore averaged exactly, by `Outlook`. A rollout
goes on through the rivals' answers, the dice, the finds and later turns, with its luck taken out.

Once a tool has been picked, the rivals name their prices for help in the tree too. Until then, a
line ends at the call for help. Otherwise the line that was searched first would be judged at their
prices and the others at the usual one, and that difference is larger than most between moves.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, cast

from ai.record import Record
from ai.undermined import lookahead
from ai.undermined.candidates import candidates
from ai.undermined.deals import help_market
from ai.undermined.lookahead import STOPS
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.game import Move
from core.undermined.model.moves import Verb, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Stage
from core.undermined.rules import flow, mining, sampling

_ASK: Final = encode(Verb.ASK)
_FREE: Final = (Step.MENU, Step.REACT)  # at these, a card that was drawn need not be looked at


class UnderminedPosition:
    def __init__(self, state: State, view: Viewpoint, calls_for_help: bool = False) -> None:
        self._state = state
        self._calls_for_help = calls_for_help
        self._view = view
        self._seat = view.seat

    @property
    def barriers(self) -> int:
        return 0  # nothing that a sample turns up is ever looked at

    def _is_past_luck(self) -> bool:
        state, view = self._state, self._view
        if mining.rolled(state):
            return not view.knows_the_dice(state)
        return view.top_rock(state) is None

    def waiting(self) -> list[int]:
        asked = self._seat in flow.waiting(self._state) and not self._calls_for_help
        return [self._seat] if asked and not self._is_past_luck() else []

    def choices(self, seat: int) -> list[int]:
        return flow.choices(self._state, seat)

    def apply(self, seat: int, move: Move) -> None:
        state = self._state
        if move == _ASK and not self._view.has_picked:
            self._calls_for_help = True
            return
        for other, player in enumerate(state.players):
            player.muted = other != seat
        flow.play(state, seat, cast("int", move), STOPS)
        while (seats := flow.waiting(state)) and seat not in seats:
            if state.stack[-1].step is Step.MENU:
                return
            if state.stack[-1].step is Step.HELP:
                answer = help_market.answer(state, self._view, seats[0])
            else:
                answer = lookahead.usual_move(state, seats[0])
            flow.play(state, seats[0], answer, STOPS)

    def copy(self) -> UnderminedPosition:
        return UnderminedPosition(
            self._state.copy(keep_log=False), self._view, self._calls_for_help
        )

    def sample(self, seat: int, seed: int) -> UnderminedPosition:
        sample = sampling.sample(self._state, seat, seed)
        return UnderminedPosition(sample, self._view, self._calls_for_help)

    def key(self) -> Hashable:
        state, view = self._state, self._view
        players = [(p.dollars, p.items, p.treasures, p.ongoing, len(p.hand)) for p in state.players]
        frames = [
            (f.step, f.seat, f.card, f.first, f.second, f.deal, f.answering) for f in state.stack
        ]
        shop = (
            [card for card in state.shop if card in view.shop] if state.stage < Stage.BOUGHT else []
        )
        roll = state.roll if view.knows_the_dice(state) else None
        forced = (
            () if not state.stack or state.stack[-1].step in _FREE else self.choices(self._seat)
        )
        return (
            (tuple(frames), tuple(players), tuple(sorted(state.uses.items())), tuple(shop)),
            (view.known_hand(state, self._seat), tuple(forced), self._is_past_luck()),
            (state.stage, state.tool, state.modifier, state.extra_dice, state.buried),
            (state.offers, state.helpers, state.promises, state.proposals, roll, state.hit),
            self._calls_for_help,
        )

    def priors(self, seat: int) -> list[float]:
        likely = candidates(self._state, self._view)
        return [2.0 if m == likely[0] else 1.0 if m in likely else 0.0 for m in self.choices(seat)]

    def values(self) -> list[float]:
        lookahead.finish(self._state, STOPS)
        chances = Outlook(self._state, self._view).chances()
        return [self._view.worth(chances, seat) for seat in range(len(chances))]

    def rollout(self) -> float:
        """Up to the end of the seat's next turn."""
        state, view, players = self._state, self._view, len(self._state.players)
        for player in state.players:
            player.muted = False
        playout = Playout(
            state, [view.network] * players, state.chance.copy().bits(), Record(players)
        )
        if not state.over and state.stack[-1].step is not Step.END_TURN:
            playout.turn()
        for _ in range((self._seat - state.active - 1) % players + 1):
            if not state.over:
                playout.turn()
        chances = Outlook(state, Viewpoint(state, self._seat, view.network)).chances()
        return view.worth([chances[s] - playout.record.luck[s] for s in range(players)], self._seat)
