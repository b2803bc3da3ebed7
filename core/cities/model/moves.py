"""A move is one integer: a verb, two arguments, and the node of the effect that offers it."""

from enum import IntEnum
from typing import Final

from mypy_extensions import mypyc_attr

from core.cache import Cache
from core.cards import NO_CARD


class Verb(IntEnum):
    """What a move does. The comments name its arguments, as `DecodedMove` does."""

    DONE = 0  # skip what is left, or decline
    DISCARD = 1  # card
    PLAY = 2  # card, slot
    CLONE = 3  # card, slot
    CARD_FIRST = 4
    SLOT_FIRST = 5
    SKIP_CARD = 6
    BUY = 7  # pay for the Special being played
    REPLACE = 8  # card, use_first: whether the action card is used before it is discarded
    GAIN = 9
    TRADE = 10  # trades
    BUILD = 11  # piece, site
    UPGRADE = 12  # piece, site
    PAY = 13  # for_kelp, for_steelplast: how much biomatter is paid in place of each
    USE = 14  # card
    READY = 15  # card
    SPECIAL = 16  # card
    DIG = 17
    KEEP = 18  # card
    BORROW = 19  # borrowed_slot
    BIODOME = 20
    CONVERT = 21  # card, conversions
    EFFECT = 22  # first, second: for any kind of effect that has no verb of its own
    YIELD = 23  # conversion, amount: how often it is made, or which side is chosen
    DRAFT = 24  # card


# The verbs of the moves that an effect offers. The effect at the move's node handles them.
EFFECT_VERBS: Final = (
    Verb.GAIN, Verb.TRADE, Verb.BUILD, Verb.UPGRADE, Verb.USE, Verb.READY, Verb.SPECIAL, Verb.DIG,
    Verb.BORROW, Verb.EFFECT,
)  # fmt: skip


_VERBS: Final = tuple(Verb)
DONE: Final = 0
MAX_CARDS: Final = 0xFFE  # an argument has twelve bits, and their last value means no card


@mypyc_attr(acyclic=True)
class DecodedMove:
    """A move's parts. Each argument goes by the name that it has for the move's verb."""

    def __init__(self, verb: Verb, first: int, second: int, node: int) -> None:
        self.verb: Final = verb
        self.node: Final = node

        self.first: Final = first
        self.card: Final = first
        self.piece: Final = first
        self.trades: Final = first
        self.borrowed_slot: Final = first
        self.for_kelp: Final = first
        self.conversion: Final = first

        self.second: Final = second
        self.slot: Final = second
        self.site: Final = second
        self.use_first: Final = second
        self.for_steelplast: Final = second
        self.conversions: Final = second
        self.amount: Final = second


def encode(verb: int, first: int = 0, second: int = 0, node: int = 0) -> int:
    """The first argument is `NO_CARD`, or from 0 to 4094. The second is from 0 to 4095."""
    return verb | (first & 0xFFF) << 5 | second << 17 | node << 29


_decoded: Final = Cache[DecodedMove](1 << 14)


def decode(move: int) -> DecodedMove:
    if (known := _decoded.get(move)) is not None:
        return known
    first, second = move >> 5 & 0xFFF, move >> 17 & 0xFFF
    parts = DecodedMove(_VERBS[move & 31], NO_CARD if first == 0xFFF else first, second, move >> 29)
    return _decoded.put(move, parts)
