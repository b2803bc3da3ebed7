"""What any host sends."""

from typing import Any, Literal

from pydantic import (
    BaseModel,
    Field,
)

from ai.coach.hints import Hint
from core.views import LogLine
from net.protocol.base import KEY_PATTERN, Hexadecimal, Message, Printable
from net.protocol.club import AtTable, ClubHall
from net.protocol.tables import AwardInfo, ChatLine, OwnSeat, Result, TableInfo, TallyRow


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    key: str = Field(pattern=KEY_PATTERN)
    port: int = Field(gt=0, lt=65536)
    revision: int = 1  # hosts of the first one don't say


class Verifying(Message):
    type: Literal["verifying"] = "verifying"
    message: Hexadecimal


class Proof(Message):
    type: Literal["proof"] = "proof"
    proof: Hexadecimal


class OwnSeats(Message):
    type: Literal["own-seats"] = "own-seats"
    seats: list[OwnSeat]
    is_member: bool = False  # of the host's club


class Tables(Message):
    """For a client that is at no table."""

    type: Literal["tables"] = "tables"
    serial: int
    tables: list[TableInfo]
    yours: list[str]  # the ids of those where the client has a seat
    removed: list[str]  # the ids of those that it was removed from
    uncollected: list[Result]
    club: ClubHall | None = None  # for a member, in place of the lists of tables


class TakeBackOffer(BaseModel):
    turn: int
    reveals: bool  # whether something has been revealed, or another seat has decided, since


class Beat(BaseModel):
    """A moment at which any seat may react. Both fields are the same for every reader."""

    number: int  # tells it from the one before
    seconds: float  # after which a seat passes, unless its person holds the table


class Update(Message):
    """All that one client may see. Only the log is sent in parts."""

    type: Literal["update"] = "update"
    serial: int  # counts the updates sent to this client
    table: TableInfo
    seat: int | None
    decision: int | None  # the number of the decision that the seat owes, if any
    view: dict[str, Any] | None  # none before the game starts
    chat: list[ChatLine]  # the latest lines
    invitation: Printable  # what others should type
    log_start: int
    log: list[LogLine]
    can_undo: bool
    take_back: TakeBackOffer | None  # only for a person who is alone with bots
    sample: str | None
    pack: str | None  # the game's cards and boards, once after each `Join`
    web_link: Printable  # where a browser can join, with the code
    seconds_left: float | None  # for the seat's decision, or else for the table's wait
    beat: Beat | None
    asked: int | None  # the number of this onlooker's `SeatRequest`
    tally: list[TallyRow]
    awards: list[AwardInfo]  # once the game is over
    result: Result | None  # the client's own at this table, as it stands
    uncollected: list[Result]  # from any table, the oldest first
    club: AtTable | None = None  # for a member


class Hints(Message):
    type: Literal["hints"] = "hints"
    decision: int
    hints: list[Hint]
    others: list[Hint]  # the remaining moves, the better first
    final: bool


class Record(Message):
    type: Literal["record"] = "record"
    table: str
    save: str  # the file, in base 64


class Pong(Message):
    type: Literal["pong"] = "pong"
    serial: int  # of the last update sent, so that a client notices a lost one
