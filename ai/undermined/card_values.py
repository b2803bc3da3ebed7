"""What things are worth, in points. It reads the cards' numbers and effects, never their names."""

from __future__ import annotations

import math
from functools import lru_cache
from statistics import fmean
from typing import Final

from core.cards import NO_CARD, Cards
from core.undermined.model.components import Components, Event, Item
from core.undermined.model.state import State
from core.undermined.model.terms import DICE, ITEM_LIMIT, ItemKind, Op, Trait
from core.undermined.rules import odds

DOLLAR: Final = 0.125
PROTECTION: Final = 0.3  # each use
_IN_USE: Final = 0.8  # hired help can stand in for a tool, so a tool counts for less
_LOSSES: Final = {Op.PAY_HALF: 0.5, Op.LOSE_ITEM: 0.5, Op.LOSE_TREASURE: 1.3}
_LOSSES_EACH: Final = {Op.PAY: DOLLAR * 1.2, Op.DISCARD: 0.1, Op.WEAR: 0.15}
_PER_TURN: Final = {
    Trait.BONUS: 0.05,
    Trait.BLAST: 0.017,
    Trait.INCOME: DOLLAR,
    Trait.FINDER: DOLLAR * 0.8,
    Trait.DISCOUNT: DOLLAR * 0.4,
    Trait.SLOTS: 0.015,
    Trait.UPKEEP: -DOLLAR,
    Trait.SHUNNED: -0.1,
}
_CROWDING: Final = 0.25  # the cost of having no room for another item
POINTS_PER_TURN: Final = 0.85
_LARGEST_FORCE: Final = 100  # more is not reckoned with
_UNTIL_DOUBLES: Final = 4  # turns
UNLIMITED: Final = 99  # uses

Haul = tuple[float, float]  # the dollars and the finds that are expected from some rocks
Held = tuple[tuple[int, int], ...]  # items, each with its uses left or UNLIMITED


@lru_cache(maxsize=8)
def losses(components: Components) -> dict[int, float]:
    """What each peril costs."""
    return {
        card: math.fsum(
            [_LOSSES.get(e.op, _LOSSES_EACH.get(e.op, 0.0) * e.amount) for e in peril.effects]
        )
        for card, peril in components.perils.items()
    }


class Finds:
    """What the next card of Treasures & Perils may be. It follows from the cards in sight."""

    def __init__(self, components: Components, cards: Cards) -> None:
        perils, self.left = losses(components), max(1, len(cards))
        self._points = [components.treasures[c].points for c in cards if c not in perils]
        self.treasure = sum(self._points) / self.left  # the points to expect
        self.peril = math.fsum([perils[c] for c in cards if c in perils]) / self.left

    def chance_of(self, points: int) -> float:
        """Of a treasure with at least so many points."""
        return sum(each >= points for each in self._points) / self.left

    def reward(self, haul: Haul) -> float:
        return haul[0] * DOLLAR + haul[1] * (self.treasure - self.peril)


@lru_cache(maxsize=1 << 12)
def blast(components: Components, dice: int, needed: int) -> Haul:
    """From the unseen rocks that an explosive mines with what the dice make beyond the need."""
    rocks = [rock for rock in components.rocks.values() if not rock.gold]
    forces = [
        (total - needed, ways) for total, ways in enumerate(odds.ways(dice)) if total >= needed
    ]
    dollars, reveals, cases = 0.0, 0.0, max(1, len(rocks) * sum([ways for _, ways in forces]))
    for force, ways in forces:
        for rock in [rock for rock in rocks if ways and rock.hardness <= force]:
            more_dollars, more_reveals = blast(
                components, 0, rock.hardness - min(force, _LARGEST_FORCE)
            )
            dollars += ways * (rock.dollars + more_dollars)
            reveals += ways * (rock.reveals + more_reveals)
    return dollars / cases, reveals / cases


@lru_cache(maxsize=1 << 12)
def chance(dice: int, needed: int) -> float:
    return float(odds.at_least(dice, needed))


@lru_cache(maxsize=1 << 10)
def per_use(components: Components, item: Item) -> float:
    """What mining with an item adds to bare dice, on an average rock."""
    finds = Finds(components, (*components.treasures, *components.perils))
    rocks = [rock for rock in components.rocks.values() if not rock.gold]
    hauls = [(rock.hardness, finds.reward((rock.dollars, rock.reveals))) for rock in rocks]
    bare = fmean([reward * chance(DICE, hardness) for hardness, reward in hauls])
    gain = fmean([reward * chance(DICE + item.dice, hard - item.bonus) for hard, reward in hauls])
    if item.kind is ItemKind.EXPLOSIVE:
        gain = finds.reward(blast(components, DICE + item.dice, -item.bonus))
    return max(0.0, gain - bare - item.fee * DOLLAR) * _IN_USE


class Gear:
    """What a set of items is worth, part by part."""

    def __init__(self, components: Components, held: Held, turns: int) -> None:
        self.items = [(components.items[card], uses) for card, uses in held]
        self.room = ITEM_LIMIT + sum([i.traits.get(Trait.SLOTS, 0) - 1 for i, _ in self.items])
        self.points = sum([item.points for item, _ in self.items])
        self.protection, self.perks, boosts = 0.0, 0.0, list[float]()
        for item, uses in self.items:
            boosts += [per_use(components, item)] * min(uses, turns) if item.mines else []
            for trait, amount in item.traits.items():
                if trait is Trait.PROTECTS:
                    self.protection += PROTECTION * min(float(uses), turns / 2)
                else:  # one with few uses is spent only where it counts
                    self.perks += _PER_TURN[trait] * amount * min(uses * 2, turns)
        # One item is picked each turn, so only the best so many uses count.
        self.boosts = (sorted(boosts, reverse=True) + [0.0] * turns)[:turns]
        self.worth = self.points + math.fsum(self.boosts) + self.protection + self.perks
        self.worth -= 0.0 if self.room else _CROWDING * min(1.0, turns / 4)

    def gain_from(self, more: Gear) -> float:
        """Each new use takes the place of the weakest that there is."""
        gain = more.points + more.protection + more.perks
        for use, boost in enumerate(more.boosts):
            gain += max(0.0, boost - self.boosts[-1 - use])
        return gain


@lru_cache(maxsize=1 << 12)
def gear(components: Components, held: Held, turns: int) -> Gear:
    return Gear(components, held, turns)


def held(state: State, items: Cards, tool: int = NO_CARD) -> Held:
    """The items as they are, or as they will be after a roll with this tool."""
    known, left = state.components.items, []
    blasting = tool != NO_CARD and known[tool].kind is ItemKind.EXPLOSIVE
    for card in items:
        traits, uses = known[card].traits, state.uses.get(card, known[card].uses or UNLIMITED)
        worn = card == tool or Trait.BONUS in traits or (blasting and Trait.BLAST in traits)
        if uses := uses - int(worn and tool != NO_CARD and card in state.uses):
            left.append((card, uses))
    return tuple(left)


def ongoing(event: Event, turns: int) -> float:
    lasts = min(turns, _UNTIL_DOUBLES) if event.until_doubles else turns
    return math.fsum([_PER_TURN[trait] * amount for trait, amount in event.traits.items()]) * lasts


def turns_to_go(state: State) -> int:
    """A guess at how many more turns each player will have."""
    lead = max([state.points(seat) for seat in range(len(state.players))])
    return max(1, round((state.target - lead) / POINTS_PER_TURN))
