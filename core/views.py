"""What the views of all games have in common."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict


class ViewModel(BaseModel):
    """A piece of a view. Unknown fields are ignored, so that later versions can add some."""

    model_config = ConfigDict(frozen=True)


class LogLine(ViewModel):
    """Something that happened. `text` follows the seat's name; with no seat it is a heading."""

    seat: int | None
    text: str
    cause: str = ""
    brief: str = ""  # a short form, if it belongs in a summary
    opens: int | None = None  # the seat whose turn begins with it
    kind: str = ""  # what sort of thing happened, such as "contract"
    cost: str = ""  # what the cause took from the seat, if it took something
    stand_in: bool = False  # a host sets it where a bot was playing for the seat's person


class CardInfo(ViewModel):
    """A card or tile in the card browser."""

    name: str
    text: str
    kind: str = ""
    tint: str = ""  # the name of its colour in the game's theme
    copies: int = 1
    motif: str = ""  # what a picture of it should show
    flavour: str = ""


class CardGroup(ViewModel):
    title: str
    cards: list[CardInfo]

    @classmethod
    def of(cls, title: str, each: list[CardInfo]) -> CardGroup:
        """A group in which identical cards are listed once, with their number of copies."""
        counted = Counter(each).items()
        return cls(title=title, cards=[x.model_copy(update={"copies": n}) for x, n in counted])


class BaseChoice(ViewModel):
    """A legal move. Each game adds the things on the table that it can be about."""

    move: int
    title: str
    label: str  # the title in a word or two, for a button
    detail: str = ""
    card: int | None = None  # the number of the card that it is about
    stop: bool = False  # whether it skips, passes or declines


class BaseDecision(ViewModel):
    """What a seat is asked, and its choices."""

    topic: str
    prompt: str
    choices: Sequence[BaseChoice]
    usual: int  # the move that a screen should preselect


class View(ViewModel):
    """What one seat may see. Each game adds its own fields. Text calls seat 0 "player 1"."""

    game: str
    seat: int | None
    waiting: list[int]  # without other seats whose being asked is a secret
    scores: list[int]
    over: bool
    winners: list[int]
    decision: BaseDecision | None
