"""Counts what a player has, for cards, tiles and contracts that depend on it."""

from collections.abc import Callable
from typing import Final

from core.cities.model.board import BUILDING_SITES, ONE_CITY, SITES_PER_CITY, members, size
from core.cities.model.components import Components
from core.cities.model.effects import Effect, Either, Gain, If, Needs
from core.cities.model.state import Player
from core.cities.model.terms import (
    BUILDINGS,
    FARM,
    LAB,
    NOTHING,
    PLANT,
    POINTS,
    SYMBIOTIC,
    TUNNEL,
    Count,
    Goods,
    plus,
    times,
)


def kinds_at(player: Player, site: int) -> int:
    """How many different kinds of building stand at a city site."""
    here = ONE_CITY << site * SITES_PER_CITY
    built = player.built
    return int(built[FARM] & here > 0) + int(built[PLANT] & here > 0) + int(built[LAB] & here > 0)


def pairs(player: Player, piece: int) -> int:
    """How many connected cities have two or more upgraded buildings of this kind."""
    upgraded = player.upgraded[piece]
    if not upgraded & upgraded - 1:
        return 0
    found = 0
    for site in members(player.connected()):
        here = upgraded >> site * SITES_PER_CITY & ONE_CITY
        found += int(here & here - 1 > 0)
    return found


def _connected(player: Player, buildings: int) -> int:
    return size(buildings & BUILDING_SITES[player.connected()])


def _upgraded_buildings(player: Player) -> int:
    return _connected(player, player.upgraded[FARM] | player.upgraded[PLANT] | player.upgraded[LAB])


def _upgrade_sets(player: Player) -> int:
    buildings = [_connected(player, player.upgraded[piece]) for piece in BUILDINGS]
    return min(min(buildings), size(player.upgraded[TUNNEL]))


_COUNTS: Final[dict[Count, Callable[[Player], int]]] = {
    Count.CITY: lambda player: size(player.connected()),
    Count.SYMBIOTIC: lambda player: size(player.built[SYMBIOTIC] & player.network.reached),
    Count.VARIED_CITY: lambda player: sum(
        [kinds_at(player, site) == 3 for site in members(player.connected())]
    ),
    Count.METROPOLIS: lambda player: size(player.network.metropolises) + len(player.annexed),
    Count.TUNNEL: lambda player: size(player.built[TUNNEL]),
    Count.FARM: lambda player: _connected(player, player.built[FARM]),
    Count.PLANT: lambda player: _connected(player, player.built[PLANT]),
    Count.LAB: lambda player: _connected(player, player.built[LAB]),
    Count.BUILDING: lambda player: _connected(player, player.buildings()),
    Count.UPGRADED_TUNNEL: lambda player: size(player.upgraded[TUNNEL]),
    Count.UPGRADED_FARM: lambda player: _connected(player, player.upgraded[FARM]),
    Count.UPGRADED_PLANT: lambda player: _connected(player, player.upgraded[PLANT]),
    Count.UPGRADED_LAB: lambda player: _connected(player, player.upgraded[LAB]),
    Count.UPGRADED_BUILDING: _upgraded_buildings,
    Count.UPGRADE: lambda player: _upgraded_buildings(player) + size(player.upgraded[TUNNEL]),
    Count.PAIR: lambda player: sum([pairs(player, piece) for piece in BUILDINGS]),
    Count.ACTION_CARD: lambda player: len(player.actions),
    Count.PERMANENT_CARD: lambda player: len(player.permanents),
    Count.PRODUCTION_CARD: lambda player: len(player.producers),
    Count.CITY_TUNNEL: lambda player: size(player.working_sites(TUNNEL)),
    Count.UPGRADE_SET: _upgrade_sets,
    Count.TRACK: lambda player: player.track,
}


def count(components: Components, player: Player, what: Count) -> int:
    if what is Count.SPECIAL:
        return len(player.kept) + sum(
            [components.cards[card].cost > 0 for card in player.claimed()]
        )
    return _COUNTS[what](player)


def meets(components: Components, player: Player, needs: Needs) -> bool:
    return all(count(components, player, what) >= least for what, least in needs)


def multiple(components: Components, player: Player, gain: Gain) -> int:
    """How many times over the player would get this gain."""
    return 1 if gain.per is None else gain.multiple_for(count(components, player, gain.per))


def payout(components: Components, player: Player, effect: Effect, sides: bool = True) -> Goods:
    """What a production or scoring effect gives the player as things stand, without conversions.

    Of an `Either` it takes the side with the most points, or with `sides` false none.
    """
    if isinstance(effect, Gain):
        return times(effect.goods, multiple(components, player, effect))
    total = NOTHING
    if isinstance(effect, Either):
        for side in effect.sides if sides else ():
            given = payout(components, player, side)
            if (given[POINTS], sum(given)) > (total[POINTS], sum(total)):
                total = given
    elif not isinstance(effect, If) or meets(components, player, effect.needs):
        for part in effect.inside():
            total = plus(total, payout(components, player, part, sides))
    return total
