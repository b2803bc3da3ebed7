"""Describes the terms that a deal can have as a form, from one side of the table."""

from typing import Final

from core.cache import Cache
from core.text import marks
from core.text.english import number
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import State
from core.undermined.model.terms import MAX_PROPOSALS, Deal, Promise
from core.undermined.rules import deals
from core.undermined.text import card_text
from core.undermined.text.card_text import card_name
from core.undermined.text.motifs import card_motif
from core.undermined.view.schema import DealForm, FormField, Term

_terms: Final = Cache[Term](4096)


def build(state: State, seat: int, partner: int, start: Deal | None) -> DealForm:
    other = partner if seat == state.active else seat
    chosen = deals.terms_of(state, start) if start else []
    fields = []
    for moves in deals.fields(state, other):
        label, blank = _heading(state, seat, moves[0])
        terms = [_term(state, seat, other, move) for move in moves]
        terms.insert(0, Term(move=None, text=blank))
        if decode(moves[0]).verb is Verb.DOLLARS:
            terms.sort(key=lambda term: _paid(seat, term.move))
        preset = next((move for move in moves if move in chosen), None)
        place = [term.move for term in terms].index(preset)
        fields.append(
            FormField(
                label=label,
                help=_help(state, moves[0]),
                terms=terms,
                start=place,
                row=_row(state, seat, moves[0]),
                motif=_motif(state, moves[0]),
            )
        )
    left = MAX_PROPOSALS - state.proposals.count(other)
    return DealForm(partner=partner, fields=fields, send=encode(Verb.SEND), proposals_left=left)


def _term(state: State, seat: int, other: int, move: int) -> Term:
    """A form has scores of amounts, and only an item's words depend on the position."""
    if decode(move).verb is Verb.ITEM:
        return _new_term(state, seat, other, move)
    key = state.active, seat, other, move
    return _terms.get(key) or _terms.put(key, _new_term(state, seat, other, move))


def _new_term(state: State, seat: int, other: int, move: int) -> Term:
    deal, held = deals.with_term(state, Deal(other), decode(move)), state.miner().items
    sides = (seat, deals.partner_of(state, deal, seat))
    gives, gets = (card_text.side_text(state.components, deal, s, held, empty="") for s in sides)
    dollars = decode(move).dollars if decode(move).verb in (Verb.DOLLARS, Verb.SHARE) else None
    text = term_text(state, seat, move)
    return Term(move=move, text=text, gives=gives, gets=gets, dollars=dollars)


def _row(state: State, seat: int, move: int) -> int:
    term = decode(move)
    if term.verb is Verb.ITEM:
        return 1 if term.card in state.players[seat].items else 2
    return {Verb.DOLLARS: 0, Verb.HELP: 5}.get(term.verb, 3 if term.seat == seat else 4)


def _motif(state: State, move: int) -> str:
    term = decode(move)
    if term.verb is Verb.ITEM:
        return card_motif(state.components, term.card)
    return {Verb.DOLLARS: "money", Verb.HELP: "dice"}.get(term.verb, "badge")


def _help(state: State, move: int) -> str:
    verb, card = decode(move).verb, decode(move).card
    if verb is Verb.ITEM:
        text = card_text.card_text(state.components, card)
        return f"{text}. It costs {marks.dollars(state.components.items[card].price)} new."
    if verb in deals.PLEDGES:
        return "It binds nobody, but all see who keeps it. An Event must boost a roll."
    return "This happens as soon as the deal is accepted."


def _paid(seat: int, move: int | None) -> int:
    term = decode(move or 0)
    return term.dollars if term.seat == seat else -term.dollars


def _heading(state: State, seat: int, move: int) -> tuple[str, str]:
    """A field's label, and the words for leaving it out."""
    term = decode(move)
    if term.verb is Verb.DOLLARS:
        return "Dollars, now", "none"
    if term.verb is Verb.HELP:
        return "Help with this roll", "no"
    if term.verb is not Verb.ITEM:
        return "You promise" if term.seat == seat else "They promise", "nothing"
    own = term.card in state.players[seat].items
    uses = f", {number(state.uses[term.card], card_text.USE)}" if term.card in state.uses else ""
    return (
        f"{'Your' if own else 'Their'} {card_name(state.components, term.card)}{uses}",
        "stays yours" if own else "stays theirs",
    )


def term_text(state: State, seat: int, move: int) -> str:
    term = decode(move)
    if term.verb is Verb.DOLLARS:
        return f"{'you' if term.seat == seat else 'they'} pay {marks.dollars(term.dollars)}"
    if term.verb is Verb.HELP:
        return "they roll a die for you" if seat == state.active else "you roll a die for them"
    if term.verb is Verb.ITEM:
        return "you give it" if term.card in state.players[seat].items else "you get it"
    return card_text.promise_text(
        Promise(deals.PLEDGES[term.verb], term.seat, term.seat, term.dollars)
    )


def field_label(state: State, seat: int, move: int) -> str:
    return _heading(state, seat, move)[0]
