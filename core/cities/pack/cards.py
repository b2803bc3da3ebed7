"""Cards, slots and tiles as a content pack writes them."""

from __future__ import annotations

from typing import Annotated, ClassVar

from pydantic import Field

from core.cities.model import terms
from core.cities.model.components import Ability, Metropolis
from core.cities.model.effects import Effect
from core.cities.model.terms import Cause, Colour, Kind, Occasion
from core.cities.pack.effects import (
    EffectSpec,
    NeedsSpec,
    PieceWords,
    Price,
    TradeSpec,
    payout_errors,
    pieces_of,
    tree,
    upgrade_errors,
)
from core.packs.schema import Name, Problems, Spec, Times

Number = Annotated[int, Field(ge=1, le=9999)]


class TriggerSpec(Spec):
    when: Occasion
    piece: PieceWords | None = None
    colour: Colour | None = None
    then: EffectSpec

    def engine_errors(self) -> Problems:
        if (self.piece is not None) != (self.when in (Occasion.BUILD, Occasion.UPGRADE)):
            yield "piece", "'piece' goes with when = 'build' or 'upgrade', and they need it"
        if (self.colour is not None) != (self.when is Occasion.SLOT):
            yield "colour", "'colour' goes with when = 'slot', which needs it"
        if self.piece and self.when is Occasion.UPGRADE:
            yield from upgrade_errors("piece", self.piece)

    def compile(self) -> tuple[Effect, Ability]:
        self.check()
        pieces = pieces_of(self.piece) if self.piece else ()
        return tree(self.then), Ability(self.when, pieces, self.colour)


class DiscountSpec(Spec):
    discount: Price
    piece: PieceWords

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(pieces=pieces_of(self.piece), discount=self.discount.goods())


class HandSpec(Spec):
    hand: Times

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(hand=self.hand)


class CardSpec(Spec):
    """A card and its copies. The key of its effect gives its kind."""

    ADVICE: ClassVar = {
        "cost": "only a [[special]] has a cost",
        "text": "the game words a card from its effect",
    }

    numbers: Annotated[list[Number], Field(min_length=1)] | None = None  # one for each copy
    copies: Times | None = None  # they take the lowest numbers that are free
    name: Name
    colour: Colour
    instant: EffectSpec | None = None
    permanent: TriggerSpec | DiscountSpec | HandSpec | None = None
    action: EffectSpec | None = None
    production: EffectSpec | None = None
    scoring: EffectSpec | None = None

    @property
    def count(self) -> int:
        return len(self.numbers) if self.numbers else self.copies or 1

    def _kinds(self) -> list[Kind]:
        return [kind for kind in Kind if getattr(self, kind) is not None]

    def engine_errors(self) -> Problems:
        if len(self._kinds()) != 1:
            yield "", f"a card needs exactly one of: {', '.join(Kind)}"
        if self.numbers and self.copies:
            yield "copies", "a card has either 'numbers' or 'copies'"
        yield from payout_errors("production", self.production)
        if not isinstance(self.scoring, TradeSpec):
            yield from payout_errors("scoring", self.scoring)
        elif self.scoring.get.model_dump(exclude_defaults=True).keys() != {"points"}:
            yield "scoring.get", "an end-scoring card can only convert into points"

    def compile(self) -> tuple[Kind, Effect, Ability]:
        self.check()
        if self.permanent:
            return Kind.PERMANENT, *self.permanent.compile()
        return self._kinds()[0], tree(getattr(self, self._kinds()[0])), Ability()


class SpecialSpec(CardSpec):
    cost: int = Field(ge=1, le=terms.TOP_SPECIAL_COST)


class AssistantSpec(Spec):
    name: Name
    action: EffectSpec


class SlotSpec(Spec):
    colour: Colour
    action: EffectSpec
    large_side_only: bool = False


class BlueSpec(Spec):
    name: Name
    connect: EffectSpec | None = None
    production: EffectSpec | None = None

    def engine_errors(self) -> Problems:
        if not self.connect and not self.production:
            yield "", "a blue metropolis needs 'connect' or 'production'"
        yield from payout_errors("production", self.production)

    def compile(self, cause: Cause) -> Metropolis:
        self.check()
        connect, production = (tree(e) if e else None for e in (self.connect, self.production))
        return Metropolis(cause, self.name, connect, production, None, solo=True)


class BrownSpec(Spec):
    name: Name
    scoring: EffectSpec
    solo: bool = True

    def engine_errors(self) -> Problems:
        return payout_errors("scoring", self.scoring)

    def compile(self, cause: Cause) -> Metropolis:
        self.check()
        return Metropolis(cause, self.name, None, None, tree(self.scoring), self.solo)


class ContractSpec(Spec):
    name: Name
    have: NeedsSpec
    reward: EffectSpec
