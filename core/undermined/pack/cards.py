"""Items, rocks, finds and Events as a content pack writes them."""

from __future__ import annotations

from typing import Annotated, Final

from pydantic import Field

from core.packs.schema import Amount, Flavour, Name, Problems, Spec, Times
from core.undermined.model.components import Effect, Event, Item, Peril
from core.undermined.model.terms import Aim, ItemKind, Moment, Only, Op, Trait

Signed = Annotated[int, Field(ge=-99, le=99, strict=True)]

_MAX_DICE: Final = 3  # that one card adds
_COUNTED: Final = {
    Op.GAIN, Op.PAY, Op.PAY_YOU, Op.DRAW, Op.DISCARD, Op.WEAR, Op.REPAIR, Op.EXTRA_DIE
}  # fmt: skip
_PERIL_OPS: Final = {Op.PAY, Op.PAY_HALF, Op.DISCARD, Op.LOSE_ITEM, Op.LOSE_TREASURE, Op.WEAR}
_ROLLS: Final = {Moment.BEFORE_ROLL, Moment.AFTER_ROLL}
# Where a word makes sense only at some moments, or with one aim.
_MOMENTS: Final[dict[Op | Aim | Only, set[Moment]]] = {
    Op.BURY: {Moment.TURN, Moment.BEFORE_ROLL},
    Op.MODIFY: {Moment.TURN, *_ROLLS},
    Op.EXTRA_DIE: {Moment.TURN, Moment.BEFORE_ROLL},
    Op.REROLL: {Moment.AFTER_ROLL},
    Op.CANCEL: {Moment.ANSWER},
    Aim.HIT: {Moment.PERIL},
    Aim.UNHIT: {Moment.PERIL},
    Aim.AUTHOR: {Moment.ANSWER},
    Only.RIVAL: {*_ROLLS, Moment.PERIL},
    Only.SUCCEEDING: {Moment.AFTER_ROLL},
    Only.FAILING: {Moment.AFTER_ROLL},
    Only.AIMED_AT_YOU: {Moment.ANSWER},
}
_AIMS: Final = {
    Op.REPAIR: Aim.ITEM,
    Op.PAWN: Aim.ITEM,
    Op.CLEAR: Aim.ONGOING,
    Op.SHIELD: Aim.HIT,
    Op.SPREAD: Aim.UNHIT,
    Op.MODIFY: Aim.MINER,
    Op.EXTRA_DIE: Aim.MINER,
    Op.REROLL: Aim.MINER,
}


def _switches(field: str, traits: dict[Trait, int]) -> Problems:
    for trait in (Trait.SHUNNED, Trait.PROTECTS):
        if traits.get(trait, 1) != 1:
            yield f"{field}.{trait}", "must be 1: a card has it, or leaves it out"


class EffectSpec(Spec):
    do: Op
    amount: Signed = 0
    you: bool = False

    def engine_errors(self) -> Problems:
        counted = self.do in _COUNTED
        if self.do is Op.MODIFY and not self.amount:
            yield "amount", "'modify' needs an amount"
        if self.do is not Op.MODIFY and (self.amount < 0 or counted != bool(self.amount)):
            yield (
                "amount",
                f"'{self.do}' {'needs an amount above 0' if counted else 'takes no amount'}",
            )
        if self.do is Op.EXTRA_DIE and self.amount > _MAX_DICE:
            yield "amount", f"a card adds at most {_MAX_DICE} dice"

    def compile(self) -> Effect:
        self.check()
        return Effect(self.do, self.amount, self.you)


