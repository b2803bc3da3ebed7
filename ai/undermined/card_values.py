"""What things are worth, in points. It reads the cards' numbers and effects, never their names."""

from __future__ import annotations

import math
from functools import lru_cache
from statistics import fmean
from typing import Final

from core.cards import NO_CARD, Cards
from core.undermined.model.components import Components, Effect, Event, Item
from core.undermined.model.state import State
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
_POINTS_PER_TURN: Final = 0.85
_LARGEST_FORCE: Final = 100  # more is not reckoned with
_UNTIL_DOUBLES: Final = 4  # turns


def loss(effects: tuple[Effect, ...]) -> float:
    """What a peril costs."""
    return math.fsum(
        [_LOSSES.get(e.op, 0.0) + _LOSSES_EACH.get(e.op, 0.0) * e.amount for e in effects]
    )


class Finds:
    """What the next card of Treasures & Perils may be. It follows from the cards in sight."""

    def __init__(self, components: Components, cards: Cards) -> None:
        perils = losses(components)
        self.left = len(cards)
        self._points = [components.treasures[c].points for c in cards if c not in perils]
        self.treasure = sum(self._points) / max(1, self.left)  # the points to expect
        self.peril = math.fsum([perils[c] for c in cards if c in perils]) / max(1, self.left)

    def chance_of(self, points: int) -> float:
        """Of a treasure with at least so many points."""
        enough = 0
        for each in self._points:
            enough += int(each >= points)
        return enough / max(1, self.left)


@lru_cache(maxsize=8)
def losses(components: Components) -> dict[int, float]:
    return {card: loss(peril.effects) for card, peril in components.perils.items()}


class Stock:
    """What the next card of the Shop deck may be. It follows from the cards in sight."""

    def __init__(self, components: Components, cards: Cards) -> None:
        self.size = max(1, len(cards))
        self.prizes = [components.items[c] for c in cards if components.items[c].points]


class Haul:
    """What is expected from some rocks."""

    def __init__(self, dollars: float, reveals: float) -> None:
        self.dollars = dollars
        self.reveals = reveals


def reward(components: Components, dollars: float, reveals: float) -> float:
    """A haul's worth with a full deck of finds."""
    return dollars * DOLLAR + reveals * _usual_find(components)


@lru_cache(maxsize=8)
def _usual_find(components: Components) -> float:
    full = Finds(components, (*components.treasures, *components.perils))
    return full.treasure - full.peril


@lru_cache(maxsize=1 << 12)
def blast(components: Components, force: int) -> Haul:
    """From the unseen rocks that an explosive mines with this total."""
    rocks = [rock for rock in components.rocks.values() if not rock.gold]
    dollars, reveals = 0.0, 0.0
    for rock in rocks:
        if rock.hardness <= force:
            beyond = blast(components, min(force, _LARGEST_FORCE) - rock.hardness)
            dollars, reveals = (
                dollars + rock.dollars + beyond.dollars,
                reveals + rock.reveals + beyond.reveals,
            )
    return Haul(dollars / len(rocks), reveals / len(rocks))


@lru_cache(maxsize=1 << 12)
def blast_beyond(components: Components, dice: int, needed: int) -> Haul:
    """From the rocks under the top one, if the dice make what is needed for that."""
    dollars, reveals, throws = 0.0, 0.0, 0
    for total, ways in enumerate(odds.ways(dice)):
        if total >= needed:
            haul = blast(components, total - needed)
            dollars, reveals = dollars + ways * haul.dollars, reveals + ways * haul.reveals
            throws += ways
    return Haul(dollars / max(1, throws), reveals / max(1, throws))


@lru_cache(maxsize=1 << 12)
def chance(dice: int, needed: int) -> float:
    return float(odds.at_least(dice, needed))


@lru_cache(maxsize=1 << 10)
def per_use(components: Components, item: Item) -> float:
    """What mining with an item adds to bare dice, on an average rock."""
    rocks = [rock for rock in components.rocks.values() if not rock.gold]

    def haul(dice: int, bonus: int) -> float:
        return fmean(
            [
                reward(components, r.dollars, r.reveals) * chance(dice, r.hardness - bonus)
                for r in rocks
            ]
        )

    if item.kind is ItemKind.EXPLOSIVE:
        mined = blast_beyond(components, DICE + item.dice, -item.bonus)
        gain = reward(components, mined.dollars, mined.reveals)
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
        self.items = items  # each with its uses left
        self.room = room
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
        self.boosts = sorted(boosts, reverse=True)[:turns]
        self.tools = math.fsum(self.boosts)

    def total(self) -> float:
        return self.points + self.tools + self.protection + self.perks + self.crowding


@lru_cache(maxsize=1 << 12)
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


@lru_cache(maxsize=1 << 10)
def timing_value(event: Event) -> float:
    """The extra worth of an Event that can be kept for the right roll or peril."""
    if event.moment is Moment.TURN:
        return 0.0
    return math.fsum([_TIMING_VALUES.get(e.op, 0.0) * max(1, abs(e.amount)) for e in event.effects])


def in_hand(event: Event, turns: int) -> float:
    """A rough rank for choosing which Event to discard."""
    return abs(ongoing(event, turns)) + sum([0.1 + 0.07 * abs(e.amount) for e in event.effects])


def held(state: State, items: Cards, tool: int) -> Held:
    """The items as they will be after a roll with this tool, or as they are with `NO_CARD`."""
    known, uses, left = state.components.items, state.uses, []
    blasting = tool != NO_CARD and known[tool].kind is ItemKind.EXPLOSIVE
    for card in items:
        if card not in uses:
            left.append((card, UNLIMITED))
            continue
        traits = known[card].traits
        worn = card == tool or Trait.BONUS in traits or (blasting and Trait.BLAST in traits)
        if remaining := uses[card] - int(worn and tool != NO_CARD):
            left.append((card, remaining))
    return tuple(left)


def turns_to_go(state: State) -> int:
    """A guess at how many more turns each player will have."""
    lead = max([state.points(seat) for seat in range(len(state.players))])
    return max(1, round((state.target - lead) / _POINTS_PER_TURN))
