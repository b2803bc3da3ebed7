"""Effects as a content pack writes them, and how each becomes a plain effect."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Discriminator, Field, Tag

from core.cities.model import effects, terms
from core.cities.model.effects import Effect
from core.cities.model.terms import Colour, Count, Good, Occasion, Piece
from core.cities.pack.amounts import (
    GoodWord,
    NeedsSpec,
    PieceWords,
    Price,
    ResourceWord,
    Reward,
    Trigger,
    count_errors,
    needs_errors,
    needs_of,
    pieces_of,
    upgrade_errors,
)
from core.packs.schema import Problems, Spec, Times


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
        yield from count_errors("per", self.per)

    def compile(self) -> Effect:
        once = self.gain.compile()
        return effects.Gain(once.goods, once.cards, once.steps, self.per, self.every, self.most)

    def triggers(self) -> list[Trigger]:
        return self.gain.triggers()


class ThresholdsSpec(_EffectSpec):
    count: Count
    reach: list[Times] = Field(min_length=1, max_length=8)
    gives: list[Times]
    of: GoodWord = "points"

    def engine_errors(self) -> Problems:
        yield from count_errors("count", self.count)
        if len(self.gives) != len(self.reach):
            yield "gives", "'gives' needs one amount for each number in 'reach'"
        for field, numbers in (("reach", self.reach), ("gives", self.gives)):
            if numbers != sorted(set(numbers)):
                yield field, f"the numbers in '{field}' must rise"

    def compile(self) -> Effect:
        thresholds = tuple(zip(self.reach, self.gives, strict=True))
        return effects.Gain(terms.goods(**{self.of: 1}), per=self.count, thresholds=thresholds)


class TradeSpec(_EffectSpec):
    pay: Price
    get: Reward | EffectSpec
    times: Times = 1

    def inside(self) -> list[EffectSpec]:
        return [] if isinstance(self.get, Reward) else [self.get]

    def compile(self) -> Effect:
        if isinstance(self.get, Reward):
            return effects.Trade(self.pay.goods(), self.get.compile(), self.times)
        return effects.Priced(self.pay.goods(), self.get.compile(), self.times)

    def triggers(self) -> list[Trigger]:
        return self.get.triggers() if isinstance(self.get, Reward) else []


class ReplaceSpec(_EffectSpec):
    replace: Literal["tunnel", "farm", "plant", "lab", "symbiotic-city"]
    by: Reward
    times: Times | None = None
    must: bool = False

    def compile(self) -> Effect:
        (piece,) = pieces_of(self.replace)
        most = self.times or effects.EVERY_PIECE
        return effects.Replace(terms.YIELDS[piece], self.by.compile(), most, piece, self.must)


class BuildSpec(_EffectSpec):
    build: PieceWords
    times: Times = 1
    free: bool = False
    discount: Price | None = None
    upgraded: bool = False
    expansion: bool = False
    price: Price | None = None

    def engine_errors(self) -> Problems:
        yield from upgrade_errors("upgraded", self.build) if self.upgraded else ()
        if self.expansion and not set(pieces_of(self.build)) <= set(terms.BUILDINGS):
            yield "expansion", "only a building can go on an expansion site"
        if self.price and (self.free or self.discount):
            yield "price", "a piece with a price is neither free nor has a discount"

    def entry_lint(self) -> Problems:
        if self.free and self.discount:
            yield "discount", "a piece is either free or has a discount"

    def compile(self) -> Effect:
        pieces = pieces_of(self.build)
        discount = self.discount.goods() if self.discount else terms.NOTHING
        price = self.price.goods() if self.price else None
        return effects.Build(
            pieces, self.times, self.free, discount, self.upgraded, self.expansion, price
        )

    def triggers(self) -> list[Trigger]:
        occasions = [Occasion.BUILD, Occasion.UPGRADE] if self.upgraded else [Occasion.BUILD]
        return [(occasion, piece) for occasion in occasions for piece in pieces_of(self.build)]


class UpgradeSpec(_EffectSpec):
    upgrade: PieceWords
    times: Times = 1
    free: bool = False
    price: Price | None = None

    def engine_errors(self) -> Problems:
        if pieces_of(self.upgrade) != (Piece.CITY,):
            for field, problem in upgrade_errors("upgrade", self.upgrade):
                yield field, f"{problem}, but 'ordinary-city' by itself makes one symbiotic"
        if self.free and self.price:
            yield "price", "an upgrade is either free or has a price"

    def compile(self) -> Effect:
        price = self.price.goods() if self.price else terms.UPGRADE_PRICE
        pieces, price = pieces_of(self.upgrade), terms.NOTHING if self.free else price
        if pieces == (Piece.CITY,):
            return effects.MakeSymbiotic(self.times, price)
        return effects.Upgrade(pieces, self.times, price)

    def triggers(self) -> list[Trigger]:
        return [(Occasion.UPGRADE, piece) for piece in pieces_of(self.upgrade)]


class PickSpec(_EffectSpec):
    pick: Times
    among: list[ResourceWord]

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
    do: Literal["use-action", "ready-action", "take-special", "take-metropolis"]
    times: Times = 1

    def compile(self) -> Effect:
        return {
            "use-action": effects.UseAction,
            "ready-action": effects.ReadyAction,
            "take-special": effects.TakeSpecial,
            "take-metropolis": effects.TakeMetropolis,
        }[self.do](self.times)


class BorrowSpec(_EffectSpec):
    borrow: Literal["any", "green", "red", "yellow"]
    taken: bool | None = None
    open: bool = False

    def compile(self) -> Effect:
        colour = None if self.borrow == "any" else Colour(self.borrow)
        return effects.Borrow(colour, self.taken, self.open)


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

    def engine_errors(self) -> Problems:
        return needs_errors("have", self.have)

    def compile(self) -> Effect:
        return effects.If(needs_of(self.have), self.then.compile())


# In a pack, each kind is known by its tag, which is also the first of its fields.
_AnyEffectSpec = (
    Annotated[GainSpec, Tag("gain")]
    | Annotated[TradeSpec, Tag("pay")]
    | Annotated[ThresholdsSpec, Tag("count")]
    | Annotated[ReplaceSpec, Tag("replace")]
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