class ItemSpec(Spec):
    name: Name
    copies: Times = 1
    kind: ItemKind
    price: Amount = 0
    bonus: Amount = 0
    dice: int = Field(default=0, ge=0, le=_MAX_DICE)
    uses: Times | None = None
    fee: Amount = 0
    points: Amount = 0
    traits: dict[Trait, Signed] = Field(default_factory=dict)
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        mines = self.kind in (ItemKind.TOOL, ItemKind.EXPLOSIVE)
        if not mines and (self.bonus or self.dice or self.fee):
            advice = ": write traits = { bonus = … }" if self.kind is ItemKind.EQUIPMENT else ""
            yield "kind", f"only a tool or an explosive has a bonus, dice or a fee{advice}"
        elif bool(self.traits) != (self.kind is ItemKind.EQUIPMENT):
            yield "traits", "equipment has traits, and nothing else does"
        if bool(self.points) != (self.kind is ItemKind.TREASURE):
            yield "points", "a treasure item has points, and nothing else does"
        lasting = Trait.SLOTS in self.traits or Trait.SHUNNED in self.traits
        spent = (self.kind, self.uses) == (ItemKind.EXPLOSIVE, 1)
        if (
            self.uses
            and not spent
            and (self.kind in (ItemKind.EXPLOSIVE, ItemKind.TREASURE) or lasting)
        ):
            yield "uses", "this item can't have a number of uses"

    def entry_lint(self) -> Problems:
        return _switches("traits", self.traits)

    def compile(self, fixed: bool = False) -> Item:
        self.check()
        uses = 1 if self.kind is ItemKind.EXPLOSIVE else self.uses
        return Item(
            self.name, self.kind, self.price, self.bonus, self.dice, uses, self.fee, self.points,
            self.traits, fixed,
        )  # fmt: skip


class RockSpec(Spec):
    copies: Times = 1
    hardness: Times
    dollars: Amount = 0
    reveals: int = Field(default=0, ge=0, le=5)
    flavour: Flavour = ""


class TreasureSpec(Spec):
    name: Name
    copies: Times = 1
    points: Amount
    value: Times
    flavour: Flavour = ""


class PerilSpec(Spec):
    name: Name
    copies: Times = 1
    effects: list[EffectSpec] = Field(min_length=1, max_length=4)
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        if any(effect.do not in _PERIL_OPS or effect.you for effect in self.effects):
            yield "effects", f"a peril can only do: {', '.join(sorted(_PERIL_OPS))}"

    def compile(self) -> Peril:
        self.check()
        return Peril(self.name, tuple(effect.compile() for effect in self.effects))


class EventSpec(Spec):
    name: Name
    copies: Times = 1
    moment: Moment = Moment.TURN
    only: list[Only] = Field(default_factory=list)
    aim: Aim = Aim.YOU
    effects: list[EffectSpec] = Field(default_factory=list, max_length=4)
    ongoing: dict[Trait, Signed] = Field(default_factory=dict)
    until_doubles: bool = False
    flavour: Flavour = ""

    def engine_errors(self) -> Problems:
        if bool(self.effects) == bool(self.ongoing):
            yield "effects", "an Event has either effects or 'ongoing'"
        if self.ongoing and self.aim in (Aim.OTHERS, Aim.ITEM, Aim.ONGOING):
            yield "aim", "an ongoing Event must be aimed at one player"
        if Trait.PROTECTS in self.ongoing:
            yield "ongoing", "only equipment protects"
        if self.until_doubles and not self.ongoing:
            yield "until_doubles", "only an ongoing Event ends on doubles"
        words: list[Op | Aim | Only] = [self.aim, *self.only, *[e.do for e in self.effects]]
        for word in words:
            if self.moment not in _MOMENTS.get(word, {self.moment}):
                moments = " or ".join(f"'{moment}'" for moment in sorted(_MOMENTS[word]))
                yield (
                    "moment",
                    f"'{word}' makes no sense at the moment '{self.moment}': try {moments}",
                )
        for effect in self.effects:
            if effect.do in _AIMS and (effect.you or _AIMS[effect.do] is not self.aim):
                yield "aim", f"'{effect.do}' needs aim = '{_AIMS[effect.do]}'"

    def entry_lint(self) -> Problems:
        if {Only.SUCCEEDING, Only.FAILING} <= set(self.only):
            yield "only", "all of these must hold, and no roll is both succeeding and failing"
        if any(e.do is Op.PAY_YOU and (e.you or self.aim is Aim.YOU) for e in self.effects):
            yield "aim", "with 'pay-you' you would pay yourself: aim it at someone else"
        yield from _switches("ongoing", self.ongoing)

    def compile(self) -> Event:
        self.check()
        effects = tuple(effect.compile() for effect in self.effects)
        only = tuple(self.only)
        return Event(
            self.name, self.moment, only, self.aim, effects, self.ongoing, self.until_doubles
        )
