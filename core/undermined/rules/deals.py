"""Bargaining: calls for help, and deals between the active player and one other.

A deal is drafted term by term, in a fixed order, and then sent. So each step has few choices,
and drafting always comes to an end.
"""

from typing import Final

from core.cards import NO_CARD
from core.log import Audience
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import (
    HIGHEST_PRICE,
    MAX_PLAYERS,
    MAX_PROPOSALS,
    Deal,
    ItemKind,
    Pledge,
    Promise,
    Stage,
    Trait,
    WaitingOffer,
)
from core.undermined.rules import gear, promises

PLEDGES: Final = {
    Verb.SHARE: Pledge.SHARE,
    Verb.OWE_HELP: Pledge.HELP,
    Verb.OWE_EVENT: Pledge.EVENT,
}
_MAX_DOLLARS: Final = 99
# The terms with an amount, by the seat that would pay it, from $1 up.
_CASH: Final = [
    [encode(Verb.DOLLARS, seat, n + 1) for n in range(_MAX_DOLLARS)] for seat in range(MAX_PLAYERS)
]
_SHARES: Final = [
    [encode(Verb.SHARE, seat, n + 1) for n in range(HIGHEST_PRICE)] for seat in range(MAX_PLAYERS)
]


def may_be_helped(state: State) -> bool:
    explosive = state.components.items[state.tool].kind is ItemKind.EXPLOSIVE
    return not explosive and not gear.total(state, state.active, Trait.SHUNNED)


def fields(state: State, other: int) -> list[list[int]]:
    """The terms that a deal can have, in drafting order. At most one of each list is taken."""
    miner, found = state.active, []
    if cash := _cash(state, miner, _MAX_DOLLARS) + _cash(state, other, _MAX_DOLLARS):
        found.append(cash)
    for seat in (miner, other):
        for card in gear.movable(state, seat):
            found.append([encode(Verb.ITEM, card)])
    for by, to in ((miner, other), (other, miner)):
        if pledges := _pledges(state, by, to):
            found.append(pledges)
    if state.stage is Stage.ASKED and other not in state.helpers and may_be_helped(state):
        found.append([encode(Verb.HELP)])
    return found


def _fields_of(state: State, draft: Frame) -> list[list[int]]:
    """Nothing that they depend on can change while a deal is drafted."""
    if draft.fields is None:
        assert draft.deal is not None
        draft.fields = fields(state, draft.deal.other)
    return draft.fields


def _cash(state: State, payer: int, most: int) -> list[int]:
    return _CASH[payer][: min(most, state.players[payer].dollars)]


def _pledges(state: State, by: int, to: int) -> list[int]:
    terms = [] if promises.find(state, Pledge.SHARE, by, to) else _SHARES[by].copy()
    if not promises.find(state, Pledge.HELP, by, to):
        terms.append(encode(Verb.OWE_HELP, by))
    if not promises.find(state, Pledge.EVENT, by, to):
        terms.append(encode(Verb.OWE_EVENT, by))
    return terms


def with_term(state: State, deal: Deal, term: DecodedMove) -> Deal:
    dollars, items, pledged = deal.dollars, deal.items, deal.promises
    if term.verb is Verb.DOLLARS:
        dollars = term.dollars if term.seat == state.active else -term.dollars
    elif term.verb is Verb.ITEM:
        items += (term.card,)
    elif term.verb is not Verb.HELP:
        to = deal.other if term.seat == state.active else state.active
        pledged += (Promise(PLEDGES[term.verb], term.seat, to, term.dollars),)
    return Deal(deal.other, dollars, items, pledged, deal.help or term.verb is Verb.HELP)


def terms_of(state: State, deal: Deal) -> list[int]:
    """The moves that would draft this deal, in any order."""
    verbs = {what: verb for verb, what in PLEDGES.items()}
    payer = state.active if deal.dollars > 0 else deal.other
    terms = [encode(Verb.DOLLARS, payer, abs(deal.dollars))] if deal.dollars else []
    terms += [encode(Verb.ITEM, card) for card in deal.items]
    terms += [encode(verbs[promise.what], promise.by, promise.dollars) for promise in deal.promises]
    if deal.help:
        terms.append(encode(Verb.HELP))
    return terms


def stands(state: State, offer: Deal) -> bool:
    """Whether the miner can still meet the price of an offer of help."""
    miner = state.miner()
    return (
        offer.dollars <= miner.dollars
        and all(card in miner.items for card in offer.items)
        and not any(promises.find(state, p.what, p.by, p.to) for p in offer.promises)
        and may_be_helped(state)
    )


def may_propose(state: State, other: int) -> bool:
    if sum(seat == other for seat in state.proposals) >= MAX_PROPOSALS:
        return False
    cash = state.miner().dollars + state.players[other].dollars
    return cash > 0 or bool(fields(state, other))


def begin_draft(state: State, seat: int, partner: int, answering: Deal | None = None) -> None:
    other = partner if seat == state.active else seat
    state.stack.append(Frame(Step.DRAFT, seat, deal=Deal(other), answering=answering))


def ask_term(state: State, frame: Frame, seat: int) -> list[int]:
    moves, choices = [encode(Verb.SEND)] if frame.next_field else [], _fields_of(state, frame)
    for index in range(frame.next_field, len(choices)):
        moves += choices[index]
    return moves


