"""How much a decent player builds in a game, and how often things happen to them."""

from __future__ import annotations

import math
from typing import Final

from core.cities.model.board import SITES_PER_CITY
from core.cities.model.components import Ability
from core.cities.model.terms import (
    ROUNDS,
    Count,
    Occasion,
    Piece,
)

# What a decent player ends a game with.
_USUAL: Final[dict[Count, float]] = {
    Count.CITY: 6.0,
    Count.SYMBIOTIC: 3.0,
    Count.VARIED_CITY: 4.0,
    Count.METROPOLIS: 2.0,
    Count.TUNNEL: 10.0,
    Count.FARM: 6.0,
    Count.PLANT: 5.0,
    Count.LAB: 4.0,
    Count.BUILDING: 15.0,
    Count.UPGRADED_TUNNEL: 2.0,
    Count.UPGRADED_FARM: 4.0,
    Count.UPGRADED_PLANT: 3.0,
    Count.UPGRADED_LAB: 1.5,
    Count.UPGRADED_BUILDING: 8.0,
    Count.UPGRADE: 10.0,
    Count.PAIR: 2.0,
    Count.ACTION_CARD: 3.0,
    Count.PERMANENT_CARD: 3.5,
    Count.PRODUCTION_CARD: 4.0,
    Count.SPECIAL: 2.0,
    Count.CITY_TUNNEL: 8.5,
    Count.UPGRADE_SET: 0.8,
    Count.TRACK: 1.3,  # in any turn
}
USUAL_BUILDS: Final = {
    Piece.CITY: 2,
    Piece.SYMBIOTIC: 3,
    Piece.TUNNEL: 10,
    Piece.FARM: 6,
    Piece.PLANT: 5,
    Piece.LAB: 4,
}
_USUAL_OCCASIONS: Final = {
    Occasion.CONNECT_CITY: 5,
    Occasion.CONNECT_METROPOLIS: 2,
    Occasion.SLOT: 9,
    Occasion.ADVANCE: 7,
    Occasion.MISMATCH: 8,
    Occasion.SLOT_GIVES: 4,
    Occasion.TURN: 10,  # of the thirty turns, those in which it is of use
}
_USUAL_USES_OF_A_SLOT: Final = 2.5
_USUAL_ARRIVALS: Final[tuple[float, ...]] = (0.0, 6.0, 4.5, 2.5, 1.5)  # by position on the track
_RARER: Final = 0.3  # how often an occasion happens once more, at one city or in one turn


def usual_count(what: Count, by_round: int) -> float:
    return _USUAL[what] if what is Count.TRACK else _USUAL[what] * by_round / ROUNDS


def usual_occasions(ability: Ability) -> float:
    """How often a card would be set off in a whole game."""
    assert ability.occasion is not None
    builds = float(sum([USUAL_BUILDS[piece] for piece in ability.pieces]))
    if ability.occasion is Occasion.BUILD:
        often = builds
    elif ability.occasion is Occasion.UPGRADE:
        often = 0.5 * builds
    elif ability.occasion is Occasion.PAIR:
        often = 0.17 * builds
    elif ability.occasion is Occasion.REACH:
        often = _USUAL_ARRIVALS[ability.position]
    else:
        often = _USUAL_USES_OF_A_SLOT if ability.slot else float(_USUAL_OCCASIONS[ability.occasion])
    return often * nth_share(ability)


def nth_share(ability: Ability) -> float:
    """The share of its occasions that a card reacts to."""
    nth = ability.nth_at_city or ability.nth_in_turn
    if ability.nth_at_city and len(ability.pieces) > 1:
        return 0.3 if nth < SITES_PER_CITY else 0.03  # most cities fill their usual sites
    return (1 - _RARER) * math.pow(_RARER, nth - 1) if nth else 1.0
