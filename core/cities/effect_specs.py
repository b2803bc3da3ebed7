"""Effects as a content pack writes them, and how each becomes a plain effect."""

from __future__ import annotations

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag, model_validator

from core.cities import effects, terms
from core.cities.effects import Effect, Needs
from core.cities.terms import Colour, Count, Good, Goods, Piece
from core.packs import Amount, Spec, Times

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


def structures_of(words: PieceWords) -> tuple[Piece, ...]:
    pieces = pieces_of(words)
    if set(pieces) & set(terms.CITIES):
        raise ValueError("a city can't be upgraded")
    return pieces


NeedsSpec = Annotated[dict[Count, Times], Field(min_length=1)]


def needs_of(spec: dict[Count, int]) -> Needs:
    return tuple(spec.items())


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
    points: Amount = 0
    cards: Amount = 0
    steps: Amount = 0

    def compile(self) -> effects.Gain:
        amounts = terms.plus(self.goods(), terms.goods(points=self.points))
        return effects.Gain(amounts, self.cards, self.steps)


class GainSpec(Spec):
    gain: Reward
    per: Count | None = None
    every: Times = 1
    most: Times | None = None

    def compile(self) -> Effect:
        if self.per is None and (self.every > 1 or self.most):
            raise ValueError("'every' and 'most' go with 'per'")
        once = self.gain.compile()
        return effects.Gain(once.goods, once.cards, once.steps, self.per, self.every, self.most)


class TradeSpec(Spec):
    pay: Price
    get: Reward
    times: Times = 1

    def compile(self) -> Effect:
        return effects.Trade(self.pay.goods(), self.get.compile(), self.times)


class BuildSpec(Spec):
    build: PieceWords
    times: Times = 1
    free: bool = False
    discount: Price | None = None
    upgraded: bool = False
    expansion: bool = False

    def compile(self) -> Effect:
        pieces = structures_of(self.build) if self.upgraded else pieces_of(self.build)
        if self.expansion and not set(pieces) <= set(terms.BUILDINGS):
            raise ValueError("only a building can go on an expansion site")
        discount = self.discount.goods() if self.discount else terms.NOTHING
        return effects.Build(pieces, self.times, self.free, discount, self.upgraded, self.expansion)


class UpgradeSpec(Spec):
    upgrade: PieceWords
    times: Times = 1
    free: bool = False
    price: Price | None = None

    def compile(self) -> Effect:
        if self.free and self.price:
            raise ValueError("an upgrade is either free or has a price")
        price = self.price.goods() if self.price else terms.UPGRADE_PRICE
        pieces = structures_of(self.upgrade)
        return effects.Upgrade(pieces, self.times, terms.NOTHING if self.free else price)


class PickSpec(Spec):
    pick: Times
    among: list[Literal["credits", "kelp", "steelplast", "science", "biomatter"]]

    def compile(self) -> Effect:
        among = sorted({Good[name.upper()] for name in self.among})
        if self.pick >= len(among):
            raise ValueError("'among' must list more resources than are picked")
        sides = tuple(
            effects.Gain(tuple(int(good in picked) for good in Good))
            for picked in combinations(among, self.pick)
        )
        return effects.Pick(sides, self.pick, tuple(int(good in among) for good in Good))


class DoSpec(Spec):
    do: Literal["use-action", "ready-action", "take-special"]

    def compile(self) -> Effect:
        return {
            "use-action": effects.UseAction,
            "ready-action": effects.ReadyAction,
            "take-special": effects.TakeSpecial,
        }[self.do]()


class BorrowSpec(Spec):
    borrow: Literal["any", "green", "red", "yellow"]
    taken: bool | None = None

    def compile(self) -> Effect:
        return effects.Borrow(None if self.borrow == "any" else Colour(self.borrow), self.taken)


class AllSpec(Spec):
    all: list[EffectSpec] = Field(min_length=2, max_length=8)

    def compile(self) -> Effect:
        return effects.All(tuple(part.compile() for part in self.all))


class EitherSpec(Spec):
    either: list[EffectSpec] = Field(min_length=2, max_length=8)

    def compile(self) -> Effect:
        return effects.Either(tuple(side.compile() for side in self.either))


class IfSpec(Spec):
    have: NeedsSpec
    then: EffectSpec

    def compile(self) -> Effect:
        return effects.If(needs_of(self.have), self.then.compile())


_KEYWORDS = ("gain", "pay", "build", "upgrade", "pick", "do", "borrow", "all", "either", "have")


def _keyword(value: object) -> str | None:
    keys = type(value).model_fields if isinstance(value, Spec) else value
    return next((k for k in _KEYWORDS if k in keys), None) if isinstance(keys, dict) else None


EffectSpec = Annotated[
    Annotated[GainSpec, Tag("gain")]
    | Annotated[TradeSpec, Tag("pay")]
    | Annotated[BuildSpec, Tag("build")]
    | Annotated[UpgradeSpec, Tag("upgrade")]
    | Annotated[PickSpec, Tag("pick")]
    | Annotated[DoSpec, Tag("do")]
    | Annotated[BorrowSpec, Tag("borrow")]
    | Annotated[AllSpec, Tag("all")]
    | Annotated[EitherSpec, Tag("either")]
    | Annotated[IfSpec, Tag("have")],
    Discriminator(
        _keyword,
        custom_error_type="effect",
        custom_error_message=f"an effect is a table with one of: {', '.join(_KEYWORDS)}",
    ),
]


def tree(spec: EffectSpec) -> Effect:
    """The whole effect of a card, slot or tile."""
    effect = spec.compile()
    effect.number()
    return effect


def payout(spec: EffectSpec) -> Effect:
    """An effect for production or scoring, which must need no decision and give only goods."""
    effect = tree(spec)
    for node in map(effect.find, range(effect.end)):
        plain_gain = isinstance(node, effects.Gain) and not node.cards and not node.steps
        if not plain_gain and not isinstance(node, effects.All | effects.If):
            raise ValueError("production and scoring can only gain resources and points")
    return effect
