"""The value network's features of the rivals: their stock, and the slots that they would take."""

from functools import lru_cache
from typing import Final

from ai.cities.worth import card_values
from ai.cities.worth.effect_values import (
    ACTION_CARDS,
    BORROWED_SLOTS,
    BUILDS,
    CARDS,
    SPECIALS,
    STEPS,
    UPGRADES,
    effect_features,
)
from ai.cities.worth.prices import PRICES
from ai.feature_vector import FeatureVector
from core.cards import Cards
from core.cities.model.components import Components
from core.cities.model.state import State, Step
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
from core.cities.rules import rounds

_ENOUGH: Final = 3  # of one resource, to use any slot in full
_BEST: Final = 3  # how many of a seat's best slots are described
# Roughly in points.
_FOR_A_CITY: Final = 4.5
_FOR_A_STRUCTURE: Final = 2.4
_FOR_OTHERS: Final = {CARDS: 0.25, STEPS: 1.0, SPECIALS: 2.0, BORROWED_SLOTS: 3.0}
_FOR_AN_ACTION_CARD: Final = 2.5
_MATCHING: Final = 0.6  # the share of a card's worth that it adds to a slot of its colour


@lru_cache(maxsize=8)
def _what_slots_do(components: Components) -> list[list[float]]:
    return [effect_features(slot.effect) for slot in components.slots]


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


@lru_cache(maxsize=1 << 12)
def _wants(components: Components, era: int, stock: tuple[int, ...], ready: bool) -> list[float]:
    """What each slot is worth to a player with this stock, with or without a ready action card."""
    wants = []
    for does in _what_slots_do(components):
        worth = _FOR_AN_ACTION_CARD * min(does[ACTION_CARDS], float(ready))
        for good, price in enumerate(PRICES[era]):
            worth += does[good] * price
        for feature, each in _FOR_OTHERS.items():
            worth += does[feature] * each
        worth += _FOR_A_CITY * _affordable(CITY, stock, does[BUILDS[CITY]])
        worth += _FOR_A_STRUCTURE * min(does[UPGRADES], float(stock[SCIENCE]))
        for piece in STRUCTURES:
            worth += _FOR_A_STRUCTURE * _affordable(piece, stock, does[BUILDS[piece]])
        wants.append(worth)
    return wants


def _wants_of(state: State, stock: list[int], ready: bool) -> list[float]:
    capped = tuple([min(stock[good], _ENOUGH) for good in range(POINTS)])
    return _wants(state.components, state.era() - 1, capped, ready)


def _ahead(state: State, seat: int, round_: int) -> list[int]:
    """The rivals who choose a slot before this seat next does."""
    if round_ > state.round:
        order = rounds.next_order(state)
        return list(order[: order.index(seat)])
    turn = state.turn if state.at(Step.END_TURN) else max(0, state.turn - 1)
    ahead: list[int] = []
    while (mover := state.order[(turn + len(ahead)) % len(state.order)]) != seat:
        ahead.append(mover)
    return ahead


def _put_best(features: FeatureVector, worths: list[float], slots: list[int]) -> None:
    best = sorted([worths[slot] for slot in slots], reverse=True)
    for place in range(_BEST):
        features.quarters(best[place] if place < len(best) else 0.0)


def vector(
    state: State, seat: int, round_: int, stock: list[int], hand: Cards, ready: int, taken: int
) -> bytes:
    """The seat's best slots now and after the rivals have taken theirs, and the rivals' stock."""
    components, features = state.components, FeatureVector()
    free = [slot for slot in components.side(len(state.players)) if not taken >> slot & 1]
    merits = card_values.for_round(components, round_).cards
    wants = _wants_of(state, stock, ready > 0)
    worths = wants.copy()
    for card in hand:
        colour, merit = components.cards[card].colour, _MATCHING * merits[card]
        for slot in free:
            if components.slots[slot].colour is colour:
                worths[slot] = max(worths[slot], wants[slot] + merit)
    _put_best(features, worths, free)

    ahead, keenest = _ahead(state, seat, round_), 0.0
    for other in ahead:
        rival = state.players[other]
        theirs = _wants_of(state, rival.stock, len(rival.actions) > len(rival.used))
        if free:
            pick = free[0]
            for slot in free:
                pick = slot if theirs[slot] > theirs[pick] else pick
            free.remove(pick)
            keenest = max(keenest, theirs[pick])
    _put_best(features, worths, free)
    features.quarters(keenest)
    features.put(len(ahead))

    others = [player for other, player in enumerate(state.players) if other != seat]
    for good in range(POINTS):
        total = sum([min(player.stock[good], 2 * _ENOUGH) for player in others])
        features.quarters(total / max(1, len(others)))
    return features.done()
