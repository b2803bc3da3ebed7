"""A move is one integer: a verb, two arguments, and the node of the effect that offers it."""

from enum import IntEnum
from functools import lru_cache
from typing import Final, NamedTuple


class Verb(IntEnum):
    """What a move does, with its arguments."""

    DONE = 0  # skip what is left, or decline
    DISCARD = 1  # card
    PLAY = 2  # card, slot
    CLONE = 3  # card, slot
    CARD_FIRST = 4
    SLOT_FIRST = 5
    SKIP_CARD = 6
    BUY = 7  # pay for the Special being played
    REPLACE = 8  # action card, whether to use it on its way out
    GAIN = 9
    TRADE = 10  # times
    BUILD = 11  # piece, site
    UPGRADE = 12  # piece, site
    PAY = 13  # biomatter for kelp, biomatter for steelplast
    USE = 14  # card
    READY = 15  # card
    SPECIAL = 16  # card
    DIG = 17
    KEEP = 18  # card
    BORROW = 19  # slot
    BIODOME = 20
    CONVERT = 21  # card, times


_VERBS: Final = tuple(Verb)
DONE: Final = 0
MAX_CARDS: Final = 0xFFE  # an argument has twelve bits, and their last value means no card


class DecodedMove(NamedTuple):
    verb: Verb
    a: int
    b: int
    node: int


def encode(verb: int, a: int = 0, b: int = 0, node: int = 0) -> int:
    """Arguments run from -1 (no card) to 4094."""
    return verb | (a & 0xFFF) << 5 | b << 17 | node << 29


@lru_cache(maxsize=1 << 14)
def decode(move: int) -> DecodedMove:
    a = move >> 5 & 0xFFF
    return DecodedMove(_VERBS[move & 31], -1 if a == 0xFFF else a, move >> 17 & 0xFFF, move >> 29)
