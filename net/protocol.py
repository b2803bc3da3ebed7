"""The messages between client and host: one JSON object in one ZeroMQ frame each."""

import unicodedata
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StrictStr,
    TypeAdapter,
    ValidationError,
)

from core.catalog import Setting
from core.problems import explain
from core.views import LogLine

VERSION: Final = 1
MOST_BYTES: Final = 64 * 1024  # of a message to the host
LONGEST_NAME: Final = 24


class Problem(StrEnum):
    MALFORMED = "malformed"
    VERSION = "version"
    NOT_JOINED = "not-joined"
    FULL = "full"
    CLOSED = "closed"
    NOT_ALLOWED = "not-allowed"
    OUT_OF_TURN = "out-of-turn"
    STALE = "stale"
    ILLEGAL = "illegal"


class Refusal(Exception):
    """A message can't be followed. Nothing has changed."""

    def __init__(self, problem: Problem, reason: str) -> None:
        super().__init__(reason)
        self.problem = problem


# Line breaks, escapes, and the marks that would turn the text around a name back to front.
_UNPRINTABLE: Final = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS: Final = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _unprintable(character: str) -> bool:
    return unicodedata.category(character) in _UNPRINTABLE or character in _DIRECTION_MARKS


def printable(text: str) -> str:
    """Text from the other side, made safe for a terminal."""
    return "".join("?" if _unprintable(character) else character for character in text)


def check_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if printable(name) != name:
        raise ValueError("a name can't hold control characters")
    return name


class Message(BaseModel):
    """Unknown fields are ignored, so that a later version can add some."""

    model_config = ConfigDict(frozen=True)

    v: int = VERSION

    def frame(self) -> bytes:
        return self.model_dump_json().encode()


class Join(Message):
    """Sit down or watch. Repeating it asks for the whole table again."""

    type: Literal["join"] = "join"
    name: Annotated[str, AfterValidator(check_name)]
    table: str | None = None  # the id of the table to return to, and no other
    watch: bool = False
    samples: bool = False  # a bot needs a sample of the game with each of its decisions


class Start(Message):
    """The owner fills the empty seats with bots."""

    type: Literal["start"] = "start"
    level: str = "normal"


class Play(Message):
    type: Literal["move"] = "move"
    decision: StrictInt
    move: StrictInt | StrictStr


class Signal(Message):
    """Something that a seat may do at any time. The view lists the signals."""

    type: Literal["signal"] = "signal"
    signal: StrictInt | StrictStr


class Ping(Message):
    type: Literal["ping"] = "ping"


class Leave(Message):
    type: Literal["leave"] = "leave"


class SeatInfo(BaseModel):
    name: Annotated[str, AfterValidator(printable)] | None = None  # an empty seat has none
    bot: str | None = None  # the level of one of the host's own bots
    away: bool = False


class TableInfo(BaseModel):
    id: str
    game: str
    options: dict[str, Setting]
    seats: list[SeatInfo]
    owner: int | None


class Update(Message):
    """All that one client may see. Only the log comes in instalments."""

    type: Literal["update"] = "update"
    serial: int  # counts the updates sent to this client
    table: TableInfo
    seat: int | None
    decision: int | None  # the number of the decision that the seat owes, if any
    view: dict[str, Any] | None  # none before the game starts
    log_start: int
    log: list[LogLine]
    sample: str | None = None


class Pong(Message):
    type: Literal["pong"] = "pong"
    serial: int  # of the last update sent, so that a client notices a lost one


class Error(Message):
    type: Literal["error"] = "error"
    problem: str  # a `Problem`, or one that a later version adds
    reason: Annotated[str, AfterValidator(printable)]


Request = Join | Start | Play | Signal | Ping | Leave
Reply = Update | Pong | Error
REQUESTS: Final[TypeAdapter[Request]] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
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
