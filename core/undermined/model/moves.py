"""A move is one integer: a verb and two arguments."""

from enum import IntEnum
from functools import lru_cache
from typing import Final, NamedTuple


class Verb(IntEnum):
    """What a move does, with its arguments."""

    PASS = 0  # decline, refuse, or let a moment go by
    SWAP = 1
    SELL = 2  # treasure
    BUY = 3  # item
    SKIP = 4
    PICK = 5  # item
    ASK = 6
    HIRE = 7  # seat
    ROLL = 8
    PLAY = 9  # Event, the seat or card that it is aimed at
    MUTE = 10
    DISCARD = 11  # card
    PROTECT = 12  # item
    KEEP = 13  # a promise
    BREAK = 14
    PROPOSE = 15  # the partner's seat; it also counters
    ACCEPT = 16
    SEND = 17
    # Terms. In answer to a call for help, one of these is the whole price.
    DOLLARS = 18  # the payer's seat, amount
    ITEM = 19  # item
    SHARE = 20  # the promiser's seat, amount
    OWE_HELP = 21  # the promiser's seat
    OWE_EVENT = 22  # the promiser's seat
    HELP = 23
    # Signals.
    KNOCK = 24  # the seat to deal with on its turn
    WITHDRAW = 25


_VERBS: Final = tuple(Verb)
PASS: Final = 0


class DecodedMove(NamedTuple):
    verb: Verb
    a: int = 0
    b: int = 0


def encode(verb: int, a: int = 0, b: int = 0) -> int:
    return verb | a << 5 | b << 17


@lru_cache(maxsize=1 << 14)
def decode(move: int) -> DecodedMove:
    return DecodedMove(_VERBS[move & 31], move >> 5 & 0xFFF, move >> 17)
