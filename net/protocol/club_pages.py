"""The pages of a club that a member can ask for: their account, and the record."""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from net.protocol.base import Message, Printable, TableId
from net.protocol.club import AskPage, ClubGame


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Device(_Part):
    number: int
    kind: Printable
    added: datetime.date
    seen: datetime.date
    is_this: bool


class Account(_Part):
    topic: Literal["account"] = "account"
    devices: list[Device]
    handles: dict[Printable, Printable]  # for each of the club's services; it may be empty
    failing: list[Printable]  # the services at which a notice waits for another try


class Running(_Part):
    topic: Literal["running"] = "running"
    games: list[ClubGame]


class LadderRow(_Part):
    place: int
    name: Printable
    rating: int
    provisional: bool
    games: int
    wins: int


class Feat(_Part):
    kind: Literal["score", "lead", "wins"]  # the highest, the widest, and the most
    name: Printable
    value: int


class Ladder(_Part):
    topic: Literal["ladder"] = "ladder"
    rows: list[LadderRow]
    records: list[Feat]


class HeadToHead(_Part):
    """How often the member who was asked about has finished ahead of this one, and so on."""

    name: Printable
    ahead: int
    tied: int
    behind: int


class Rivals(_Part):
    topic: Literal["rivals"] = "rivals"
    rows: list[HeadToHead]


class PastGame(_Part):
    table: TableId
    game: str
    title: Printable
    ended: datetime.date
    names: list[Printable]
    scores: list[int]
    winners: list[int]
    may_replay: bool


class Past(_Part):
    topic: Literal["past"] = "past"
    games: list[PastGame]


class PointsRow(_Part):
    place: int
    name: Printable
    points: float
    games: int
    wins: int


class Season(_Part):
    topic: Literal["season"] = "season"
    name: Printable
    is_over: bool
    rows: list[PointsRow]
    champions: dict[Printable, list[Printable]]  # by season, the latest first


class Deal(_Part):
    id: Printable
    title: Printable
    about: Printable
    is_open: bool  # it can be begun
    state: Literal["new", "begun", "played"]  # for the reader
    players: int  # who have finished a first try
    public_seed: int | None  # by which a terminal knows that it has been played there


class Deals(_Part):
    topic: Literal["deals"] = "deals"
    deals: list[Deal]


class BoardRow(_Part):
    place: int
    name: Printable
    score: int
    lead: int | None  # over the best bot, if there are bots
    medal: Printable
    table: TableId


class Board(_Part):
    topic: Literal["board"] = "board"
    deal: Deal
    rows: list[BoardRow]
    may_replay: bool


class TournamentRow(_Part):
    number: int
    game: str
    opener: Printable
    deals: int
    hours_left: int  # 0 once it is over


class Tournaments(_Part):
    topic: Literal["tournaments"] = "tournaments"
    rows: list[TournamentRow]


class Tournament(_Part):
    topic: Literal["tournament"] = "tournament"
    about: TournamentRow
    deals: list[Deal]
    rows: list[PointsRow]


class Results(_Part):
    topic: Literal["results"] = "results"
    csv: str  # the pages together are the file


Contents = (
    Account | Running | Ladder | Rivals | Past | Season | Deals | Board | Tournaments
    | Tournament | Results
)  # fmt: skip


class Page(Message):
    type: Literal["page"] = "page"
    asked: AskPage
    contents: Annotated[Contents, Field(discriminator="topic")]
    has_more: bool  # there is a next page
