"""The entries of a game's log, as data. `log_text` puts them into words."""

from enum import StrEnum

from mypy_extensions import mypyc_attr

from core.log import Audience, BaseEntry
from core.undermined.model.terms import Deal


class LogKind(StrEnum):
    """What an entry records. The comments name its details."""

    TURN = "turn"  # seat
    WAGE = "wage"  # dollars
    GAIN = "gain"  # dollars
    PAY = "pay"  # dollars, creditor
    COVER = "cover"  # treasure
    DRAW = "draw"  # the Events
    DRAW_UNSEEN = "draw-unseen"  # how many
    DISCARD = "discard"  # card
    DISCARD_UNSEEN = "discard-unseen"
    SELL = "sell"  # card, dollars
    BUY = "buy"  # item, dollars
    BURY = "bury"  # its hardness, the next rock's
    RESTOCK = "restock"
    PICK = "pick"  # item
    WORN_OUT = "worn-out"  # item
    WEAR = "wear"  # item, uses gained
    ASK = "ask"
    REFUSE = "refuse"
    OFFER = "offer"  # the active seat, then the items of the deal that they give
    PROPOSE = "propose"  # the active seat, then the items of the deal that they give
    ACCEPT = "accept"  # the active seat, then the items of the deal that they give
    DECLINE = "decline"
    STOP_WAITING = "stop-waiting"
    RETRACT = "retract"
    LATER = "later"  # a proposal is left for the turn of whom it was made to
    LAPSED = "lapsed"  # whom that proposal was made to
    KEPT = "kept"  # the promise
    BROKE = "broke"  # the promise
    PUT_OFF = "put-off"  # the creditor
    PLAY = "play"  # Event, aim
    CANCELLED = "cancelled"  # Event
    ENDED = "ended"  # ongoing Event
    ROLL = "roll"  # total, hardness, the miner's dice
    HELPER_ROLL = "helper-roll"  # die
    TOTAL = "total"  # total, hardness
    FAIL = "fail"  # hardness
    MINE = "mine"  # rock
    TREASURE = "treasure"  # card
    PERIL = "peril"  # card
    HIT = "hit"  # peril
    SAFE = "safe"  # peril
    EXHAUSTED = "exhausted"
    WIN = "win"  # points


@mypyc_attr(acyclic=True)
class LogEntry(BaseEntry):
    def __init__(
        self,
        what: LogKind,
        seat: int,
        audience: Audience,
        cause: int,
        details: tuple[int, ...],
        deal: Deal | None,
    ) -> None:
        self.what = what
        self.seat = seat
        self.audience = audience
        self.cause = cause  # a card, or NO_CARD
        self.details = details
        self.deal = deal
