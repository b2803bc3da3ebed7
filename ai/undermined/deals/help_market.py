"""When to call for help, and what to ask for giving it."""

import math
from typing import Final

from ai.undermined.deals import promises
from ai.undermined.value import LEAST_DOLLAR, USUAL_HELP_PRICE, Hires, Outlook, cheapest_first
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import PASS, Verb, encode
from core.undermined.model.state import State
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise
from core.undermined.rules import deals
from core.undermined.rules import promises as ledger

AS_GOOD_AS_WON: Final = 0.8  # no price buys help that leaves the miner with such a chance
_DOUBT: Final = 0.25  # dollars by which the miner's own judgement may differ
_RELUCTANCE: Final = 0.2  # dollars that help must be worth to a miner, beyond its price
_LEAST_GAIN: Final = 0.1  # dollars
_SHARES: Final = (3, 4)


def wants_help(state: State, view: Viewpoint) -> bool:
    """Whether help would be worth a dollar, or is owed."""
    outlook, rock = Outlook(state, view), view.possible_rocks(state)[0]
    owed = any(p.what is Pledge.HELP and p.to == state.active for p in state.promises)
    helper = min(state.seats()[1:], key=state.points)
    offer = Deal(helper, 0 if owed else 1, help=True)
    if offer.dollars > state.miner().dollars:
        offer = Deal(
            helper, 0, (), (Promise(Pledge.SHARE, state.active, helper, _SHARES[0]),), True
        )
    alone, helped = outlook.judged([outlook.attempt(state.tool, h, rock) for h in [(), (offer,)]])
    return helped[state.active] > alone[state.active]


def answer(state: State, view: Viewpoint, seat: int) -> int:
    """The price that brings the most, given how likely the miner is to pay it; or a refusal.

    It asks more than its help is worth to the miner only if no lower price pays. Someone whom the
    bot is fond of pays nothing, unless that would harm the bot.
    """
    if ledger.find(state, Pledge.HELP, seat, state.active) and (
        seat != view.seat or promises.keeps_its_word(state, view)
    ):
        return encode(Verb.HELP)
    if seat == view.seat and view.shuns(state.active):
        return PASS
    outlook, miner = Outlook(state, view), state.active
    rivals, cash = _competitors(outlook, seat), state.miner().dollars
    without = _best(outlook, cheapest_first(rivals, cash), ())
    dollar = _dollar(outlook, seat)
    best, most = PASS, (False, 0.0)
    for offer in _possible_offers(state, view, seat):
        hired = _best(outlook, cheapest_first(rivals, cash - offer.dollars), (offer,))
        if hired[miner] > AS_GOOD_AS_WON:
            return PASS
        keenness = ((hired[miner] - without[miner]) / dollar - _RELUCTANCE) / _DOUBT
        gain = view.worth(hired, seat) - view.worth(without, seat)
        gain -= view.style.greed * dollar if seat == view.seat else 0.0
        if gain > _LEAST_GAIN * dollar and not (offer.dollars or offer.promises):
            return encode(Verb.HELP)
        expected = gain / (1 + math.exp(min(30.0, -keenness)))
        worth_paying = hired[miner] > without[miner]
        if gain > _LEAST_GAIN * dollar and (worth_paying, expected) > most:
            best, most = deals.terms_of(state, offer)[0], (worth_paying, expected)
        if keenness < -3 and offer.dollars:
            break
    return best


def _best(outlook: Outlook, options: list[Hires], also: Hires) -> list[float]:
    state = outlook.state
    rock = outlook.view.possible_rocks(state)[0]
    attempts = [outlook.attempt(state.tool, hires + also, rock) for hires in options]
    return outlook.best_for_the_miner(outlook.judged(attempts))


def _dollar(outlook: Outlook, seat: int) -> float:
    """What it costs the miner to pay the seat a dollar."""
    miner, paid = outlook.state.active, min(2, outlook.state.miner().dollars)
    before, after = [_best(outlook, [()], (Deal(seat, n, help=True),)) for n in (paid - 2, paid)]
    return max(LEAST_DOLLAR, (before[miner] - after[miner]) / 2)


def _competitors(outlook: Outlook, seat: int) -> list[Deal]:
    """The offers that stand, and one from those yet to answer if it would pay them."""
    state = outlook.state
    offers = [offer for offer in state.offers if not offer.items and deals.stands(state, offer)]
    others = [other for other in state.stack[-1].seats if other != seat]
    if others and state.miner().dollars >= USUAL_HELP_PRICE:
        offer = Deal(min(others, key=state.points), USUAL_HELP_PRICE, help=True)
        if _best(outlook, [()], (offer,))[offer.other] > _best(outlook, [()], ())[offer.other]:
            offers.append(offer)
    return offers


def _possible_offers(state: State, view: Viewpoint, seat: int) -> list[Deal]:
    """Credit comes first, if nobody else has offered it. Most give it only to a poor miner."""
    miner, cash = state.active, state.miner().dollars
    offers = [Deal(seat, help=True)] if view.memory.is_fond_of(miner) and seat == view.seat else []
    owing = any(p.by == miner for p in state.promises) or any(o.promises for o in state.offers)
    lending = cash < _SHARES[0] or (view.style.lends and seat == view.seat)
    if lending and not owing and promises.trust(state, view, miner):
        pledges = [Promise(Pledge.SHARE, miner, seat, dollars) for dollars in _SHARES]
        pledges.append(Promise(Pledge.HELP, miner, seat))
        offers += [Deal(seat, 0, (), (pledge,), True) for pledge in pledges]
    return offers + [Deal(seat, n, help=True) for n in range(1, min(cash, HIGHEST_PRICE) + 1)]
