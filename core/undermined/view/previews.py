"""Says what a move would leave its player with."""

from core.text import marks
from core.text.english import percent
from core.undermined.model.moves import DecodedMove, Verb
from core.undermined.model.state import State
from core.undermined.model.terms import SKIP_FEE
from core.undermined.rules import deals, gear, odds, promises, turn


def preview(state: State, seat: int, move: DecodedMove) -> str:
    """Such as `$7 → $3, chance 58%`. It is empty where nothing sure changes."""
    dollars, points = _change(state, seat, move)
    player, score, parts = state.players[seat], state.points(seat), []
    if dollars:
        parts.append(f"{marks.dollars(player.dollars)} → {marks.dollars(player.dollars + dollars)}")
    if points:
        parts.append(f"points {score} → {score + points}")
    if move.verb is Verb.BUY:
        if state.components.items[move.card].mines:
            parts.append(f"chance with it {percent(odds.chance(state, move.card, 0))}")
        if len(player.items) >= gear.limit(state, seat):
            parts.append("your hands are full")
    return ", ".join(parts)


def _change(state: State, seat: int, move: DecodedMove) -> tuple[int, int]:
    """What a move gains or costs: in dollars, and in points."""
    components, frame = state.components, state.stack[-1]
    match move.verb:
        case Verb.BUY:
            return -gear.price(state, seat, move.card), components.items[move.card].points
        case Verb.SELL:
            return components.treasures[move.card].value, -components.treasures[move.card].points
        case Verb.SKIP:
            return -SKIP_FEE, 0
        case Verb.PICK:
            return -components.items[move.card].fee, 0
        case Verb.DISCARD if card := components.items.get(move.card) or components.treasures.get(
            move.card
        ):
            return 0, -card.points
        case Verb.KEEP:
            due = promises.share_due(state, frame).dollars
            return (-due if due <= state.players[seat].dollars else 0), 0
        case Verb.HIRE | Verb.ACCEPT:
            deal = frame.deal or turn.offer_from(state, move.seat)
            assert deal is not None
            theirs = state.players[deals.partner_of(state, deal, seat)].items
            points = sum(
                components.items[c].points * (1 if c in theirs else -1) for c in deal.items
            )
            return -deal.dollars if seat == state.active else deal.dollars, points
    return 0, 0
