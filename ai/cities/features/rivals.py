"""The networks' features of the free slots, and of the rivals who would take them."""

from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.features import profiles
from ai.cities.features.cards import Hand
from ai.cities.features.profiles import COLOURS
from ai.cities.worth.effect_values import (
    ACTION_CARDS,
    BORROWED_SLOTS,
    BUILDS,
    CARDS,
    EFFECT_FEATURES,
    SPECIALS,
    STEPS,
    UPGRADES,
)
from ai.cities.worth.prices import PRICES
from ai.feature_vector import FeatureVector
from core.cache import Cache
from core.cities.model.components import Components
from core.cities.model.state import State
from core.cities.model.terms import (
    BIOMATTER,
    CITY,
    COSTS,
    CREDITS,
    KELP,
    POINTS,
    SCIENCE,
    STEELPLAST,
    STRUCTURES,
)
from core.seats import NOBODY

_ENOUGH: Final = 3  # of one resource, to use any slot in full
# Roughly in points.
_FOR_A_CITY: Final = 4.5
_FOR_A_STRUCTURE: Final = 2.4
_FOR_OTHERS: Final = {CARDS: 0.25, STEPS: 1.0, SPECIALS: 2.0, BORROWED_SLOTS: 3.0}
_FOR_AN_ACTION_CARD: Final = 2.5
_MATCHING: Final = 0.6  # the share of a card's worth that it adds to a slot of its colour


def _affordable(piece: int, stock: tuple[int, ...], wanted: float) -> float:
    cost, count = COSTS[piece], 0
    while count < wanted:
        more = count + 1
        lacking = max(0, more * cost[KELP] - stock[KELP])
        lacking += max(0, more * cost[STEELPLAST] - stock[STEELPLAST])
        short = more * cost[CREDITS] > stock[CREDITS] or more * cost[SCIENCE] > stock[SCIENCE]
        if short or lacking > stock[BIOMATTER]:
            break
        count = more
    return min(wanted, float(count))


def _worths_of_slots(
    components: Components, era: int, stock: tuple[int, ...], ready: bool
) -> list[float]:
    worths = []
    for does in profiles.of(components).slot_effects:
        worth = _FOR_AN_ACTION_CARD * min(does[ACTION_CARDS], float(ready))
        for good, price in enumerate(PRICES[era]):
            worth += does[good] * price
        for feature, each in _FOR_OTHERS.items():
            worth += does[feature] * each
        worth += _FOR_A_CITY * _affordable(CITY, stock, does[BUILDS[CITY]])
        worth += _FOR_A_STRUCTURE * min(does[UPGRADES], float(stock[SCIENCE]))
        for piece in STRUCTURES:
            worth += _FOR_A_STRUCTURE * _affordable(piece, stock, does[BUILDS[piece]])
        worths.append(worth)
    return worths


_wants: Final = Cache[list[float]](1 << 13)


def wants(state: State, stock: list[int], ready: bool) -> list[float]:
    """What each slot is worth to a player with this stock, with or without a ready action card."""
    era = state.era() - 1
    situation = 2 * era + int(ready)
    for good in range(POINTS):
        situation = situation * (_ENOUGH + 1) + min(stock[good], _ENOUGH)
    key = (state.components, situation)
    if (known := _wants.get(key)) is not None:
        return known
    capped = tuple([min(stock[good], _ENOUGH) for good in range(POINTS)])
    return _wants.put(key, _worths_of_slots(state.components, era, capped, ready))


@mypyc_attr(acyclic=True)
class FreeSlots:
    def __init__(self, components: Components, players: int, taken: int) -> None:
        facts = profiles.of(components)
        self.slots = [slot for slot in components.side(players) if not taken >> slot & 1]
        self.colours = facts.slot_colours
        vector, does, colours = FeatureVector(), [0] * EFFECT_FEATURES, [0] * len(COLOURS)
        for slot in self.slots:
            facts.slots[slot].add_to(does)
            colours[self.colours[slot]] += 1
        vector.put_all(does + colours)
        self.vector = vector.done()


_free_slots: Final = Cache[FreeSlots](1 << 13)


def free_slots(state: State, next_round: bool) -> FreeSlots:
    taken = 0
    for slot in range(0 if next_round else len(state.holders)):
        if state.holders[slot] != NOBODY:
            taken |= 1 << slot
    key = (state.components, len(state.players), taken)
    return _free_slots.get(key) or _free_slots.put(
        key, FreeSlots(state.components, len(state.players), taken)
    )


def _put_best(
    vector: FeatureVector, worths: list[float], hand: Hand, free: FreeSlots, gone: int
) -> None:
    """Add the worths of the three best slots, each with the best card of its colour."""
    first, second, third = 0.0, 0.0, 0.0
    for slot in free.slots:
        if not gone >> slot & 1:
            worth = worths[slot] + _MATCHING * hand.best[free.colours[slot]]
            third = max(third, min(second, worth))
            second = max(second, min(first, worth))
            first = max(first, worth)
    vector.quarters(first)
    vector.quarters(second)
    vector.quarters(third)


def add_competition(
    vector: FeatureVector,
    state: State,
    ahead: list[int],
    worths: list[float],
    hand: Hand,
    free: FreeSlots,
) -> None:
    """Add a seat's best slots now, and after the rivals who are `ahead` have taken theirs."""
    _put_best(vector, worths, hand, free, 0)
    gone, keenest = 0, 0.0
    for other in ahead:
        rival = state.players[other]
        theirs = wants(state, rival.stock, len(rival.actions) > len(rival.used))
        pick, most = 0, -1.0
        for slot in free.slots:
            if theirs[slot] > most and not gone >> slot & 1:
                pick, most = 1 << slot, theirs[slot]
        gone, keenest = gone | pick, max(keenest, most)
    _put_best(vector, worths, hand, free, gone)
    vector.quarters(keenest)
    vector.put(len(ahead))


def add_stocks(vector: FeatureVector, state: State, seat: int) -> None:
    """Add the mean stock of the seat's rivals."""
    players = len(state.players)
    for good in range(POINTS):
        total = 0
        for other in range(players):
            if other != seat:
                total += min(state.players[other].stock[good], 2 * _ENOUGH)
        vector.quarters(total / max(1, players - 1))
