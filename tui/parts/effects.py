"""What a presenter asks of a screen, besides drawing the description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tui.parts.acts import Act
from tui.parts.text import Text
from tui.parts.things import Spot


@dataclass(frozen=True)
class Ring:
    """The player is wanted."""


@dataclass(frozen=True)
class Tell:
    text: str
    seconds: float = 4
    # A notice that names a table's key is for the "table" alone. A line of "chat" needs no notice
    # where the chat is in sight.
    kind: Literal["notice", "warning", "table", "chat"] = "notice"
    until_a_move: bool = False  # it answers an act, and is out of date after the next move
    alone: bool = False  # it takes the place of the notices that are up


@dataclass(frozen=True)
class ClearNotices:
    """What has been told is out of date."""

    answers_only: bool = False  # just those that were to last until a move


@dataclass(frozen=True)
class Animation:
    """A short one, of something that has happened. The game never waits for one."""

    kind: str
    seat: int | None = None  # whom it is about
    banner: Text = ()
    parts: int = 1  # how many things happen in it, one after another
    first: int = 0  # the first of those that has not been shown yet
    seconds: float = 0  # if it is to last as long as something else does
    veils: bool = False  # until it has revealed its result, the veiled table is to be drawn
    holds: bool = False  # the key that skips it does nothing else


@dataclass(frozen=True)
class EndAnimations:
    """Those of this kind are out of date."""

    kind: str


@dataclass(frozen=True)
class Point:
    """Where a cursor belongs, unless the player is looking around."""

    spot: Spot | None
    anew: bool = False  # there is a new decision, so what was pointed at or typed is forgotten


@dataclass(frozen=True)
class LookAround:
    """The player begins or stops to look at things without choosing them."""

    looking: bool


@dataclass(frozen=True)
class Open:
    what: Literal[
        "table", "area", "page", "chat", "table_menu", "help", "review", "report", "qr", "setup"
    ]
    at: str | int = ""


@dataclass(frozen=True)
class Confirm:
    """A question that needs its answer before anything else. On a yes, the screen passes `act`."""

    question: str
    no: str
    yes: str
    act: Act


@dataclass(frozen=True)
class Ask:
    """For a line of text. Unless that is cancelled, the screen passes `act` with it."""

    title: str
    about: str
    value: str
    longest: int
    act: Act


@dataclass(frozen=True)
class Visit:
    """Go to another of a club's pages."""

    place: str


@dataclass(frozen=True)
class ShowReplay:
    save: Path


@dataclass(frozen=True)
class Leave:
    again: bool = False  # straight on to a new game, or a rematch
    for_good: bool = False


@dataclass(frozen=True)
class Branch:
    """Go on to a game that was branched from a replay."""

    save: Path


Effect = (
    Ring
    | Tell
    | ClearNotices
    | Animation
    | EndAnimations
    | Point
    | LookAround
    | Open
    | Confirm
    | Ask
    | Visit
    | ShowReplay
    | Leave
    | Branch
)
