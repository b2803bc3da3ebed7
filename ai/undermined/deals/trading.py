"""The deals that a bot takes, its counter-offers, and the drafting of its own."""

from typing import Final

from ai.undermined.deals import proposals
from ai.undermined.deals.bargain import Bargain, usual_margin
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State
from core.undermined.model.terms import Deal
from core.undermined.rules import deals, flow

_MARGIN_FOR_AN_ITEM: Final = 0.4  # dollars, in another's proposal, which may be picked to fool it


def verdict(state: State, view: Viewpoint) -> int:
    """Accept the proposal on the table, counter it, or decline."""
    deal = state.stack[-1].deal
    assert deal is not None
    bargain = Bargain(state, view, deal.other)
    if view.shuns(bargain.partner):
        return PASS
    if deal.other == view.seat and any(_meets(deal, offer) for offer in state.offers):
        return encode(Verb.ACCEPT)
    if bargain.suits(deal, _margin(state, view, bargain.partner, deal), _is_own_idea(view, deal)):
        return encode(Verb.ACCEPT)
    countering = encode(Verb.PROPOSE, bargain.partner)
    able = countering in flow.choices(state, view.seat)
    return countering if able and counter(state, view, deal) is not None else PASS


def _is_own_idea(view: Viewpoint, deal: Deal) -> bool:
    return deal.items in view.memory.offered


def _margin(state: State, view: Viewpoint, partner: int, deal: Deal) -> float:
    suspect_items = 0 if _is_own_idea(view, deal) else len(deal.items)
    return usual_margin(state, view, partner) + _MARGIN_FOR_AN_ITEM * suspect_items


def _meets(deal: Deal, offer: Deal) -> bool:
    """Whether the deal is this offer of help, perhaps for more dollars."""
    same = deal.other == offer.other and deal.items == offer.items and deal.help
    return same and deal.promises == offer.promises and deal.dollars >= offer.dollars


def counter(state: State, view: Viewpoint, deal: Deal) -> Deal | None:
    """The same goods at the bot's own price, which it names once in a turn."""
    bargain = Bargain(state, view, deal.other)
    if not (deal.items or deal.help) or bargain.partner in view.memory.haggled_with:
        return None
    goods = Deal(deal.other, 0, deal.items, (), deal.help)
    margin = _margin(state, view, bargain.partner, deal)
    # The partner has shown an interest, so the price need not look good for them.
    priced = bargain.counter(goods, margin, _is_own_idea(view, deal))
    return priced if priced != deal else None


def next_term(state: State, view: Viewpoint) -> int:
    """Of the deal that the bot set out to offer."""
    frame, seat = state.stack[-1], view.seat
    moves = flow.choices(state, seat)
    assert frame.deal is not None
    if frame.answering is not None:
        plan = counter(state, view, frame.answering)
    else:
        other = frame.deal.other
        offer = proposals.best_offer(state, view, other) if seat == state.active else None
        plan = offer[1] if offer is not None else None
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