def add_term(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    deal = frame.deal
    assert deal is not None
    if move.verb is Verb.SEND:
        state.proposals += (deal.other,)
        _log_deal(state, LogKind.PROPOSE, seat, deal)
        state.stack.append(Frame(Step.DEAL, partner_of(state, deal, seat), deal=deal))
        return
    term, choices = move.number, _fields_of(state, frame)
    field_index = next(i for i in range(frame.next_field, len(choices)) if term in choices[i])
    state.stack.append(frame.drafting(field_index + 1, with_term(state, deal, move)))


def partner_of(state: State, deal: Deal, seat: int) -> int:
    return deal.other if seat == state.active else state.active


def ask_verdict(state: State, frame: Frame, seat: int) -> list[int]:
    assert frame.deal is not None
    moves = [PASS, encode(Verb.ACCEPT)]
    if may_propose(state, frame.deal.other):
        moves.append(encode(Verb.PROPOSE, partner_of(state, frame.deal, seat)))
    if state.over_days and seat != state.active and not frame.deal.help:
        moves.append(encode(Verb.MUTE))
    return moves


def give_verdict(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    assert frame.deal is not None
    if move.verb is Verb.ACCEPT:
        conclude(state, seat, frame.deal)
    elif move.verb is Verb.PROPOSE:
        begin_draft(state, seat, move.seat, frame.deal)
    elif move.verb is Verb.MUTE:
        _leave_for_later(state, seat, frame.deal)
    else:
        state.add_log(LogKind.DECLINE, seat)


def _leave_for_later(state: State, seat: int, deal: Deal) -> None:
    """It takes the place of the proposer's earlier offer to that seat."""
    proposer = state.active
    given = tuple([card for card in deal.items if card in state.miner().items])
    offer = WaitingOffer(seat, Deal(proposer, -deal.dollars, deal.items, deal.promises), given)
    others = [o for o in state.waiting_offers if o.to != seat or o.deal.other != proposer]
    state.waiting_offers = (*others, offer)
    state.add_log(LogKind.LATER, seat)


def _bring_up(state: State, offer: WaitingOffer) -> None:
    """It lapses unless both sides still have what they would give."""
    state.waiting_offers = tuple([other for other in state.waiting_offers if other != offer])
    deal, proposer = offer.deal, offer.deal.other
    possible = [term for field in fields(state, proposer) for term in field]
    given = tuple([card for card in deal.items if card in state.players[proposer].items])
    if given == offer.given and all(term in possible for term in terms_of(state, deal)):
        _log_deal(state, LogKind.PROPOSE, proposer, deal)
        state.stack.append(Frame(Step.DEAL, state.active, deal=deal))
    else:
        state.add_log(LogKind.LAPSED, proposer, state.active)


def conclude(state: State, seat: int, deal: Deal) -> None:
    """Carry out an accepted deal. Dollars and items change hands at once."""
    _log_deal(state, LogKind.ACCEPT, seat, deal)
    state.miner().dollars -= deal.dollars
    state.players[deal.other].dollars += deal.dollars
    state.promises += deal.promises
    if deal.help:
        state.helpers += (deal.other,)
        state.offers = tuple([offer for offer in state.offers if offer.other != deal.other])
    if deal.items:
        gear.check_holdings(state)
    for card in deal.items:
        giver = state.active if card in state.miner().items else deal.other
        gear.take(state, giver, card)
        state.players[partner_of(state, deal, giver)].items += (card,)


def _log_deal(state: State, what: LogKind, seat: int, deal: Deal) -> None:
    if state.log is not None:
        given = [state.active] + [card for card in deal.items if card in state.miner().items]
        state.log.append(LogEntry(what, seat, Audience.EVERYONE, NO_CARD, tuple(given), deal))


def ask_for_help(state: State) -> None:
    state.stage = Stage.ASKED
    state.add_log(LogKind.ASK, state.active)
    state.stack.append(Frame(Step.HELP, seats=tuple(state.seats()[1:])))


def ask_price(state: State, frame: Frame, seat: int) -> list[int]:
    return [
        PASS,
        encode(Verb.HELP),
        *_cash(state, state.active, HIGHEST_PRICE),
        *[encode(Verb.ITEM, card) for card in gear.movable(state, state.active)],
        *_pledges(state, state.active, seat),
    ]


def name_price(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    if waiting := tuple([other for other in frame.seats if other != seat]):
        state.stack.append(frame.asking(waiting))
    if promise := promises.find(state, Pledge.HELP, seat, state.active):
        promises.settle(state, promise, kept=move.verb is Verb.HELP)
    if move.verb is Verb.PASS:
        state.add_log(LogKind.REFUSE, seat)
        return
    offer = with_term(state, Deal(seat, help=True), move)
    state.offers += (offer,)
    _log_deal(state, LogKind.OFFER, seat, offer)


def knockers(state: State) -> list[int]:
    return [
        seat
        for seat in state.seats()
        if state.players[seat].knock == state.active and may_propose(state, seat)
    ]


def open_the_door(state: State, frame: Frame) -> None:
    for offer in state.waiting_offers:
        if offer.to == state.active:
            state.stack.append(frame)
            _bring_up(state, offer)
            return
    for seat in knockers(state)[:1]:
        state.players[seat].knock = NOBODY
        state.stack += (frame, Frame(Step.KNOCK, seat))


def ask_knocker(state: State, frame: Frame, seat: int) -> list[int]:
    return [encode(Verb.PROPOSE, state.active), PASS]


def answer_call(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    if move.verb is Verb.PROPOSE:
        begin_draft(state, seat, move.seat)
