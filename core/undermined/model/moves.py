"""A move is one integer: a verb and two arguments."""

from enum import IntEnum
from typing import Final

from mypy_extensions import mypyc_attr

from core.cache import Cache


class Verb(IntEnum):
    """What a move does. The comments name its arguments, as `DecodedMove` does."""

    PASS = 0  # decline, refuse, or let a moment go by
    SWAP = 1
    SELL = 2  # card: a treasure
    BUY = 3  # card: an item
    SKIP = 4
    PICK = 5  # card: an item
    ASK = 6
    HIRE = 7  # seat
    ROLL = 8
    PLAY = 9  # card: an Event; aim: the seat or card that it is aimed at
    MUTE = 10  # leave all moments for Events, or a proposal, until one's own turn
    DISCARD = 11  # card
    PROTECT = 12  # card: an item
    KEEP = 13  # a promise
    BREAK = 14
    PROPOSE = 15  # seat: the partner. It also counters a proposal
    ACCEPT = 16
    SEND = 17
    # Terms. In answer to a call for help, one of these is the whole price.
    DOLLARS = 18  # seat: who pays; dollars
    ITEM = 19  # card: an item
    SHARE = 20  # seat: who promises; dollars
    OWE_HELP = 21  # seat: who promises
    OWE_EVENT = 22  # seat: who promises
    HELP = 23
    # Signals.
    KNOCK = 24  # seat: whom to deal with, on their turn
    WITHDRAW = 25
    # Interruptions.
    STOP_WAITING = 26  # for offers of help
    RETRACT = 27  # a proposal that has no answer yet


_VERBS: Final = tuple(Verb)
PASS: Final = 0


@mypyc_attr(acyclic=True)
class DecodedMove:
    """A move's parts. Each argument goes by the name that it has for the move's verb."""

    def __init__(self, verb: Verb, first: int, second: int) -> None:
        self.verb: Final = verb
        self.number: Final = encode(verb, first, second)  # the move itself

        self.first: Final = first
        self.card: Final = first
        self.seat: Final = first

        self.second: Final = second
        self.aim: Final = second
        self.dollars: Final = second


def encode(verb: int, first: int = 0, second: int = 0) -> int:
    return verb | first << 5 | second << 17


_decoded: Final = Cache[DecodedMove](1 << 14)


def decode(move: int) -> DecodedMove:
    if (known := _decoded.get(move)) is not None:
        return known
    return _decoded.put(move, DecodedMove(_VERBS[move & 31], move >> 5 & 0xFFF, move >> 17))
