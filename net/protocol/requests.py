"""What a client can ask of any host."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    StrictInt,
    StrictStr,
)

from core.catalog import OptionValue
from net.input_limits import SLOWEST_PACE, check_chat
from net.protocol.base import ClockSeconds, Days, Hexadecimal, Message, Name


class Hello(Message):
    """The one message for the port that people type. It is answered with `Welcome`."""

    type: Literal["hello"] = "hello"


class Verify(Message):
    """Begin to check the host's key by the code. It is answered with `Verifying`."""

    type: Literal["verify"] = "verify"
    message: Hexadecimal
    link: int | None = Field(
        default=None, ge=0, le=9999
    )  # the number that a device code begins with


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
    name: Name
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
    days: Days = None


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
    name: Name


class Rematch(Message):
    type: Literal["rematch"] = "rematch"
