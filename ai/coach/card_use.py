"""How strong play uses a game's built-in cards, as `scripts/content/study.py` has measured it."""

from functools import cache
from pathlib import Path
from typing import Final

from pydantic import BaseModel

FILE: Final = "card_use.json"  # in the game's folder


class Use(BaseModel):
    taken: float  # the share of its chances
    worth: float | None  # when it is played, in the unit that the coach shows; if that is known


class CardUse(BaseModel):
    unit: str
    cards: dict[str, dict[str, Use]]  # by name and era


@cache
def shipped(game: str) -> CardUse:
    return CardUse.model_validate_json((Path(__file__).parents[1] / game / FILE).read_bytes())
