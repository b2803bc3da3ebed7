"""The messages between client and host: one JSON object in one ZeroMQ frame each."""

from typing import Annotated, Final, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, TypeAdapter, ValidationError

from core.text.validation_errors import explain
from net.protocol.base import (
    CODE_NEEDED,
    KEY_PATTERN,
    MAX_BYTES,
    REVISION,
    VERSION,
    ClockSeconds,
    Days,
    Error,
    Hexadecimal,
    Message,
    Name,
    Printable,
    Problem,
    Refusal,
    TableId,
)
from net.protocol.club import ClubRequest, DeviceCode
from net.protocol.club_pages import Page
from net.protocol.replies import (
    Beat,
    Hints,
    OwnSeats,
    Pong,
    Proof,
    Record,
    Tables,
    TakeBackOffer,
    Update,
    Verifying,
    Welcome,
)
from net.protocol.requests import (
    Adjust,
    Admit,
    AskHint,
    AskOwnSeats,
    AskSeat,
    BackSoon,
    BotAfter,
    Chat,
    Collect,
    Configure,
    Fetch,
    HandOver,
    Hello,
    Interrupt,
    Join,
    Leave,
    Nudge,
    Open,
    Pause,
    Ping,
    Plan,
    Play,
    Present,
    Prove,
    Readmit,
    Ready,
    Rematch,
    Remove,
    Rename,
    SetClock,
    Signal,
    Start,
    TakeBack,
    Undo,
    Unpause,
    Verify,
    Writing,
)
from net.protocol.tables import (
    REMARK,
    SEAT_CHANGE,
    AwardInfo,
    ChallengeInfo,
    ChatLine,
    GoalInfo,
    OwnSeat,
    Result,
    SeatInfo,
    SeatRequest,
    TableInfo,
    TallyRow,
)

Request = (
    Hello | Join | Open | Leave | Ping | Play | Signal | Interrupt | Chat | Ready | Rematch
    | Undo | TakeBack | AskHint | Fetch | Present | Nudge | BackSoon | AskSeat | Unpause
    | Start | Configure | Remove | HandOver | BotAfter | Adjust | SetClock | Pause | Admit
    | Verify | Prove | AskOwnSeats | Collect | Readmit | Writing | Rename
    | ClubRequest
)  # fmt: skip
Reply = (
    Welcome | Tables | Update | Hints | Record | Pong | Error | Verifying | Proof | OwnSeats
    | DeviceCode | Page
)  # fmt: skip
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
