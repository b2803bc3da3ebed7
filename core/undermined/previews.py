"""Says what a move would leave its player with."""

from core.undermined import deals, gear, odds, promises, turn
from core.undermined.moves import Parts, Verb
from core.undermined.state import State
from core.undermined.terms import SKIP_FEE
from core.words import percent


def preview(state: State, seat: int, move: Parts) -> str:
    """Such as `$7 → $3, chance 58%`. It is empty where nothing sure changes."""
    dollars, points = _change(state, seat, move)
    player, score, parts = state.players[seat], state.points(seat), []
    if dollars:
        parts.append(f"${player.dollars} → ${player.dollars + dollars}")
    if points:
        parts.append(f"points {score} → {score + points}")
    if move.verb is Verb.BUY:
        if state.box.items[move.a].mines:
            parts.append(f"chance with it {percent(odds.chance(state, move.a, 0))}")
        if len(player.items) >= gear.limit(state, seat):
            parts.append("your hands are full")
    return ", ".join(parts)


def _change(state: State, seat: int, move: Parts) -> tuple[int, int]:
    """In dollars, and in points."""
    box, frame = state.box, state.stack[-1]
    match move.verb:
        case Verb.BUY:
            return -gear.price(state, seat, move.a), box.items[move.a].points
        case Verb.SELL:
            return box.treasures[move.a].value, -box.treasures[move.a].points
        case Verb.SKIP:
            return -SKIP_FEE, 0
        case Verb.PICK:
            return -box.items[move.a].fee, 0
        case Verb.DISCARD if card := box.items.get(move.a) or box.treasures.get(move.a):
            return 0, -card.points
        case Verb.KEEP:
            due = promises.share_due(state, frame).dollars
            return -due * (due <= state.players[seat].dollars), 0
        case Verb.HIRE | Verb.ACCEPT:
            deal = frame.deal or turn.offer_from(state, move.a)
            assert deal is not None
            theirs = state.players[deals.partner_of(state, deal, seat)].items
            points = sum(box.items[c].points * (1 if c in theirs else -1) for c in deal.items)
            return -deal.dollars if seat == state.active else deal.dollars, points
    return 0, 0
