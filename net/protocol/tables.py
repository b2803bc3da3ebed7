"""What replies say about a table: its seats, its chat and its results."""

import datetime
from typing import Final

from pydantic import (
    AwareDatetime,
    BaseModel,
    Field,
)

from core.catalog import OptionValue
from core.text.marks import Span
from net.protocol.base import (
    Printable,
    TableId,
)

REMARK: Final = "remark"  # the kind of a line of chat from a bot
SEAT_CHANGE: Final = "seat"  # the kind of a line that says who holds a seat now


class ChatLine(BaseModel):
    number: int
    name: Printable
    text: Printable
    kind: str = ""  # `REMARK`; or "nudge", "back-soon" or `SEAT_CHANGE`, which the host words
    seat: int | None = None  # of its author
    place: int = 0  # how many lines the reader's log had by then


class SeatInfo(BaseModel):
    name: Printable | None  # an empty seat has none
    bot: Printable | None  # the level of the host's bot that plays it
    away: bool = False
    ready: bool = False
    seconds: int = 0  # how long the table has waited for this seat
    person: bool = False  # whether it is a person's, even while a bot plays it
    awaited: bool = False  # the game's start waits for its person to be ready
    kept_for: Printable | None = None  # who had this empty seat, and is expected back
    idle: bool = False  # its person has kept the others waiting for long, without a key
    back_soon: bool = False
    timeouts: int = 0  # in a row
    hours_left: int | None = None  # until its deadline, in a game over days
    on_holiday: bool = False
    # These three are set once the game is over.
    hinted: bool = False
    medal: Printable = ""  # in a challenge
    deal: Printable = ""  # the code with which a friend can play this seat's game


class SeatRequest(BaseModel):
    number: int
    name: Printable
    seat: int


class TallyRow(BaseModel):
    """A player's results over a game and its rematches."""

    name: Printable
    games: int = 0
    wins: int = 0
    points: int = 0


class AwardInfo(BaseModel):
    title: Printable
    seat: int
    deed: Printable


class GoalInfo(BaseModel):
    medal: Printable
    parts: list[tuple[Printable, bool]]  # each with whether it would hold if the game ended now
    spans: tuple[Span, ...]  # in the texts of `parts`


class ChallengeInfo(BaseModel):
    name: Printable
    story: Printable
    goals: list[GoalInfo]


class TableInfo(BaseModel):
    id: TableId
    game: str
    options: dict[str, OptionValue]
    seats: list[SeatInfo]
    owner: int | None
    started: bool
    over: bool
    onlookers: list[Printable]
    bot_after: float | None
    rematch: bool  # someone has opened one
    pace: float
    hints: bool
    pack: Printable  # its name, unless it is the built-in one
    branched: bool  # it began in the middle of another game
    taken_back: bool  # a turn was taken back after it had revealed something
    clock: float | None
    paused: bool
    requests: list[SeatRequest]
    title: Printable  # the name that its save was given
    round: int
    scores: list[int]
    played: datetime.date | None  # the day of its last change
    challenge: ChallengeInfo | None
    day: datetime.date | None  # if it is that day's deal
    to_beat: int | None  # the score of whoever gave the code of this deal
    removed: list[Printable]  # whom the owner can readmit
    in_club: bool = False
    days: int | None = None  # that a turn may take
    contest: bool = False  # it is a club's game that counts for a leaderboard

    def answers_for(self, seat: int) -> int | None:
        """Who answers a request for this seat: its person if connected, or else the owner."""
        return seat if self.seats[seat].person and not self.seats[seat].away else self.owner


class Result(BaseModel):
    """One person's result of a game."""

    table: TableId
    game: str = Field(pattern=r"^[a-z]+$")  # it goes into a file name too
    seat: int
    ended: AwareDatetime | None  # none while the person plays on
    names: list[Printable]
    bots: list[Printable | None]  # by seat, the level of the bot that has it
    people_left: list[int]  # the seats that a bot has only because their people left
    scores: list[int]
    winners: list[int]
    gave_up: bool
    branched: bool
    taken_back: bool
    hinted: bool
    played_by_others: bool  # a stand-in or another person made some of the seat's moves
    known_deal: bool  # the person could have known the cards beforehand
    challenge: Printable  # its name
    medal: Printable
    day: datetime.date | None
    deal: Printable  # its code


class OwnSeat(BaseModel):
    table: TableId
    game: str
    name: Printable
    others: list[Printable]
    held: bool  # false for a seat that the key once had
