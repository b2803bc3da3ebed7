"""The words of a content pack for pieces, counts, prices and rewards."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from pydantic import Field, model_validator

from core.cities.model import effects, terms
from core.cities.model.effects import Needs
from core.cities.model.terms import Count, Goods, Occasion, Piece
from core.packs.schema import Amount, Problems, Spec, Times

ResourceWord = Literal["credits", "kelp", "steelplast", "science", "biomatter"]
GoodWord = Literal["credits", "kelp", "steelplast", "science", "biomatter", "points"]
PieceWord = Literal[
    "city", "ordinary-city", "symbiotic-city", "tunnel", "farm", "plant", "lab", "building",
    "structure",
]  # fmt: skip
_PIECES: dict[PieceWord, tuple[Piece, ...]] = {
    "city": terms.CITIES,
    "ordinary-city": (Piece.CITY,),
    "symbiotic-city": (Piece.SYMBIOTIC,),
    "tunnel": (Piece.TUNNEL,),
    "farm": (Piece.FARM,),
    "plant": (Piece.PLANT,),
    "lab": (Piece.LAB,),
    "building": terms.BUILDINGS,
    "structure": terms.STRUCTURES,
}
PieceWords = PieceWord | Annotated[list[PieceWord], Field(min_length=1)]


def pieces_of(words: PieceWords) -> tuple[Piece, ...]:
    listed = [words] if isinstance(words, str) else words
    return tuple(sorted({piece for word in listed for piece in _PIECES[word]}))


def upgrade_errors(field: str, words: PieceWords) -> Problems:
    if set(pieces_of(words)) & set(terms.CITIES):
        yield field, "a city can't be upgraded"


Trigger = tuple[Occasion, Piece | None]  # what can set off a permanent card
NeedsSpec = Annotated[dict[Count, Times], Field(min_length=1)]


def needs_of(spec: dict[Count, int]) -> Needs:
    """A pack names a space of the track, and the engine counts the steps to it."""
    return tuple(
        (what, terms.position_of(least) if what is Count.TRACK else least)
        for what, least in spec.items()
    )


def needs_errors(field: str, spec: dict[Count, int]) -> Problems:
    if spec.get(Count.TRACK, 1) > terms.TRACK_END:
        yield f"{field}.track", f"the track's spaces are {terms.TRACK_END} to 1"


def count_errors(field: str, what: Count | None) -> Problems:
    if what is Count.TRACK:
        yield field, "the track can't be counted: 'have' can ask for one of its spaces"


class Price(Spec):
    credits: Amount = 0
    kelp: Amount = 0
    steelplast: Amount = 0
    science: Amount = 0
    biomatter: Amount = 0

    @model_validator(mode="after")
    def _is_something(self) -> Price:
        if not any(self.model_dump().values()):
            raise ValueError("needs an amount above 0")
        return self

    def goods(self) -> Goods:
        return terms.goods(self.credits, self.kelp, self.steelplast, self.science, self.biomatter)


class Reward(Price):
    IS_FALLBACK: ClassVar = True

    points: Amount = 0
    cards: Amount = 0
    steps: Amount = 0

    def compile(self) -> effects.Gain:
        amounts = terms.plus(self.goods(), terms.goods(points=self.points))
        return effects.Gain(amounts, self.cards, self.steps)

    def triggers(self) -> list[Trigger]:
        return [(Occasion.ADVANCE, None)] if self.steps else []
