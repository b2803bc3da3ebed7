"""What a club's members can ask, and what they are sent unasked."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictInt

from core.catalog import OptionValue
from core.views import Order
from net.input_limits import MOST_DAYS, MOST_DEALS, check_handle, check_notes
from net.protocol.base import Days, Message, Name, Printable, TableId
from net.protocol.requests import Plan

_Word = Annotated[Printable, Field(max_length=120)]
Topic = Literal[
    "account", "running", "ladder", "rivals", "past", "season", "deals", "board",
    "tournaments", "tournament", "results",
]  # fmt: skip
# What a game is to a member. In their list, the games come in this order.
Role = Literal["turn", "stood-in", "invited", "ended", "waiting"]


class SetDays(Message):
    """Change between live play and play over days, or how long later turns may take."""

    type: Literal["days"] = "days"
    days: Days


class SetOrder(Message):
    type: Literal["order"] = "order"
    id: _Word
    value: _Word


class SetNotes(Message):
    type: Literal["notes"] = "notes"
    text: Annotated[str, AfterValidator(check_notes)]


class Invite(Message):
    """Keep an empty seat of the lobby for a member."""

    type: Literal["invite"] = "invite"
    name: Name


class Decline(Message):
    type: Literal["decline"] = "decline"
    table: TableId


class AddDevice(Message):
    """It is answered with `DeviceCode`."""

    type: Literal["add-device"] = "add-device"


class DropDevice(Message):
    type: Literal["drop-device"] = "drop-device"
    number: StrictInt = Field(ge=0, le=10**9)


class SetHoliday(Message):
    """Stop the member's deadlines and notices for so many days. 0 ends a holiday."""

    type: Literal["holiday"] = "holiday"
    days: StrictInt = Field(ge=0, le=MOST_DAYS)


class SetHandle(Message):
    """A first notice goes out to it. An empty one ends the notices at that service."""

    type: Literal["handle"] = "handle"
    service: _Word
    handle: Annotated[str, AfterValidator(check_handle)]


class PlayDeal(Message):
    """Sit down to a deal of the day, a challenge or a tournament's deal."""

    type: Literal["play-deal"] = "play-deal"
    deal: _Word
    known: bool = False  # the member has played it elsewhere, so this is no first try


class OpenTournament(Message):
    type: Literal["open-tournament"] = "open-tournament"
    game: _Word
    deals: StrictInt = Field(ge=1, le=MOST_DEALS)
    days: StrictInt = Field(ge=1, le=MOST_DAYS)


class AskPage(Message):
    """It is answered with `Page`."""

    type: Literal["page"] = "page"
    topic: Topic
    game: _Word = ""
    subject: _Word = ""  # a member's name, a season, a deal or a tournament
    page: StrictInt = Field(default=0, ge=0, le=10**6)


ClubRequest = (
    SetDays | SetOrder | SetNotes | Invite | Decline | AddDevice | DropDevice | SetHoliday
    | SetHandle | PlayDeal | OpenTournament | AskPage
)  # fmt: skip


class DeviceCode(Message):
    """Another device becomes the member's by joining with it, once."""

    type: Literal["device-code"] = "device-code"
    code: Printable
    minutes: int  # for which it holds


class ClubGame(BaseModel):
    """A table in a list."""

    id: TableId
    game: str
    title: Printable  # of its deal, in a contest
    names: list[Printable]  # by seat; an empty seat's is that of whom it is kept for, or empty
    opener: Printable
    waits_for: list[Printable]
    scores: list[int]  # none in a lobby
    round: int
    days: int | None
    options: dict[str, OptionValue]
    role: Role | None = None  # none for the reader who has no part in it
    hours_left: int | None = None  # until the reader's deadline


class ClubHall(BaseModel):
    name: Printable  # the member's
    games: list[ClubGame]
    open_tables: list[ClubGame]
    tournaments: int  # that are running
    holiday_hours: int | None  # that are left of it
    lacks_handle: bool  # the club sends notices, but none to this member
    usual: Plan  # what the set-up of a table begins with


class AtTable(BaseModel):
    """What only this member is shown at a table."""

    notes: Printable
    orders: list[Order]
    lines_seen: int  # of the log, by their last move or visit
    chat_seen: int  # the number of the last line of chat by then
    waiting: list[TableId]  # their other games in which it is their turn, the most urgent first
    invitable: list[Printable]  # for a lobby's owner, some members who have no seat in it
