"""The deals that a bot could offer, each with the chances that it can expect from offering it."""

import math
from typing import Final

from ai.undermined import lookahead
from ai.undermined.deals import manners, promises
from ai.undermined.value import blend, dollar
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise
from core.undermined.rules import deals, gear

# These are shares of what is left of an item's price.
_LEAST_RESALE: Final = 1 / 3
_USUAL_RESALE: Final = 0.6
_BY_THE_PRICE_TAG: Final = 0.7  # how far a partner goes by that, and not by the item's use to them
# These are in dollars.
_PREMIUM: Final = 2  # the most above the shop's price, for an item that the bot picked itself
_WORST_OFFER: Final = -0.75  # the least that a proposal is worth to whoever gets it
_WORST_AT_FULL_PRICE: Final = -5.0  # the same, if it bids the shop's price or more
_RELUCTANCE: Final = 0.7  # what a deal must seem to be worth, to be taken half of the time
_DOUBT: Final = 0.8  # by how much the partner's own judgement may differ


def balance(state: State, deal: Deal, seat: int, got: float = 1.0, given: float = 1.0) -> float:
    """The dollars, help and items that a seat gains, at these shares of the items' prices."""
    total = (deal.dollars - promises.USUAL_HELP_PRICE * deal.help) * (
        1.0 if seat == deal.other else -1.0
    )
    for card in deal.items:
        item = state.components.items[card]
        left = state.uses.get(card, item.uses) / item.uses if item.uses else 1.0
        total += max(1.0, item.price * left) * (
            -given if card in state.players[seat].items else got
        )
    return total


def is_fair(state: State, view: Viewpoint, deal: Deal, own_idea: bool) -> bool:
    """It must pay by the shop's prices too, so that nobody can hunt for the network's errors."""
    seat, partner = view.seat, deals.partner_of(state, deal, view.seat)
    gain = balance(state, deal, seat, given=_LEAST_RESALE)
    gain += (
        _PREMIUM if own_idea and any(c in state.players[partner].items for c in deal.items) else 0
    )
    if deal.help:
        price = promises.USUAL_HELP_PRICE - promises.least_price_of_help(state)
        gain += HIGHEST_PRICE if seat == state.active else price
    if deal.items or deal.help or state.players[partner].kept:  # it lends no cash to a stranger
        gain += math.fsum(
            [promises.believed(state, view, p) for p in deal.promises if p.to == seat]
        )
    refuses_help = deal.help and seat != state.active and not manners.would_help(state, view)
    makes_amends = manners.is_a_present(state, deal, seat) and not view.style.shuns
    unwelcome = manners.shuns(view, partner) and not makes_amends
    return gain >= 0 and not refuses_help and not unwelcome


def _priced(state: State, view: Viewpoint, goods: Deal) -> list[Deal]:
    """At a few prices. Whoever gets the dearer goods pays, with a promise for what is lacking."""
    worth, seat, found = balance(state, goods, view.seat), view.seat, []
    payer = seat if worth > 0 else deals.partner_of(state, goods, seat)
    payee, cash, tag = (
        deals.partner_of(state, goods, payer),
        state.players[payer].dollars,
        abs(worth),
    )
    may_owe = promises.trust(state, view, payer) and all(p.by != payer for p in state.promises)
    for price in {
        math.ceil(_LEAST_RESALE * tag),
        round(_USUAL_RESALE * tag),
        round(tag),
        round(tag) + _PREMIUM,
    }:
        borrowed = price // 2 if payer == seat and view.style.borrows and may_owe else 0
        paid = min(cash, price - borrowed)
        owed = (Promise(Pledge.SHARE, payer, payee, price - paid + 1),) if paid < price else ()
        if not owed or (may_owe and price - paid < HIGHEST_PRICE):
            dollars = paid if payer == state.active else -paid
            found.append(Deal(goods.other, dollars, goods.items, owed, goods.help))
    return found


def worth_making(
    state: State, view: Viewpoint, other: int, answering: Deal | None
) -> dict[Deal, list[float]]:
    """To buy or sell one item, or the goods of a proposal at the bot's own price."""
    if other not in view.offers:
        items = [(card,) for seat in (state.active, other) for card in gear.movable(state, seat)]
        goods = [Deal(other, items=each) for each in items if each not in view.memory.offered]
        if answering is not None:
            goods = [Deal(other, 0, answering.items, (), answering.help)]
        priced = [
            deal for each in goods if each.items or each.help for deal in _priced(state, view, each)
        ]
        own_idea = answering is None or answering.items in view.memory.offered
        fair = [d for d in priced if d != answering and is_fair(state, view, d, own_idea)]
        before = lookahead.chances_after_deal(state, view, None)
        judged = [(d, _expected(state, view, d, before, answering is not None)) for d in fair]
        view.offers[other] = {deal: chances for deal, chances in judged if chances}
    return view.offers[other]


def _expected(
    state: State, view: Viewpoint, deal: Deal, before: list[float], is_an_answer: bool
) -> list[float]:
    """Empty if the deal doesn't pay, or if a partner who has shown no interest would scorn it."""
    partner, after = (
        deals.partner_of(state, deal, view.seat),
        lookahead.chances_after_deal(state, view, deal),
    )
    own, theirs = [
        (view.worth(after, seat) - view.worth(before, seat)) / dollar(before[seat])
        for seat in (view.seat, partner)
    ]
    by_the_tag = balance(state, deal, partner, got=_USUAL_RESALE)
    by_the_tag += math.fsum(
        [p.dollars / 2 if p.to == partner else -float(p.dollars) for p in deal.promises]
    )
    appeal = _BY_THE_PRICE_TAG * by_the_tag + (1 - _BY_THE_PRICE_TAG) * theirs - _RELUCTANCE
    taken = (1 + math.tanh(appeal / _DOUBT / 2)) / 2
    at_full_price = by_the_tag >= 0 and any(c in state.players[partner].items for c in deal.items)
    tempting = theirs >= (_WORST_AT_FULL_PRICE if at_full_price else _WORST_OFFER)
    eager = taken * own >= view.style.reticence or manners.is_left_out(state, view, deal.other)
    if own < manners.margin(state, view, deal, is_an_answer) or not (
        is_an_answer or (tempting and eager)
    ):
        return []
    return blend([after, before], [taken, 1 - taken])


def in_draft(state: State, view: Viewpoint) -> dict[Deal, list[float]]:
    """Those that the bot's draft can still become."""
    frame = state.stack[-1]
    assert frame.deal is not None
    drafted = set(deals.terms_of(state, frame.deal))
    found = worth_making(state, view, frame.deal.other, frame.answering)
    return {deal: found[deal] for deal in found if drafted <= set(deals.terms_of(state, deal))}
