"""What things are worth, in points. It reads the cards' numbers and effects, never their names."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from statistics import fmean
from typing import Final, NamedTuple

from core.undermined.model.components import Components, Effect, Event, Item, Rock
from core.undermined.model.terms import DICE, ITEM_LIMIT, ItemKind, Moment, Op, Trait
from core.undermined.rules import odds

DOLLAR: Final = 0.125
PROTECTION: Final = 0.3  # each use
_PER_BONUS: Final = 0.05  # +1 on a roll
_IN_USE: Final = 0.8  # hired help can stand in for a tool, so a tool counts for less
_LOSSES: Final = {Op.PAY_HALF: 0.5, Op.LOSE_ITEM: 0.5, Op.LOSE_TREASURE: 1.3}
_LOSSES_EACH: Final = {Op.PAY: DOLLAR * 1.2, Op.DISCARD: 0.1, Op.WEAR: 0.15}
_PER_TURN: Final = {
    Trait.BONUS: _PER_BONUS,
    Trait.BLAST: _PER_BONUS / 3,
    Trait.INCOME: DOLLAR,
    Trait.FINDER: DOLLAR * 0.8,
    Trait.DISCOUNT: DOLLAR * 0.4,
    Trait.SLOTS: 0.015,
    Trait.UPKEEP: -DOLLAR,
    Trait.SHUNNED: -0.1,
}
_TIMING_VALUES: Final = {Op.MODIFY: 0.03, Op.EXTRA_DIE: 0.1, Op.REROLL: 0.1, Op.SHIELD: 0.15}
_CROWDING: Final = 0.25  # the cost of having no room for another item
_UNTIL_DOUBLES: Final = 4  # turns


def loss(effects: tuple[Effect, ...]) -> float:
    """What a peril costs."""
    return math.fsum(
        [_LOSSES.get(e.op, 0.0) + _LOSSES_EACH.get(e.op, 0.0) * e.amount for e in effects]
    )


class Finds(NamedTuple):
    """What the next card of Treasures & Perils may be. It follows from the cards in sight."""

    treasure: float  # the points to expect
    peril: float  # the loss to expect
    points: tuple[int, ...]  # of each card left


@lru_cache(maxsize=256)
def finds(components: Components, cards: frozenset[int]) -> Finds:
    points = tuple(
        [components.treasures[card].points if card in components.treasures else 0 for card in cards]
    )
    perils = math.fsum(
        [
            loss(components.perils[card].effects)
            for card in sorted(cards)
            if card in components.perils
        ]
    )
    return Finds(sum(points) / (len(cards) or 1), perils / (len(cards) or 1), points)


def reward(components: Components, rock: Rock) -> float:
    """A rock's worth with a full deck of finds."""
    full = finds(components, frozenset([*components.treasures, *components.perils]))
    return rock.dollars * DOLLAR + rock.reveals * (full.treasure - full.peril)


@cache
def blast(components: Components, force: int) -> float:
    """The expected worth of the unseen rocks that an explosive mines with this total."""
    return fmean(
        reward(components, rock) + blast(components, force - rock.hardness)
        if rock.hardness <= force
        else 0.0
        for rock in components.rocks.values()
        if not rock.gold
    )


@cache
def per_use(components: Components, item: Item) -> float:
    """What mining with an item adds to bare dice, on an average rock."""
    rocks = [rock for rock in components.rocks.values() if not rock.gold]

    def haul(dice: int, bonus: int) -> float:
        return fmean(
            reward(components, r) * float(odds.at_least(dice, r.hardness - bonus)) for r in rocks
        )

    if item.kind is ItemKind.EXPLOSIVE:
        ways = odds.ways(DICE + item.dice)
        hauls = [n * blast(components, total + item.bonus) for total, n in enumerate(ways)]
        gain = math.fsum(hauls) / sum(ways)
    else:
        gain = haul(DICE + item.dice, item.bonus)
    return max(0.0, gain - haul(DICE, 0) - item.fee * DOLLAR) * _IN_USE


Held = tuple[tuple[int, int], ...]  # items, each with its uses left or UNLIMITED
UNLIMITED: Final = 99


class Gear:
    """What a set of items is worth, part by part."""

    def __init__(
        self, components: Components, items: list[tuple[Item, int]], room: int, turns: int
    ) -> None:
        self.points = sum(item.points for item, _ in items)
        self.crowding = 0.0 if room else -_CROWDING * min(1.0, turns / 4)
        self.protection = 0.0
        self.perks = 0.0
        boosts: list[float] = []
        for item, uses in items:
            boosts += [per_use(components, item)] * min(uses, turns) if item.mines else []
            for trait, amount in item.traits.items():
                if trait is Trait.PROTECTS:
                    self.protection += PROTECTION * min(float(uses), turns / 2)
                else:  # one with few uses is spent only where it counts
                    self.perks += _PER_TURN[trait] * amount * min(uses * 2, turns)
        # One item is picked each turn, so only the best so many uses count.
        self.tools = math.fsum(sorted(boosts, reverse=True)[:turns])

    def total(self) -> float:
        return self.points + self.tools + self.protection + self.perks + self.crowding


@lru_cache(maxsize=1 << 14)
def gear(components: Components, held: Held, turns: int) -> Gear:
    """The worth of these items, after discarding down to the limit."""
    items = [(components.items[card], uses) for card, uses in held]
    room = ITEM_LIMIT + sum([item.traits.get(Trait.SLOTS, 0) for item, _ in items]) - len(held)
    spare = [i for i, (item, _) in enumerate(items) if not item.fixed]
    if room < 0 and spare:
        return max(
            [gear(components, held[:i] + held[i + 1 :], turns) for i in spare], key=Gear.total
        )
    return Gear(components, items, room, turns)


def ongoing(event: Event, turns: int) -> float:
    lasts = min(turns, _UNTIL_DOUBLES) if event.until_doubles else turns
    return math.fsum([_PER_TURN[trait] * amount for trait, amount in event.traits.items()]) * lasts


@cache
def timing_value(event: Event) -> float:
    """The extra worth of an Event that can be kept for the right roll or peril."""
    if event.moment is Moment.TURN:
        return 0.0
    return math.fsum([_TIMING_VALUES.get(e.op, 0.0) * max(1, abs(e.amount)) for e in event.effects])


@lru_cache(maxsize=8)
def mean_timing_value(components: Components) -> float:
    return math.fsum([timing_value(event) for event in components.events.values()]) / max(
        1, len(components.events)
    )


def in_hand(event: Event, turns: int) -> float:
    """A rough rank for choosing which Event to discard."""
    return abs(ongoing(event, turns)) + sum([0.1 + 0.07 * abs(e.amount) for e in event.effects])
