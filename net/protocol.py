"""The messages between client and host: one JSON object in one ZeroMQ frame each."""

import datetime
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StrictStr,
    TypeAdapter,
    ValidationError,
)

from ai.coach.hints import Hint
from core.catalog import OptionValue
from core.text.english import printable
from core.text.marks import Span
from core.text.validation_errors import explain
from core.views import LogLine
from net.input_limits import LONGEST_CLOCK, SLOWEST_PACE, check_chat, check_name

VERSION: Final = 1
# It rises when the app comes to rely on something new in a host's replies. Other clients ignore it.
REVISION: Final = 2
MAX_BYTES: Final = 64 * 1024  # of a message to the host
KEY_PATTERN: Final = r"^[0-9a-zA-Z.\-:+=^!/*?&<>()\[\]{}@%$#]{40}$"  # Z85
CODE_NEEDED: Final = "this host needs the code that it printed (--code)"


class Problem(StrEnum):
    MALFORMED = "malformed"
    VERSION = "version"
    NOT_JOINED = "not-joined"
    FULL = "full"
    CODE = "code"
    TOO_FAST = "too-fast"
    CLOSED = "closed"
    ENDED = "ended"
    STOPPED = "stopped"
    NOT_SAVED = "not-saved"
    FAULT = "fault"
    NOT_ALLOWED = "not-allowed"
    OUT_OF_TURN = "out-of-turn"
    STALE = "stale"
    ILLEGAL = "illegal"
    FINAL = "final"


class Refusal(Exception):
    """A request can't be carried out. Nothing has changed."""

    def __init__(self, problem: Problem, reason: str) -> None:
        super().__init__(reason)
        self.problem = problem

    def error(self) -> "Error":
        return Error(problem=self.problem, reason=str(self))


Printable = Annotated[str, AfterValidator(printable)]
Hexadecimal = Annotated[str, Field(pattern=r"^([0-9a-f]{2}){1,64}$")]
TableId = Annotated[str, Field(pattern=r"^[0-9a-f]+$")]  # it goes into a file name
# The limit on every decision. With 0 nothing has a limit; with `None`, questions out of turn do.
ClockSeconds = Annotated[float | None, Field(ge=0, le=LONGEST_CLOCK)]


class Message(BaseModel):
    """Unknown fields are ignored, so that a later version can add some."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # most processes use only a few

    v: int = VERSION

    def frame(self) -> bytes:
        return self.model_dump_json().encode()


class Hello(Message):
    """The one message for the port that people type. It is answered with `Welcome`."""

    type: Literal["hello"] = "hello"


class Verify(Message):
    """Begin to check the host's key by the code. It is answered with `Verifying`."""

    type: Literal["verify"] = "verify"
    message: Hexadecimal


class Prove(Message):
    """Show that the client knows the code. It is answered with the host's own `Proof`."""

    type: Literal["prove"] = "prove"
    proof: Hexadecimal


class AskOwnSeats(Message):
    """Ask where this key plays, without sitting down. It is answered with `OwnSeats`."""

    type: Literal["own-seats"] = "own-seats"


class Join(Message):
    """Sit down or watch. Repeating it asks for the whole table again."""

    type: Literal["join"] = "join"
    name: Annotated[str, AfterValidator(check_name)]
    code: str | None = None
    table: str | None = None  # the id of the table to go to, and no other
    watch: bool = False
    samples: bool = False  # a bot needs a sample of the game with each of its decisions
    marks_ready: bool = False  # a game is to start only once this client has sent `Ready`
    watch_if_late: bool = False  # go where the others are, if need be as an onlooker
    keeps_seat: bool = False  # a lobby is to keep its seat for a while if it falls silent
    collects_results: bool = False  # it sends `Collect`, and is offered each result until then
    automatic: bool = False  # no person asked for it, so a stand-in plays on


class Start(Message):
    """The owner fills the empty seats with bots."""

    type: Literal["start"] = "start"
    level: str = "normal"
    force: bool = False  # without waiting for those who are not ready


class Play(Message):
    type: Literal["move"] = "move"
    decision: StrictInt
    move: StrictInt | StrictStr
    automatic: bool = False  # the client made it without asking, so its person may be absent
    careful: bool = False  # it may be a slip, and is to be refused unless it can be undone


class Undo(Message):
    """Take back the seat's last move, instead of answering that decision."""

    type: Literal["undo"] = "undo"
    decision: StrictInt


class TakeBack(Message):
    """Go back to the start of the seat's turn that the last update offers."""

    type: Literal["take-back"] = "take-back"
    turn: StrictInt


class AskHint(Message):
    """It is answered with `Hints`."""

    type: Literal["hint"] = "hint"
    early: bool = False  # whether a quick answer should come before the final one


class Fetch(Message):
    """Ask for the save of a game that is over. It is answered with `Record`."""

    type: Literal["fetch"] = "fetch"
    format: int | None = Field(default=None, ge=1)  # the latest that the client can read
    table: str | None = None  # of a result that is uncollected; by default, the client's table


class Collect(Message):
    """The client has stored its result of a game, which need not be offered again."""

    type: Literal["collect"] = "collect"
    table: str


class Adjust(Message):
    """The owner changes the table's settings, at any time."""

    type: Literal["adjust"] = "adjust"
    pace: float | None = Field(default=None, ge=0, le=SLOWEST_PACE)
    hints: bool | None = None


