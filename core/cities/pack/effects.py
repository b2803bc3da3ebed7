"""Effects as a content pack writes them, and how each becomes a plain effect."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Discriminator, Field, Tag, model_validator

from core.cities.model import effects, terms
from core.cities.model.effects import Effect, Needs
from core.cities.model.terms import Colour, Count, Good, Goods, Occasion, Piece
from core.packs.schema import Amount, Problems, Spec, Times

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

    def triggers(self) -> list[Trigger]:
        return [(Occasion.ADVANCE, None)] if self.steps else []


class _EffectSpec(Spec):
    IS_EFFECT: ClassVar = True

    def inside(self) -> list[EffectSpec]:
        return []

    @abstractmethod
    def compile(self) -> Effect: ...

    def triggers(self) -> list[Trigger]:
        """What it can set off by itself, for the check that a pack has no loop."""
        return []

    def nodes(self) -> Iterator[_EffectSpec]:
        yield self
        for part in self.inside():
            yield from part.nodes()


class GainSpec(_EffectSpec):
    gain: Reward
    per: Count | None = None
    every: Times = 1
    most: Times | None = None

    def engine_errors(self) -> Problems:
        if self.per is None and (self.every > 1 or self.most):
            yield "per", "'every' and 'most' go with 'per'"

    def compile(self) -> Effect:
        once = self.gain.compile()
        return effects.Gain(once.goods, once.cards, once.steps, self.per, self.every, self.most)

    def triggers(self) -> list[Trigger]:
        return self.gain.triggers()


class TradeSpec(_EffectSpec):
    pay: Price
    get: Reward
    times: Times = 1

    def compile(self) -> Effect:
        return effects.Trade(self.pay.goods(), self.get.compile(), self.times)

    def triggers(self) -> list[Trigger]:
        return self.get.triggers()


class BuildSpec(_EffectSpec):
    build: PieceWords
    times: Times = 1
    free: bool = False
    discount: Price | None = None
    upgraded: bool = False
    expansion: bool = False

    def engine_errors(self) -> Problems:
        yield from upgrade_errors("upgraded", self.build) if self.upgraded else ()
        if self.expansion and not set(pieces_of(self.build)) <= set(terms.BUILDINGS):
            yield "expansion", "only a building can go on an expansion site"

    def entry_lint(self) -> Problems:
        if self.free and self.discount:
            yield "discount", "a piece is either free or has a discount"

    def compile(self) -> Effect:
        pieces = pieces_of(self.build)
        discount = self.discount.goods() if self.discount else terms.NOTHING
        return effects.Build(pieces, self.times, self.free, discount, self.upgraded, self.expansion)

    def triggers(self) -> list[Trigger]:
        occasions = [Occasion.BUILD, Occasion.UPGRADE] if self.upgraded else [Occasion.BUILD]
        return [(occasion, piece) for occasion in occasions for piece in pieces_of(self.build)]


class UpgradeSpec(_EffectSpec):
    upgrade: PieceWords
    times: Times = 1
    free: bool = False
    price: Price | None = None

    def engine_errors(self) -> Problems:
        yield from upgrade_errors("upgrade", self.upgrade)
        if self.free and self.price:
            yield "price", "an upgrade is either free or has a price"

    def compile(self) -> Effect:
        price = self.price.goods() if self.price else terms.UPGRADE_PRICE
        pieces = pieces_of(self.upgrade)
        return effects.Upgrade(pieces, self.times, terms.NOTHING if self.free else price)

    def triggers(self) -> list[Trigger]:
        return [(Occasion.UPGRADE, piece) for piece in pieces_of(self.upgrade)]


class PickSpec(_EffectSpec):
    pick: Times
    among: list[Literal["credits", "kelp", "steelplast", "science", "biomatter"]]

    def engine_errors(self) -> Problems:
        if self.pick >= len(set(self.among)):
            yield "among", "'among' must list more resources than are picked"

    def compile(self) -> Effect:
        among = sorted({Good[name.upper()] for name in self.among})
        sides = tuple(
            effects.Gain(tuple(int(good in picked) for good in Good))
            for picked in combinations(among, self.pick)
        )
        return effects.Pick(sides, self.pick, tuple(int(good in among) for good in Good))


class DoSpec(_EffectSpec):
    do: Literal["use-action", "ready-action", "take-special"]

    def compile(self) -> Effect:
        return {
            "use-action": effects.UseAction,
            "ready-action": effects.ReadyAction,
            "take-special": effects.TakeSpecial,
        }[self.do]()


class BorrowSpec(_EffectSpec):
    borrow: Literal["any", "green", "red", "yellow"]
    taken: bool | None = None

    def compile(self) -> Effect:
        return effects.Borrow(None if self.borrow == "any" else Colour(self.borrow), self.taken)


class AllSpec(_EffectSpec):
    all: list[EffectSpec] = Field(min_length=2, max_length=8)

    def inside(self) -> list[EffectSpec]:
        return self.all

    def compile(self) -> Effect:
        return effects.All(tuple(part.compile() for part in self.all))


class EitherSpec(_EffectSpec):
    either: list[EffectSpec] = Field(min_length=2, max_length=8)

    def inside(self) -> list[EffectSpec]:
        return self.either

    def compile(self) -> Effect:
        return effects.Either(tuple(side.compile() for side in self.either))


class IfSpec(_EffectSpec):
    have: NeedsSpec
    then: EffectSpec

    def inside(self) -> list[EffectSpec]:
        return [self.then]

    def compile(self) -> Effect:
        return effects.If(needs_of(self.have), self.then.compile())


# In a pack, each kind is known by its tag, which is also the first of its fields.
_AnyEffectSpec = (
    Annotated[GainSpec, Tag("gain")]
    | Annotated[TradeSpec, Tag("pay")]
    | Annotated[BuildSpec, Tag("build")]
    | Annotated[UpgradeSpec, Tag("upgrade")]
    | Annotated[PickSpec, Tag("pick")]
    | Annotated[DoSpec, Tag("do")]
    | Annotated[BorrowSpec, Tag("borrow")]
    | Annotated[AllSpec, Tag("all")]
    | Annotated[EitherSpec, Tag("either")]
    | Annotated[IfSpec, Tag("have")]
)
_KEYWORDS = tuple(tag.tag for _, tag in map(get_args, get_args(_AnyEffectSpec)))


def _keyword(value: object) -> str | None:
    keys = type(value).model_fields if isinstance(value, Spec) else value
    return next((k for k in _KEYWORDS if k in keys), None) if isinstance(keys, dict) else None


EffectSpec = Annotated[
    _AnyEffectSpec,
    Discriminator(
        _keyword,
        custom_error_type="effect",
        custom_error_message=f"an effect is a table with one of: {', '.join(_KEYWORDS)}",
    ),
]


def tree(spec: EffectSpec) -> Effect:
    """The whole effect of a card, slot or tile."""
    for node in spec.nodes():
        node.check()
    effect = spec.compile()
    effect.number()
    return effect


def payout_errors(field: str, spec: EffectSpec | None) -> Problems:
    """An effect for production or scoring must need no decision, and give only goods."""
    for node in spec.nodes() if spec else ():
        plain_gain = isinstance(node, GainSpec) and not node.gain.cards and not node.gain.steps
        if not plain_gain and not isinstance(node, AllSpec | IfSpec):
            yield field, "production and scoring can only gain resources and points"
            return
