"""Items, rocks, finds and Events, as the plain objects that the engine uses.

Every card has its own number.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from core.undermined.model.terms import Aim, ItemKind, Moment, Only, Op, Trait


class Effect(NamedTuple):
    op: Op
    amount: int = 0
    on_you: bool = False  # on the Event's player, whatever it is aimed at


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    name: str
    kind: ItemKind
    price: int
    bonus: int
    dice: int
    uses: int | None  # None is unlimited
    fee: int
    points: int
    traits: dict[Trait, int]
    fixed: bool  # the pick-axe, which never leaves its owner

    @property
    def mines(self) -> bool:
        return self.kind is ItemKind.TOOL or self.kind is ItemKind.EXPLOSIVE


@dataclass(frozen=True, slots=True, eq=False)
class Rock:
    hardness: int
    dollars: int
    reveals: int
    gold: bool


@dataclass(frozen=True, slots=True, eq=False)
class Treasure:
    name: str
    points: int
    value: int


@dataclass(frozen=True, slots=True, eq=False)
class Peril:
    name: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Event:
    name: str
    moment: Moment
    only: tuple[Only, ...]
    aim: Aim
    effects: tuple[Effect, ...]
    traits: dict[Trait, int]  # an ongoing Event has these instead of effects
    until_doubles: bool

    @property
    def helps_a_roll(self) -> bool:
        """Whether playing it keeps a promise of an Event."""
        boosts = (Op.MODIFY, Op.EXTRA_DIE)
        return self.moment is Moment.BEFORE_ROLL and any(
            effect.op in boosts and effect.amount > 0 for effect in self.effects
        )


@dataclass(eq=False)
class Components:
    """A whole content pack."""

    source: str  # the pack as JSON, which every save carries
    kits: list[tuple[int, ...]] = field(default_factory=list)  # by seat, the pick-axe first
    stock: list[int] = field(default_factory=list)  # the Shop deck
    items: dict[int, Item] = field(default_factory=dict)
    rocks: dict[int, Rock] = field(default_factory=dict)
    treasures: dict[int, Treasure] = field(default_factory=dict)
    perils: dict[int, Peril] = field(default_factory=dict)
    events: dict[int, Event] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)  # of every card, by number
    flavours: list[str] = field(default_factory=list)  # the same
