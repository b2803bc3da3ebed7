"""Cards, slots and tiles as a content pack writes them."""

from __future__ import annotations

from typing import Annotated, ClassVar

from pydantic import Field

from core.cities.model import terms
from core.cities.model.components import Ability, Card, Contract, Metropolis, Slot
from core.cities.model.effects import Effect
from core.cities.model.terms import Cause, Colour, Kind
from core.cities.pack.amounts import NeedsSpec, needs_errors, needs_of
from core.cities.pack.effects import EffectSpec, TradeSpec, tree
from core.cities.pack.permanents import DiscountSpec, HandSpec, TriggerSpec
from core.cities.pack.placement import production_errors, scoring_errors, turn_errors
from core.packs.schema import Flavour, Name, Problems, Spec, Times

Number = Annotated[int, Field(ge=1, le=9999)]


class CardSpec(Spec):
    """A card and its copies. The key of its effect gives its kind."""

    ADVICE: ClassVar = {
        "cost": "only a [[special]] has a cost",
        "text": "the game words a card from its effect, and 'flavour' adds a line of your own",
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
    flavour: Flavour = ""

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
        yield from turn_errors("instant", self.instant)
        yield from turn_errors("action", self.action)
        yield from production_errors("production", self.production)
        if not isinstance(self.scoring, TradeSpec):
            yield from scoring_errors("scoring", self.scoring)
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
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        return turn_errors("action", self.action)

    def compile(self, cause: Cause, number: int) -> Card:
        self.check()
        action = tree(self.action)
        return Card(
            cause, number, self.name, None, Kind.ACTION, action, Ability(), flavour=self.flavour
        )


class SlotSpec(Spec):
    colour: Colour
    action: EffectSpec
    large_side_only: bool = False
    small_side_only: bool = False

    def engine_errors(self) -> Problems:
        if self.large_side_only and self.small_side_only:
            yield "small_side_only", "with large_side_only too, the slot would be on neither side"
        yield from turn_errors("action", self.action)

    def compile(self, cause: Cause, name: str) -> Slot:
        self.check()
        sides = (self.large_side_only, self.small_side_only)
        return Slot(cause, name, self.colour, tree(self.action), *sides)


class BlueSpec(Spec):
    name: Name
    connect: EffectSpec | None = None
    production: EffectSpec | None = None
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        if not self.connect and not self.production:
            yield "", "a blue metropolis needs 'connect' or 'production'"
        yield from turn_errors("connect", self.connect)
        yield from production_errors("production", self.production)

    def compile(self, cause: Cause) -> Metropolis:
        self.check()
        connect, production = (tree(e) if e else None for e in (self.connect, self.production))
        return Metropolis(
            cause, self.name, connect, production, None, solo=True, flavour=self.flavour
        )


class BrownSpec(Spec):
    name: Name
    scoring: EffectSpec
    solo: bool = True
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        return scoring_errors("scoring", self.scoring)

    def compile(self, cause: Cause) -> Metropolis:
        self.check()
        return Metropolis(cause, self.name, None, None, tree(self.scoring), self.solo, self.flavour)


class ContractSpec(Spec):
    name: Name
    have: NeedsSpec
    reward: EffectSpec
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        yield from needs_errors("have", self.have)
        yield from turn_errors("reward", self.reward)

    def compile(self, cause: Cause) -> Contract:
        self.check()
        return Contract(cause, self.name, needs_of(self.have), tree(self.reward), self.flavour)
