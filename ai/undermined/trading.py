"""The deals that a bot takes, those that it proposes, and its counter-offers."""

import math
from typing import Final

from ai.undermined import lookahead, promises
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise, Stage
from core.undermined.rules import deals, flow, gear

# These are in dollars.
_MARGIN: Final = 0.3  # what a deal must be worth, since the bot's own values are rough
_MARGIN_FOR_AN_ITEM: Final = 0.4  # in another's proposal, which may be picked to fool it
_WORTH_A_THOUGHT: Final = -0.75  # the least that a proposal is worth to whoever gets it

_LEAST_DOLLAR: Final = 0.0008  # of a chance of winning
_LEAST_RESALE: Final = 1 / 3  # of what is left of an item's price
_MOST_PROPOSALS: Final = 5  # that one player gets in a game, from all the bots together
_BARGAINING: Final = (Step.DEAL, Step.DRAFT)


class Bargain:
    """Judges deals between the miner and one other, against making none."""

    def __init__(self, state: State, view: Viewpoint, other: int) -> None:
        self._state = lookahead.quiet_copy(state)
        while self._state.stack[-1].step in _BARGAINING:
            self._state.stack.pop()
        self._view, self._miner, self._other = view, state.active, other
        self._before = Outlook(self._state, view).chances()
        self._dollars = {seat: self._dollar(seat) for seat in (state.active, other)}
        self.partner = other if view.seat == state.active else state.active

    def _dollar(self, seat: int) -> float:
        """What getting a dollar from the other party is worth to the seat."""
        richer = self._state.copy(keep_log=False)
        richer.players[seat].dollars += 2
        after, players = Outlook(richer, self._view).chances(), len(richer.players)
        return max(_LEAST_DOLLAR, (after[seat] - self._before[seat]) / 2 * players / (players - 1))

    def gains(self, deal: Deal) -> tuple[float, float]:
        """For the bot and for its partner, in dollars."""
        after = self._state.copy(keep_log=False)
        deals.conclude(after, self._miner, deal)
        flow.settle(after, lookahead.STOPS)
        lookahead.finish(after, lookahead.STOPS)
        chances = Outlook(after, self._view).chances()
        return self._gain(chances, self._view.seat), self._gain(chances, self.partner)

    def _gain(self, chances: list[float], seat: int) -> float:
        gain = self._view.worth(chances, seat) - self._view.worth(self._before, seat)
        return gain / self._dollars[seat]

    def is_lopsided(self, deal: Deal) -> bool:
        """Whether the shop's prices say so. So nobody can hunt for the network's errors."""
        return not deal.help and self._by_the_shop(deal) < 0

    def _by_the_shop(self, deal: Deal) -> float:
        state, seat = self._state, self._view.seat
        balance = float(-deal.dollars if seat == self._miner else deal.dollars)
        for card in deal.items:
            item = state.components.items[card]
            price = (
                item.price * state.uses.get(card, item.uses) / item.uses
                if item.uses
                else item.price
            )
            balance += -_LEAST_RESALE * price if card in state.players[seat].items else price
        if deal.items or state.players[self.partner].kept:  # it lends no cash to a stranger
            owed = [promise for promise in deal.promises if promise.to == seat]
            balance += sum([promises.believed(state, self._view, promise) for promise in owed])
        return balance

    def priced(self, goods: Deal, margin: float) -> tuple[float, Deal] | None:
        """The goods at a price that splits the gain, with that gain; None if no price suits."""
        state, seat = self._state, self._view.seat
        own, theirs = self.gains(goods)
        if own + theirs < margin + _WORTH_A_THOUGHT:
            return None
        to_the_bot = max(math.ceil(margin - own), round((theirs - own) / 2))
        if not goods.help:
            to_the_bot = max(to_the_bot, math.ceil(-self._by_the_shop(goods)))
        payer, payee = (self.partner, seat) if to_the_bot > 0 else (seat, self.partner)
        cash = min(abs(to_the_bot), state.players[payer].dollars)
        pledges = self._credit(payer, payee, abs(to_the_bot) - cash)
        dollars = cash if payer == self._miner else -cash
        deal = Deal(self._other, dollars, goods.items, pledges, goods.help)
        own, theirs = self.gains(deal)
        fair = own >= margin and theirs >= _WORTH_A_THOUGHT and not self.is_lopsided(deal)
        return (own + theirs, deal) if fair else None

    def _credit(self, payer: int, payee: int, dollars: int) -> tuple[Promise, ...]:
        """A promise for what can't be paid at once."""
        state = self._state
        owing = any(promise.by == payer for promise in state.promises)
        if not dollars or owing or not promises.trust(state, self._view, payer):
            return ()
        if dollars == 1 and self._view.turns > 4:
            return (Promise(Pledge.HELP, payer, payee),)
        return (Promise(Pledge.SHARE, payer, payee, min(dollars + 1, HIGHEST_PRICE)),)


