"""What the views of all games have in common."""

from pydantic import BaseModel, ConfigDict


class Shown(BaseModel):
    """A piece of a view. Unknown fields are ignored, so that later versions can add some."""

    model_config = ConfigDict(frozen=True)


class LogLine(Shown):
    """Something that happened. `text` follows the seat's name; with no seat it is a heading."""

    seat: int | None
    text: str
    cause: str = ""


class View(Shown):
    """What one seat may see. Each game adds its own fields. Text calls seat 0 "player 1"."""

    game: str
    seat: int | None
    waiting: list[int]  # without other seats whose being asked is a secret
    scores: list[int]
    over: bool
    winners: list[int]
