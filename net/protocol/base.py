"""What all messages share: the versions, the types of fields, and refusals."""

from enum import StrEnum
from typing import Annotated, Final, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
)

from core.text.english import printable
from net.input_limits import LONGEST_CLOCK, MOST_DAYS, check_name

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
# How long a turn may take, in a club's game over days. With `None`, the game is played live.
Days = Annotated[int | None, Field(ge=1, le=MOST_DAYS, strict=True)]
Name = Annotated[str, AfterValidator(check_name)]


class Message(BaseModel):
    """Unknown fields are ignored, so that a later version can add some."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # most processes use only a few

    v: int = VERSION

    def frame(self) -> bytes:
        return self.model_dump_json().encode()


class Error(Message):
    type: Literal["error"] = "error"
    problem: str  # a `Problem`, or one that a later version adds
    reason: Printable