def _margin(state: State, view: Viewpoint, partner: int) -> float:
    return _MARGIN + view.style.greed + float(state.players[partner].broken > 0)


def verdict(state: State, view: Viewpoint) -> int:
    """Accept the proposal on the table, counter it, or decline."""
    deal = state.stack[-1].deal
    assert deal is not None
    bargain = Bargain(state, view, deal.other)
    if view.shuns(bargain.partner):
        return PASS
    margin = _margin(state, view, bargain.partner)
    if deal.items not in view.memory.offered:
        margin += _MARGIN_FOR_AN_ITEM * len(deal.items)
    if bargain.gains(deal)[0] >= margin and not bargain.is_lopsided(deal):
        return encode(Verb.ACCEPT)
    countering = encode(Verb.PROPOSE, bargain.partner)
    able = countering in flow.choices(state, view.seat)
    return countering if able and counter(state, view, deal) is not None else PASS


def counter(state: State, view: Viewpoint, deal: Deal) -> Deal | None:
    """The same goods at the bot's own price. It makes one such offer in a turn."""
    if not (deal.items or deal.help) or state.proposals.count(deal.other) > 1:
        return None
    bargain = Bargain(state, view, deal.other)
    margin = _margin(state, view, bargain.partner) + _MARGIN_FOR_AN_ITEM * len(deal.items)
    priced = bargain.priced(Deal(deal.other, 0, deal.items, (), deal.help), margin)
    return priced[1] if priced is not None and priced[1] != deal else None


def proposal(state: State, view: Viewpoint, others: list[int]) -> Deal | None:
    """The miner's best offer to buy or sell one item, to any of these."""
    best: tuple[float, Deal] | None = None
    for other in others:
        bargain = Bargain(state, view, other)
        for card in gear.movable(state, view.seat) + gear.movable(state, other):
            if (card,) not in view.memory.offered:
                priced = bargain.priced(Deal(other, items=(card,)), _margin(state, view, other))
                best = (
                    priced if priced is not None and (best is None or priced[0] > best[0]) else best
                )
    return None if best is None else best[1]


def open_to_proposals(state: State, view: Viewpoint) -> list[int]:
    """Those whom the miner may trouble. It does so as its turn opens, after the first round."""
    memory, players = view.memory, len(state.players)
    opening = state.stage is Stage.RESPITE and not state.proposals and not state.played
    if not (memory.may_propose and opening and state.turn > players):
        return []
    return [
        other
        for other in state.seats()[1:]
        if memory.proposals[other] < _MOST_PROPOSALS
        and not view.shuns(other)
        and (
            not memory.proposals[other]
            or state.turn - memory.last_proposal[other] >= view.style.patience * players
        )
        and deals.may_propose(state, other)
    ]


def next_term(state: State, view: Viewpoint) -> int:
    """Of the deal that the bot set out to offer."""
    frame, seat = state.stack[-1], view.seat
    moves = flow.choices(state, seat)
    assert frame.deal is not None
    if frame.answering is not None:
        plan = counter(state, view, frame.answering)
    else:
        plan = proposal(state, view, [frame.deal.other]) if seat == state.active else None
    if plan is not None:
        terms = deals.terms_of(state, plan)
        return next((move for move in moves if move in terms), moves[0])
    # It has taken over someone else's draft: send it, or else ask for something.
    for move in moves:
        parts = decode(move)
        if parts.verb is Verb.SEND or (
            parts.verb in (Verb.DOLLARS, Verb.SHARE) and parts.seat != seat
        ):
            return move
    return moves[0]
