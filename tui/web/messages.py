"""What a page and the gateway send each other, as JSON."""

from enum import IntEnum
from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, FiniteFloat, StrictInt, TypeAdapter

from tui.session.repeats import Press

LARGEST_MESSAGE: Final = 16 * 1024  # bytes, from a page
_CELL: Final = 16  # pixels

SpelledAct = tuple[str, str, StrictInt | str]  # its verb, and the kind and name of its spot


class Closing(IntEnum):
    """Why a page is not to connect again by itself. `page.html` has the words for each."""

    ELSEWHERE = 4001
    RESTING = 4002
    FAULT = 4003


class Do(BaseModel):
    """A button was pressed, or a field was sent."""

    type: Literal["do"]
    act: SpelledAct
    stamp: int  # of what the page showed as the finger came down
    value: str = ""
    by: str = ""  # "pointer", or a name that a key has until another key is pressed
    time: FiniteFloat = 0  # in seconds, by the page's clock
    x: int = 0
    y: int = 0

    @property
    def press(self) -> Press | None:
        return Press(self.by, self.time, self.x // _CELL, self.y // _CELL) if self.by else None


class Point(BaseModel):
    """The mouse or the keyboard's focus has come to a thing, or left it."""

    type: Literal["point"]
    act: SpelledAct | None


class Go(BaseModel):
    """The browser's Back or Forward has led to a place."""

    type: Literal["go"]
    place: str


Message = Do | Point | Go
MESSAGES: Final[TypeAdapter[Message]] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


class Frame(BaseModel):
    """What a page is to show."""

    parts: dict[str, str | None]  # those that have changed, by id; none for one that has gone
    stamp: int
    title: str
    place: str
    under: str | None  # while a sheet is open, the place without it
    seconds: int | None  # to count down from
    spoken: list[str]  # for a screen reader
    ring: bool
