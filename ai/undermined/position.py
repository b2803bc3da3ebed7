"""One seat's view of the rest of a turn in Undermined. A value is a chance of winning.

A dollar matters far less than a roll of the dice, so a tree of sampled rolls would hide every
choice in noise. The tree's chance nodes are therefore averaged exactly, by `Outlook`. A rollout
goes on through the rivals' answers, the dice, the finds and later turns, with its luck taken out.

A line ends before a call for help, and is judged at the usual price of that. It also ends with a
price, an offer or an answer to one, so that those are all judged at the same depth.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Final, cast

from ai.estimator import Row
from ai.record import Record
from ai.undermined import lookahead, policy
from ai.undermined.candidates import candidates
from ai.undermined.deals import manners, offers
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook, dollar
from ai.undermined.viewpoint import Viewpoint
from core.game import Move
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Stage
from core.undermined.rules import flow, mining, sampling

_FREE: Final = (Step.MENU, Step.REACT)  # at these, a card that was drawn need not be looked at
_LEAST_PRIOR: Final = 0.02  # as a share of the best move's, since the policy may be wrong


class UnderminedPosition:
    finishes_by_priors = False

    def __init__(
        self, state: State, view: Viewpoint, ending: float | None = None, asking: bool = False
    ) -> None:
        """Once the line has ended, `ending` is the dollars that its last move must be worth.

        A person's line goes on after a call for help, with `asking`, to the Events that follow it.
        """
        self._asking = asking
        self._state, self._view, self._seat, self._ending = state, view, view.seat, ending

    @property
    def barriers(self) -> int:
        return 0  # nothing that a sample turns up is ever looked at

    def _is_past_luck(self) -> bool:
        state, view = self._state, self._view
        if mining.rolled(state):
            return not view.knows_the_dice(state)
        return view.top_rock(state) is None

    def waiting(self) -> list[int]:
        asked = self._seat in flow.waiting(self._state) and self._ending is None
        return [self._seat] if asked and not self._is_past_luck() else []

    def choices(self, seat: int) -> list[int]:
        moves = flow.choices(self._state, seat)
        return [move for move in moves if move != encode(Verb.ASK)] if self._asking else moves

    def apply(self, seat: int, move: Move) -> None:
        state, view, number = self._state, self._view, cast("int", move)
        frame, verb = state.stack[-1], decode(number).verb
        if verb is Verb.ASK and not view.has_manners:
            self._asking = True
            return
        may_get_help = self._asking or not view.has_picked
        if verb is Verb.ASK or verb is Verb.SEND or (verb is Verb.ROLL and may_get_help):
            self._ending = 0.0
            return
        if frame.step is Step.HELP or (frame.step is Step.DEAL and verb is not Verb.PROPOSE):
            self._ending = manners.reluctance(state, view, number)
        for other, player in enumerate(state.players):
            player.muted = other != seat
        flow.play(state, seat, number, flow.BEFORE_LUCK)
        while (
            (seats := flow.waiting(state))
            and seat not in seats
            and state.stack[-1].step is not Step.MENU
        ):
            flow.play(
                state, seats[0], lookahead.usual_move(state, view, seats[0]), flow.BEFORE_LUCK
            )

    def copy(self) -> UnderminedPosition:
        return UnderminedPosition(
            self._state.copy(keep_log=False), self._view, self._ending, self._asking
        )

    def sample(self, seat: int, seed: int) -> UnderminedPosition:
        return UnderminedPosition(
            sampling.sample(self._state, seat, seed), self._view, self._ending, self._asking
        )

    def key(self) -> Hashable:
        state, view = self._state, self._view
        players = [(p.dollars, p.items, p.treasures, p.ongoing, len(p.hand)) for p in state.players]
        frames = [(f.step, f.seat, f.card, f.first, f.second, f.deal) for f in state.stack]
        shop = [card for card in state.shop if card in view.shop and state.stage < Stage.BOUGHT]
        roll = state.roll if view.knows_the_dice(state) else None
        forced = self.choices(self._seat) if frames and frames[-1][0] not in _FREE else []
        return (
            (tuple(frames), tuple(players), tuple(sorted(state.uses.items())), tuple(shop)),
            (view.known_hand(state, self._seat), tuple(forced), self._is_past_luck(), self._ending),
            (
                state.stage,
                view.has_picked,
                self._asking,
                state.tool,
                state.modifier,
                state.extra_dice,
                state.buried,
            ),
            (state.offers, state.helpers, state.promises, state.proposals, roll, state.hit),
        )

    def priors(self, seat: int) -> list[float]:
        """Where it may as well do nothing, a weaker level leans to that, and not to the policy."""
        state, view = self._state, self._view
        moves, priors = candidates(state, view), dict[int, float]()
        if len(moves) > 1 and (view.foresight == 1 or state.stack[-1].step not in _FREE):
            scores = policy.scores(state, view, seat, moves)
            for place, move in enumerate(moves):
                priors[move] = math.exp(scores[place] - max(scores)) + _LEAST_PRIOR
        else:
            for move in moves:
                hires = decode(move).verb is Verb.HIRE
                priors[move] = 2.0 if hires or move == moves[0] else 1.0
        return [priors.get(move, 0.0) for move in self.choices(seat)]

    def policy_row(self) -> Row:
        return policy.asked(self._state, self._view, self._seat)[0]

    def move_features(self, move: Move) -> list[tuple[int, float]]:
        return policy.features(self._state, self._view, self._seat, cast("int", move))

    def _is_drafting(self) -> bool:
        return any(
            frame.step is Step.DRAFT and frame.seat == self._seat for frame in self._state.stack
        )

    def values(self) -> list[float]:
        """A draft that is not yet sent is worth the best offer that it can become."""
        state, view, seat = self._state, self._view, self._seat
        if self._is_drafting():
            found = offers.in_draft(state, view)
            outcomes = [
                found[d] for d in found if self._ending is None or d == state.stack[-1].deal
            ]
            chances = max(
                outcomes or [lookahead.chances_after_deal(state, view, None)], key=self._worth
            )
        else:
            chances = lookahead.finished(state, view).chances()
        values = [view.worth(chances, each) for each in range(len(chances))]
        values[seat] -= (self._ending or 0.0) * dollar(chances[seat])
        return values

    def _worth(self, chances: list[float]) -> float:
        return self._view.worth(chances, self._seat)

    def rollout(self, horizon: float) -> float:
        """Up to the end of the seat's next turn."""
        state, network, players = self._state, self._view.network, len(self._state.players)
        if self._is_drafting():
            return self.values()[self._seat]
        for player in state.players:
            player.muted = False
        playout = Playout(state, [network] * players, state.chance.copy().bits(), Record(players))
        unfinished = not state.over and state.stack[-1].step is not Step.END_TURN
        for _ in range(int(unfinished) + (self._seat - state.active - 1) % players + 1):
            playout.turn()
        chances = Outlook(state, Viewpoint(state, self._seat, network)).chances()
        return self._worth([chances[seat] - playout.record.luck[seat] for seat in range(players)])
