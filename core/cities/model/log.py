"""The entries of a game's log, as data. `log_text` puts them into words."""

from enum import StrEnum

from mypy_extensions import mypyc_attr

from core.cities.model.terms import Cause, Goods
from core.log import Audience, BaseEntry


class LogKind(StrEnum):
    """What an entry records. The comments name its details."""

    ROUND = "round"  # round
    PRODUCTION = "production"  # era
    FINAL_SCORING = "final-scoring"
    RESHUFFLE = "reshuffle"
    BLOCK = "block"  # card, slot
    DRAW = "draw"  # the cards
    DRAW_UNSEEN = "draw-unseen"  # how many
    DISCARD = "discard"  # card
    DISCARD_UNSEEN = "discard-unseen"
    PLAY = "play"  # card, slot
    CLONE = "clone"  # card, slot
    LAPSE = "lapse"  # card
    CLAIM = "claim"  # card
    USE = "use"  # card
    READY = "ready"  # card
    SPECIAL = "special"  # card
    DIG = "dig"
    BORROW = "borrow"  # slot
    GAIN = "gain"
    PAY = "pay"
    ADVANCE = "advance"  # steps, new position
    BUILD = "build"  # piece, site
    UPGRADE = "upgrade"  # piece, site
    CONNECT_CITY = "connect-city"  # site
    CONNECT_METROPOLIS = "connect-metropolis"  # metropolis
    CONTRACT = "contract"  # contract
    BIODOME = "biodome"  # whether it was taken
    TALLY = "tally"  # how many things the line of production or scoring counts
    SYMBIOTIC = "symbiotic"  # site
    ANNEX = "annex"  # metropolis
    DRAFT = "draft"  # the assistants on offer


@mypyc_attr(acyclic=True)
class LogEntry(BaseEntry):
    def __init__(
        self,
        what: LogKind,
        seat: int,
        audience: Audience,
        cause: Cause,
        details: tuple[int, ...],
        goods: Goods,
    ) -> None:
        self.what = what
        self.seat = seat
        self.audience = audience
        self.cause = cause
        self.details = details
        self.goods = goods
