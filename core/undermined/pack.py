"""A content pack: its schema, its checks, and the built-in one in `content/`."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Annotated, Any, Final, TypeVar

from pydantic import Field

from core.packs import Amount, Name, Spec, Times, built_in_data, entry
from core.undermined.components import Components, Effect, Event, Item, Peril, Rock, Treasure
from core.undermined.terms import MOST_PLAYERS, Aim, ItemKind, Moment, Only, Op, Trait

T = TypeVar("T")
Signed = Annotated[int, Field(ge=-99, le=99, strict=True)]

MOST_CARDS: Final = 4000  # a move has twelve bits for one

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


class EffectSpec(Spec):
    do: Op
    amount: Signed = 0
    you: bool = False

    def compile(self) -> Effect:
        if self.do is Op.MODIFY and not self.amount:
            raise ValueError("'modify' needs an amount")
        if self.do is not Op.MODIFY and (
            self.amount < 0 or (self.do in _COUNTED) != bool(self.amount)
        ):
            needs = "needs an amount above 0" if self.do in _COUNTED else "takes no amount"
            raise ValueError(f"'{self.do}' {needs}")
        return Effect(self.do, self.amount, self.you)


class ItemSpec(Spec):
    name: Name
    copies: Times = 1
    kind: ItemKind
    price: Amount = 0
    bonus: Amount = 0
    dice: int = Field(default=0, ge=0, le=3)
    uses: Times | None = None
    fee: Amount = 0
    points: Amount = 0
    traits: dict[Trait, Signed] = Field(default_factory=dict)

    def compile(self, fixed: bool = False) -> Item:
        mines = self.kind in (ItemKind.TOOL, ItemKind.EXPLOSIVE)
        if not mines and (self.bonus or self.dice or self.fee):
            raise ValueError("only a tool or an explosive has a bonus, dice or a fee")
        if bool(self.traits) != (self.kind is ItemKind.EQUIPMENT):
            raise ValueError("equipment has traits, and nothing else does")
        if bool(self.points) != (self.kind is ItemKind.TREASURE):
            raise ValueError("a treasure item has points, and nothing else does")
        lasting = Trait.SLOTS in self.traits or Trait.SHUNNED in self.traits
        if self.uses and (self.kind in (ItemKind.EXPLOSIVE, ItemKind.TREASURE) or lasting):
            raise ValueError("this item can't have a number of uses")
        if fixed and (self.kind is not ItemKind.TOOL or self.uses or self.fee):
            raise ValueError("the first starting item must be a tool with no uses and no fee")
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


class TreasureSpec(Spec):
    name: Name
    copies: Times = 1
    points: Amount
    value: Times


class PerilSpec(Spec):
    name: Name
    copies: Times = 1
    effects: list[EffectSpec] = Field(min_length=1, max_length=4)

    def compile(self) -> Peril:
        if any(effect.do not in _PERIL_OPS or effect.you for effect in self.effects):
            raise ValueError(f"a peril can only do: {', '.join(sorted(_PERIL_OPS))}")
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

    def compile(self) -> Event:
        if bool(self.effects) == bool(self.ongoing):
            raise ValueError("an Event has either effects or 'ongoing'")
        if self.ongoing and self.aim in (Aim.OTHERS, Aim.ITEM, Aim.ONGOING):
            raise ValueError("an ongoing Event must be aimed at one player")
        if Trait.PROTECTS in self.ongoing or (self.until_doubles and not self.ongoing):
            raise ValueError("only equipment protects, and only an ongoing Event ends on doubles")
        words: list[Op | Aim | Only] = [self.aim, *self.only, *[e.do for e in self.effects]]
        for word in words:
            if self.moment not in _MOMENTS.get(word, {self.moment}):
                raise ValueError(f"'{word}' makes no sense at the moment '{self.moment}'")
        for effect in self.effects:
            if effect.do in _AIMS and (effect.you or _AIMS[effect.do] is not self.aim):
                raise ValueError(f"'{effect.do}' needs aim = '{_AIMS[effect.do]}'")
        effects = tuple(effect.compile() for effect in self.effects)
        only = tuple(self.only)
        return Event(
            self.name, self.moment, only, self.aim, effects, self.ongoing, self.until_doubles
        )


class Pack(Spec):
    starting: list[ItemSpec] = Field(min_length=1, max_length=4)
    item: list[ItemSpec]
    white: list[RockSpec] = Field(min_length=1)
    gold: list[RockSpec]
    treasure: list[TreasureSpec] = Field(min_length=1)
    peril: list[PerilSpec]
    event: list[EventSpec]

    def compile(self) -> Components:
        box = Components(self.model_dump_json(exclude_defaults=True))

        def add(deck: dict[int, T], card: T, name: str, copies: int = 1) -> list[int]:
            numbers = list(range(len(box.names), len(box.names) + copies))
            deck.update(dict.fromkeys(numbers, card))
            box.names += [name] * copies
            if len(box.names) > MOST_CARDS:
                raise ValueError(f"a pack holds at most {MOST_CARDS} cards")
            return numbers

        kits = []
        for place, item in enumerate(self.starting):
            with entry(item.name):
                kits.append(add(box.items, item.compile(place == 0), item.name, MOST_PLAYERS))
        box.kits = list(zip(*kits, strict=True))
        for item in self.item:
            with entry(item.name):
                box.stock += add(box.items, item.compile(), item.name, item.copies)
        for gold, rocks in ((False, self.white), (True, self.gold)):
            for rock in rocks:
                card = Rock(rock.hardness, rock.dollars, rock.reveals, gold)
                add(box.rocks, card, f"rock {rock.hardness}", rock.copies)
        if not any(rock.reveals for rock in self.white):
            raise ValueError("no white rock reveals a card, so a game might never end")
        for find in self.treasure:
            add(box.treasures, Treasure(find.name, find.points, find.value), find.name, find.copies)
        for peril in self.peril:
            with entry(peril.name):
                add(box.perils, peril.compile(), peril.name, peril.copies)
        for event in self.event:
            with entry(event.name):
                add(box.events, event.compile(), event.name, event.copies)
        return box


def read_pack(data: dict[str, Any]) -> Components:
    """The components that a pack describes; a `ValueError` names what is wrong with it."""
    with entry():
        return Pack.model_validate(data).compile()


@lru_cache(maxsize=8)
def from_source(source: str) -> Components:
    """The components of a save. Memoised, since bots load a game for every decision."""
    return Pack.model_validate_json(source).compile()


@cache
def built_in() -> Components:
    return read_pack(built_in_data("undermined"))
