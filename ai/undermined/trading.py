"""The deals that a bot takes, those that it proposes, and its counter-offers."""

import math
from typing import Final

from ai.undermined import lookahead, promises
from ai.undermined.help_market import AS_GOOD_AS_WON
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
_PROPOSALS_DUE: Final = (3, 5)  # the rounds in which a player should have had one, and two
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
        chances = self._chances_after(deal)
        return self._gain(chances, self._view.seat), self._gain(chances, self.partner)

    def _chances_after(self, deal: Deal) -> list[float]:
        after = self._state.copy(keep_log=False)
        deals.conclude(after, self._miner, deal)
        flow.settle(after, lookahead.STOPS)
        lookahead.finish(after, lookahead.STOPS)
        return Outlook(after, self._view).chances()

    def _gain(self, chances: list[float], seat: int) -> float:
        gain = self._view.worth(chances, seat) - self._view.worth(self._before, seat)
        return gain / self._dollars[seat]

    def suits(self, deal: Deal, margin: float) -> bool:
        """It must pay by the shop's prices too, so nobody can hunt for the network's errors."""
        seat, chances = self._view.seat, self._chances_after(deal)
        if deal.help and seat != self._miner and chances[self._miner] > AS_GOOD_AS_WON:
            return False
        return self._gain(chances, seat) >= margin and self._by_the_shop(deal) >= 0

    def _by_the_shop(self, deal: Deal) -> float:
        state, seat = self._state, self._view.seat
        balance = float(-deal.dollars if seat == self._miner else deal.dollars)
        if deal.help and seat == self._miner:
            balance += HIGHEST_PRICE
        for card in deal.items:
            price = _price_as_worn(state, card)
            balance += -_LEAST_RESALE * price if card in state.players[seat].items else price
        if deal.items or state.players[self.partner].kept:  # it lends no cash to a stranger
            owed = [promise for promise in deal.promises if promise.to == seat]
            balance += sum([promises.believed(state, self._view, promise) for promise in owed])
        return balance

    def priced(self, goods: Deal, margin: float, least: float) -> tuple[float, Deal] | None:
        """The goods at a price that splits the gain, with that gain; None if no price suits.

        The bot must gain `margin`, and its partner `least`.
        """
        state, seat = self._state, self._view.seat
        own, theirs = self.gains(goods)
        if own + theirs < margin + least:
            return None
        to_the_bot = max(math.ceil(margin - own), round((theirs - own) / 2))
        to_the_bot = max(to_the_bot, math.ceil(-self._by_the_shop(goods)))
        if lowest_bid := self._lowest_bid(goods):
            to_the_bot = min(to_the_bot, -lowest_bid)
        payer, payee = (self.partner, seat) if to_the_bot > 0 else (seat, self.partner)
        cash = min(abs(to_the_bot), state.players[payer].dollars)
        pledges = self._credit(payer, payee, abs(to_the_bot) - cash)
        dollars = cash if payer == self._miner else -cash
        deal = Deal(self._other, dollars, goods.items, pledges, goods.help)
        if (cash < lowest_bid and not pledges) or not self.suits(deal, margin):
            return None
        own, theirs = self.gains(deal)
        return (own + theirs, deal) if theirs >= least else None

    def _lowest_bid(self, goods: Deal) -> int:
        """What the bot offers at least, if the goods are only items of its partner's."""
        state = self._state
        if goods.help or any(card in state.players[self._view.seat].items for card in goods.items):
            return 0
        return math.ceil(_LEAST_RESALE * sum([_price_as_worn(state, c) for c in goods.items]))

    def _credit(self, payer: int, payee: int, dollars: int) -> tuple[Promise, ...]:
        """A promise for what can't be paid at once."""
        state = self._state
        owing = any(promise.by == payer for promise in state.promises)
        if not dollars or owing or not promises.trust(state, self._view, payer):
            return ()
        if dollars == 1 and self._view.turns > 4:
            return (Promise(Pledge.HELP, payer, payee),)
        return (Promise(Pledge.SHARE, payer, payee, min(dollars + 1, HIGHEST_PRICE)),)


def _price_as_worn(state: State, card: int) -> float:
    item = state.components.items[card]
    left = state.uses.get(card, item.uses) / item.uses if item.uses else 1.0
    return max(1.0, item.price * left)


def _margin(state: State, view: Viewpoint, partner: int) -> float:
    return _MARGIN + view.style.greed + float(state.players[partner].broken > 0)


def verdict(state: State, view: Viewpoint) -> int:
    """Accept the proposal on the table, counter it, or decline."""
    deal = state.stack[-1].deal
    assert deal is not None
    bargain = Bargain(state, view, deal.other)
    if view.shuns(bargain.partner):
        return PASS
    if deal.other == view.seat and any(_meets(deal, offer) for offer in state.offers):
        return encode(Verb.ACCEPT)
    margin = _margin(state, view, bargain.partner)
    if deal.items not in view.memory.offered:
        margin += _MARGIN_FOR_AN_ITEM * len(deal.items)
    if bargain.suits(deal, margin):
        return encode(Verb.ACCEPT)
    countering = encode(Verb.PROPOSE, bargain.partner)
    able = countering in flow.choices(state, view.seat)
    return countering if able and counter(state, view, deal) is not None else PASS


def _meets(deal: Deal, offer: Deal) -> bool:
    """Whether the deal is this offer of help, perhaps for more dollars."""
    same = deal.other == offer.other and deal.items == offer.items and deal.help
    return same and deal.promises == offer.promises and deal.dollars >= offer.dollars


def counter(state: State, view: Viewpoint, deal: Deal) -> Deal | None:
    """The same goods at the bot's own price, which it names once in a turn."""
    bargain = Bargain(state, view, deal.other)
    if not (deal.items or deal.help) or bargain.partner in view.memory.haggled_with:
        return None
    margin = _margin(state, view, bargain.partner) + _MARGIN_FOR_AN_ITEM * len(deal.items)
    # The partner has shown an interest, so the price need not look good for them.
    priced = bargain.priced(Deal(deal.other, 0, deal.items, (), deal.help), margin, -math.inf)
    return priced[1] if priced is not None and priced[1] != deal else None


def proposal(state: State, view: Viewpoint, others: list[int]) -> Deal | None:
    """The miner's best offer to buy or sell one item, to any of these.

    Whoever has been left out comes first, and gets any deal that costs the bot nothing.
    """
    best: Deal | None = None
    best_rank = (False, -math.inf)
    for other in others:
        bargain, left_out = Bargain(state, view, other), _is_left_out(state, view, other)
        margin = 0.0 if left_out else _margin(state, view, other)
        for card in gear.movable(state, view.seat) + gear.movable(state, other):
            if (card,) not in view.memory.offered:
                priced = bargain.priced(Deal(other, items=(card,)), margin, _WORTH_A_THOUGHT)
                if priced is not None and (left_out, priced[0]) > best_rank:
                    best, best_rank = priced[1], (left_out, priced[0])
    return best


def _waited(state: State, view: Viewpoint, other: int) -> int:
    """Turns, since the other's last proposal."""
    return state.turn - view.memory.last_proposal[other]


def _is_left_out(state: State, view: Viewpoint, other: int) -> bool:
    rounds = (state.turn - 1) // len(state.players) + 1
    return view.memory.proposals[other] < len([due for due in _PROPOSALS_DUE if due <= rounds])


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
            or (_is_left_out(state, view, other) and _waited(state, view, other) >= players)
            or _waited(state, view, other) >= view.style.patience * players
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
