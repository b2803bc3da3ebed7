"""What a deal is worth to each side, and the price that a bot names for it."""

import math
from typing import Final

from ai.undermined import lookahead
from ai.undermined.deals import promises
from ai.undermined.deals.help_market import AS_GOOD_AS_WON
from ai.undermined.value import LEAST_DOLLAR, USUAL_HELP_PRICE, Outlook
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.state import State, Step
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise
from core.undermined.rules import deals, flow

# These are in dollars.
_MARGIN: Final = 0.3  # what a deal must be worth, since the bot's own values are rough
_WORST_OFFER: Final = -0.75  # the least that a proposal is worth to whoever gets it
_WORST_AT_FULL_PRICE: Final = -5.0  # the same, if it bids the shop's price or more
_RELUCTANCE: Final = 0.7  # what a deal must seem to be worth, to be taken half of the time
_DOUBT: Final = 0.8  # by how much the partner's own judgement may differ
_MOST_ON_CREDIT: Final = 3  # that it asks of a buyer
_PREMIUM: Final = 2  # the most above the shop's price, for an item that the bot picked itself

# These are shares of what is left of an item's price.
_LEAST_RESALE: Final = 1 / 3
_USUAL_RESALE: Final = 0.6
_BY_THE_PRICE_TAG: Final = 0.7  # how far a partner goes by that, and not by the item's use to them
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
        return max(LEAST_DOLLAR, (after[seat] - self._before[seat]) / 2 * players / (players - 1))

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

    def suits(self, deal: Deal, margin: float, own_idea: bool) -> bool:
        """It must pay by the shop's prices too, so nobody can hunt for the network's errors."""
        seat, chances = self._view.seat, self._chances_after(deal)
        if deal.help and seat != self._miner and chances[self._miner] > AS_GOOD_AS_WON:
            return False
        return self._gain(chances, seat) >= margin and self._by_the_shop(deal, own_idea) >= 0

    def _by_the_shop(self, deal: Deal, own_idea: bool) -> float:
        state, seat = self._state, self._view.seat
        balance = float(-deal.dollars if seat == self._miner else deal.dollars)
        if deal.help and seat == self._miner:
            balance += HIGHEST_PRICE
        for card in deal.items:
            price = _price_as_worn(state, card)
            if card in state.players[seat].items:
                balance -= _LEAST_RESALE * price
            else:
                balance += price + _PREMIUM if own_idea else price
        if deal.items or state.players[self.partner].kept:  # it lends no cash to a stranger
            owed = [promise for promise in deal.promises if promise.to == seat]
            balance += sum([promises.believed(state, self._view, promise) for promise in owed])
        return balance

    def counter(self, goods: Deal, margin: float, own_idea: bool) -> Deal | None:
        """The goods at a price that splits the gain; None if no price suits the bot."""
        own, theirs = self.gains(goods)
        least = self._least_price(goods, own, margin, own_idea)
        price = max(least, round((theirs - own) / 2))
        if lowest_bid := self._lowest_bid(goods):
            price = min(price, -lowest_bid)
        deal = self._at(goods, price)
        return deal if deal is not None and self.suits(deal, margin, own_idea) else None

    def opening_offer(self, card: int, margin: float) -> tuple[float, Deal] | None:
        """The miner's purchase or sale of an item, at the price that promises it the most.

        It comes with the dollars that the bot expects from it, given that it may be declined.
        Only one price is judged by the network, and the others by how far they lie from that.
        """
        goods, selling = Deal(self._other, items=(card,)), card in self._state.miner().items
        price_tag = _price_as_worn(self._state, card)
        usual_price = _USUAL_RESALE * price_tag if selling else -price_tag
        own, theirs = self._gains_before_paying(goods, round(usual_price))
        even_odds = _BY_THE_PRICE_TAG * usual_price + (1 - _BY_THE_PRICE_TAG) * theirs - _RELUCTANCE
        most = self._state.players[self._other].dollars + _MOST_ON_CREDIT if selling else -1
        best: Deal | None = None
        best_hope, best_chance = -1.0, 0.0
        for price in range(self._least_price(goods, own, margin, own_idea=True), most + 1):
            deal = self._at(goods, price)
            if deal is not None and self._is_worth_a_thought(deal, theirs - price):
                chance = _chance_of_acceptance(_worth_of_payment(deal, self._other), even_odds)
                gain = own + _worth_of_payment(deal, self._miner) + self._empty_promises(deal)
                hope = chance * gain
                if hope > best_hope:
                    best, best_hope, best_chance = deal, hope, chance
        if best is None or not self.suits(best, margin, own_idea=True):
            return None
        own, theirs = self.gains(best)
        return (best_chance * own, best) if self._is_worth_a_thought(best, theirs) else None

    def _gains_before_paying(self, goods: Deal, price: int) -> tuple[float, float]:
        """Judged at this price to the miner, or as near as can be paid, which is then taken out."""
        players = self._state.players
        paid = max(-players[self._miner].dollars, min(price, players[self._other].dollars))
        own, theirs = self.gains(Deal(self._other, -paid, goods.items))
        return own - paid, theirs + paid

    def _empty_promises(self, deal: Deal) -> float:
        """The dollars that the bot promises, and doesn't expect to pay."""
        promised = sum([each.dollars for each in deal.promises if each.by == self._view.seat])
        return self._view.style.treachery * promised

    def _is_worth_a_thought(self, offer: Deal, gain: float) -> bool:
        """To the miner's partner, who would gain so much from it."""
        paid = -_worth_of_payment(offer, self._other)
        at_full_price = paid >= _price_as_worn(self._state, offer.items[0])
        return gain >= (_WORST_AT_FULL_PRICE if at_full_price else _WORST_OFFER)

    def _least_price(self, goods: Deal, gain: float, margin: float, own_idea: bool) -> int:
        """What the bot must be paid for goods that bring it this gain. Below 0, it can pay."""
        return math.ceil(max(margin - gain, -self._by_the_shop(goods, own_idea)))

    def _at(self, goods: Deal, price: int) -> Deal | None:
        """The goods for this price to the bot, or as much of it as can be paid or promised."""
        seat = self._view.seat
        payer, payee = (self.partner, seat) if price > 0 else (seat, self.partner)
        cash = min(abs(price), self._state.players[payer].dollars)
        half = abs(price) // 2
        if payer == seat and self._view.style.borrows and self._credit(payer, payee, half):
            cash = min(cash, abs(price) - half)
        pledges = self._credit(payer, payee, abs(price) - cash)
        if (abs(price) if pledges else cash) < self._lowest_bid(goods):
            return None
        dollars = cash if payer == self._miner else -cash
        return Deal(self._other, dollars, goods.items, pledges, goods.help)

    def _lowest_bid(self, goods: Deal) -> int:
        """What the bot offers at least, if it gets the dearer goods."""
        balance = worth_of_goods(self._state, goods, self._view.seat)
        return max(0, math.ceil(_LEAST_RESALE * balance))

    def _credit(self, payer: int, payee: int, dollars: int) -> tuple[Promise, ...]:
        """A promise for what isn't paid at once."""
        state = self._state
        owing = any(promise.by == payer for promise in state.promises)
        if not dollars or owing or not promises.trust(state, self._view, payer):
            return ()
        if dollars == 1 and self._view.turns > 4:
            return (Promise(Pledge.HELP, payer, payee),)
        return (Promise(Pledge.SHARE, payer, payee, min(dollars + 1, HIGHEST_PRICE)),)


def _worth_of_payment(deal: Deal, judge: int) -> float:
    """The dollars that go to the miner, as one party sees them. It halves the other's promises."""
    dollars = float(-deal.dollars)
    for promise in deal.promises:
        counted = promise.dollars if promise.by == judge else promise.dollars / 2
        dollars += counted if promise.by == deal.other else -counted
    return dollars


def _chance_of_acceptance(price: float, even_odds: float) -> float:
    return 1 / (1 + math.exp(min(30.0, (price - even_odds) / _DOUBT)))


def worth_of_goods(state: State, deal: Deal, seat: int) -> float:
    """The items and help that the seat gets, less those that it gives, at their usual prices."""
    worth = float(USUAL_HELP_PRICE * deal.help) * (-1 if seat == deal.other else 1)
    for card in deal.items:
        worth += _price_as_worn(state, card) * (-1 if card in state.players[seat].items else 1)
    return worth


def _price_as_worn(state: State, card: int) -> float:
    item = state.components.items[card]
    left = state.uses.get(card, item.uses) / item.uses if item.uses else 1.0
    return max(1.0, item.price * left)


def usual_margin(state: State, view: Viewpoint, partner: int) -> float:
    return _MARGIN + view.style.greed + float(state.players[partner].broken > 0)
