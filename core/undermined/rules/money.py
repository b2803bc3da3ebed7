"""Gains, and payments that a player can't refuse."""

from core.cards import NO_CARD, without
from core.seats import NOBODY
from core.undermined.model.log import LogKind
from core.undermined.model.moves import DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step


def gain(state: State, seat: int, dollars: int, cause: int = NO_CARD) -> None:
    """Gain dollars. An amount below 0 is owed to the bank."""
    if dollars < 0:
        owe(state, seat, -dollars, cause)
    elif dollars:
        state.players[seat].dollars += dollars
        state.add_log(LogKind.GAIN, seat, dollars, cause=cause)


def pay(
    state: State, seat: int, dollars: int, cause: int = NO_CARD, creditor: int = NOBODY
) -> None:
    """Pay from dollars in hand."""
    if dollars:
        state.players[seat].dollars -= dollars
        if creditor != NOBODY:
            state.players[creditor].dollars += dollars
        state.add_log(LogKind.PAY, seat, dollars, creditor, cause=cause)


def can_cover(state: State, seat: int, dollars: int) -> bool:
    return state.players[seat].dollars + state.treasure_value(seat) >= dollars


def owe(state: State, seat: int, dollars: int, cause: int, creditor: int = NOBODY) -> None:
    state.stack.append(Frame(Step.OWE, seat, cause, dollars, seats=(creditor,)))


def collect(state: State, frame: Frame) -> None:
    """A forced payment: in dollars if there are enough, else in treasures, with no change."""
    seat, cause, dollars, creditor = frame.seat, frame.card, frame.amount, frame.creditor
    player, value = state.players[seat], state.treasure_value(seat)
    if player.dollars >= dollars:
        pay(state, seat, dollars, cause, creditor)
    elif value >= dollars:
        state.stack.append(Frame(Step.DEBT, seat, cause, dollars, seats=frame.seats))
    else:
        for card in player.treasures:
            _hand_over(state, seat, card, cause)
        if creditor != NOBODY:
            gain(state, creditor, value, cause)
        pay(state, seat, min(player.dollars, dollars - value), cause, creditor)


def discard_treasure(state: State, seat: int, card: int) -> None:
    state.players[seat].treasures = without(state.players[seat].treasures, card)
    state.find_discards += (card,)


def _hand_over(state: State, seat: int, card: int, cause: int) -> None:
    discard_treasure(state, seat, card)
    state.add_log(LogKind.COVER, seat, card, cause=cause)


def ask_treasure(state: State, frame: Frame, seat: int) -> list[int]:
    return [encode(Verb.DISCARD, card) for card in state.players[seat].treasures]


def cover(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    _hand_over(state, seat, move.card, frame.card)
    covered = frame.covered + state.components.treasures[move.card].value
    if covered < frame.amount:
        state.stack.append(Frame(Step.DEBT, seat, frame.card, frame.amount, covered, frame.seats))
    elif frame.creditor != NOBODY:
        gain(state, frame.creditor, frame.amount, frame.card)


def lose_treasure(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    discard_treasure(state, seat, move.card)
    state.add_log(LogKind.DISCARD, seat, move.card, cause=frame.card)