class SetClock(Message):
    type: Literal["clock"] = "clock"
    seconds: ClockSeconds


class Pause(Message):
    type: Literal["pause"] = "pause"


class Unpause(Message):
    type: Literal["unpause"] = "unpause"


class Present(Message):
    """The person has pressed a key."""

    type: Literal["present"] = "present"


class Writing(Message):
    """The person is composing their answer, such as a counter-offer, and needs more time."""

    type: Literal["writing"] = "writing"


class Nudge(Message):
    type: Literal["nudge"] = "nudge"


class BackSoon(Message):
    type: Literal["back-soon"] = "back-soon"


class AskSeat(Message):
    """An onlooker asks for a seat of a running game. `None` withdraws the request."""

    type: Literal["ask-seat"] = "ask-seat"
    seat: StrictInt | None


class Admit(Message):
    """The answer to a `SeatRequest`: by the seat's person if connected, or else by the owner."""

    type: Literal["admit"] = "admit"
    request: StrictInt
    allow: bool = True


class Signal(Message):
    """Something that a seat may do at any time. The view lists the signals."""

    type: Literal["signal"] = "signal"
    signal: StrictInt | StrictStr


class Interrupt(Message):
    """Stop waiting for the answers to one's own question. The view says whether that can be."""

    type: Literal["interrupt"] = "interrupt"
    move: StrictInt | StrictStr


class Ping(Message):
    type: Literal["ping"] = "ping"


class Leave(Message):
    type: Literal["leave"] = "leave"
    for_good: bool = False  # give the seat up to a bot
    to_hall: bool = False  # stay connected


class Plan(Message):
    game: str
    seats: StrictInt
    bots: list[str] = Field(default_factory=list, max_length=16)
    options: dict[str, OptionValue] = Field(default_factory=dict)
    clock: ClockSeconds = None


class Open(Plan):
    """Open a new table, and sit down as its owner."""

    type: Literal["open"] = "open"


class Configure(Plan):
    type: Literal["configure"] = "configure"


class Ready(Message):
    type: Literal["ready"] = "ready"
    ready: bool = True


class Remove(Message):
    type: Literal["remove"] = "remove"
    seat: StrictInt


class Readmit(Message):
    """Reverse a removal."""

    type: Literal["readmit"] = "readmit"
    name: str


class HandOver(Message):
    """Let a bot play for someone, until they are back."""

    type: Literal["hand-over"] = "hand-over"
    seat: StrictInt
    level: str = "normal"


class BotAfter(Message):
    type: Literal["bot-after"] = "bot-after"
    seconds: float | None = Field(ge=0, le=86_400)


class Chat(Message):
    type: Literal["chat"] = "chat"
    text: Annotated[str, AfterValidator(check_chat)]


class Rename(Message):
    type: Literal["rename"] = "rename"
    name: Annotated[str, AfterValidator(check_name)]


class Rematch(Message):
    type: Literal["rematch"] = "rematch"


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


class Tables(Message):
    """For a client that is at no table."""

    type: Literal["tables"] = "tables"
    serial: int
    tables: list[TableInfo]
    yours: list[str]  # the ids of those where the client has a seat
    removed: list[str]  # the ids of those that it was removed from
    uncollected: list[Result]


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


class Error(Message):
    type: Literal["error"] = "error"
    problem: str  # a `Problem`, or one that a later version adds
    reason: Printable


Request = (
    Hello | Join | Open | Leave | Ping | Play | Signal | Interrupt | Chat | Ready | Rematch
    | Undo | TakeBack | AskHint | Fetch | Present | Nudge | BackSoon | AskSeat | Unpause
    | Start | Configure | Remove | HandOver | BotAfter | Adjust | SetClock | Pause | Admit
    | Verify | Prove | AskOwnSeats | Collect | Readmit | Writing | Rename
)  # fmt: skip
Reply = Welcome | Tables | Update | Hints | Record | Pong | Error | Verifying | Proof | OwnSeats
REQUESTS: Final[TypeAdapter[Request]] = TypeAdapter(
    Annotated[Request, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)
REPLIES: Final[TypeAdapter[Reply]] = TypeAdapter(Annotated[Reply, Field(discriminator="type")])

M = TypeVar("M", bound=Message)


class _Envelope(BaseModel):
    v: StrictInt


def read(kinds: TypeAdapter[M], frame: bytes) -> M:
    """The message in a frame; anything else raises `Refusal`."""
    try:
        version = _Envelope.model_validate_json(frame).v
        if version != VERSION:
            sender, reader = ("client", "host") if kinds is REQUESTS else ("host", "client")
            older = sender if version < VERSION else reader
            reason = f"the {sender} speaks protocol {version} and the {reader} {VERSION}"
            raise Refusal(Problem.VERSION, f"{reason}: update the {older}")
        return kinds.validate_json(frame)
    except ValidationError as error:
        raise Refusal(Problem.MALFORMED, f"malformed message: {explain(error)}") from None


def read_request(frames: list[bytes]) -> Request:
    if len(frames) != 1:
        raise Refusal(Problem.MALFORMED, "a message is exactly one frame")
    if len(frames[0]) > MAX_BYTES:
        raise Refusal(Problem.MALFORMED, "a message is at most 64 KiB")
    return read(REQUESTS, frames[0])
