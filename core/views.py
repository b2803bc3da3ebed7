"""What the views of all games have in common."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from core.text.marks import OPEN, Span, with_marks, without_marks


class ViewModel(BaseModel):
    """A piece of a view. Unknown fields are ignored, so that later versions can add some."""

    model_config = ConfigDict(frozen=True)


class Worded(ViewModel):
    """A model with text in it. Unless it is given `spans`, it makes them from the text's marks."""

    spans: tuple[Span, ...] = ()  # a tuple, because cards and log lines are hashed

    @model_validator(mode="before")
    @classmethod
    def _take_marks_out(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "spans" in given:
            return given
        spans: list[Span] = []

        def plain(value: Any, field: str, at: int | str | None) -> Any:
            if type(value) is str and OPEN in value:
                value, found = without_marks(value, field, at)
                spans.extend(found)
            return value

        fields = dict(given)
        for field, value in given.items():
            if type(value) is str:
                fields[field] = plain(value, field, None)
            elif type(value) is list:
                fields[field] = [plain(each, field, at) for at, each in enumerate(value)]
            elif type(value) is dict:
                fields[field] = {at: plain(each, field, str(at)) for at, each in value.items()}
        return fields | {"spans": tuple(spans)}

    def marked(self, field: str, at: int | str | None = None) -> str:
        """A text with its marks put back. `at` is for a list or a dictionary."""
        value = getattr(self, field)
        text: str = value if at is None else value[at]
        at = str(at) if type(value) is dict else at  # as JSON spells a key
        return with_marks(text, self.spans, field, at) if self.spans else text

    def all_marked(self, field: str) -> list[str]:
        return [self.marked(field, at) for at in range(len(getattr(self, field)))]


class LogLine(Worded):
    """Something that happened. `text` follows the seat's name; with no seat it is a heading."""

    seat: int | None
    text: str
    cause: str = ""
    brief: str = ""  # a short form, if it belongs in a summary
    opens: int | None = None  # the seat whose turn begins with it
    kind: str = ""  # what sort of thing happened, such as "contract"
    cost: str = ""  # what the cause took from the seat, if it took something
    told: str = ""  # if it happened to the reader: a sentence that tells them so
    secret: bool = False  # only the reader sees it
    stand_in: bool = False  # a host sets it where a bot was playing for the seat's person


class Order(Worded):
    """A standing order, by which a seat's questions out of turn are answered in play over days."""

    id: str
    label: str
    help: str
    values: list[str]
    texts: list[str]  # the values in words
    value: str


class CardInfo(Worded):
    """A card or tile in the card browser."""

    name: str
    text: str
    kind: str = ""  # in words, with its colour, price or moment
    card_kind: str = ""  # of a card: the `kind` that it has in a view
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


class BaseChoice(Worded):
    """A legal move. Each game adds the things on the table that it can be about."""

    move: int
    title: str
    label: str  # the title in a word or two, for a button
    detail: str = ""
    verb: str = ""  # what sort of move it is, such as "build" or "roll"
    card: int | None = None  # the number of the card that it is about
    stop: bool = False  # whether it skips, passes or declines


class BaseDecision(Worded):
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
