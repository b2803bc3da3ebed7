"""Rules of thumb for where to build and what to upgrade, roughly in points."""

from core.cities.model.board import CITY_NAMES, ONE_CITY, SITES_PER_CITY
from core.cities.model.state import Player
from core.cities.model.terms import FARM, LAB, SYMBIOTIC, TUNNEL
from core.cities.rules import counts
from core.cities.rules.era_end.production import cities_to_feed


def city(player: Player, piece: int, site: int) -> float:
    """Best where it is connected at once, or is one tunnel away."""
    rating = 0.7 * counts.kinds_at(player, site) + (0.6 if piece == SYMBIOTIC else 0.0)
    if player.network.reached >> site & 1:
        return rating + 3.5
    near = player.board.layout.touching(1 << site) & player.network.frontier
    return rating + 2.5 if near else rating


def tunnel(player: Player, site: int) -> float:
    """Best where it connects a city, then where it leads to a metropolis or somewhere new."""
    layout, cities, reached = player.board.layout, player.cities(), player.network.reached
    if layout.touching(cities & ~reached) >> site & 1:
        return 4.5
    rating = 1.2 if layout.touching(cities) >> site & 1 else 0.3
    one_end, other_end = layout.links[site]
    if other_end >= len(CITY_NAMES):
        return rating + 1.6
    return rating if reached >> one_end & reached >> other_end & 1 else rating + 0.7


def building(player: Player, piece: int, site: int) -> float:
    """Best at a connected city that lacks its kind."""
    place = site // SITES_PER_CITY
    rating = (
        0.2 + 1.3 * (player.cities() >> place & 1) + 0.6 * (player.network.reached >> place & 1)
    )
    if not player.built[piece] >> place * SITES_PER_CITY & ONE_CITY:
        rating += 0.5 + 0.3 * counts.kinds_at(player, place)
    if piece == FARM and player.built[FARM].bit_count() < cities_to_feed(player):
        rating += 0.3
    return rating + 0.15 if piece == LAB else rating


def upgrade(player: Player, piece: int, site: int) -> float:
    """Best where it produces, and where it completes a pair."""
    factor = player.board.sites[piece].each[site].factor
    if piece == TUNNEL:
        return 1.2 * factor if player.board.layout.touching(player.cities()) >> site & 1 else 0.0
    place = site // SITES_PER_CITY
    completes_pair = (player.upgraded[piece] >> place * SITES_PER_CITY & ONE_CITY).bit_count() == 1
    rating = 1.5 * factor + (1.0 if completes_pair else 0.0)
    return rating if player.connected() >> place & 1 else 0.3 * rating
