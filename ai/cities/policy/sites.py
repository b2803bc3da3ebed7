"""Describes where a piece is built, and which is upgraded."""

from ai.cities.features.income import GATEWAYS
from ai.cities.policy import description as at
from ai.cities.policy.description import Description
from ai.cities.worth.prices import price
from core.cities.model.board import (
    BUILDING_SITES,
    CITY_NAMES,
    EXPANSION,
    METROPOLIS_NAMES,
    ONE_CITY,
    SITES_PER_CITY,
    size,
)
from core.cities.model.effects import Build
from core.cities.model.state import Player
from core.cities.model.terms import FARM, LAB, NOTHING, POINTS, TUNNEL
from core.cities.rules import counts


def build(move: Description, player: Player, effect: Build, piece: int, index: int) -> None:
    site = player.board.sites[piece].each[index]
    move.add(at.BUILT + piece)
    move.flag(at.BUILT_FREE + piece, effect.free)
    if player.board.sites[piece].marked >> index & 1:
        if site.bonus is not None:
            move.add_goods(site.bonus.goods)
            move.add(at.GOODS + POINTS + 1, float(site.bonus.cards))
            move.add(at.GOODS + POINTS + 2, float(site.bonus.steps))
        move.add_goods(site.surcharge, -1)
        move.add(at.FACTOR + piece, float(site.factor - 1))
        move.add(at.SITE_EXTRAS, 0.0 if site.produces is NOTHING else price(site.produces, 1))
    if piece < TUNNEL:
        _city(move, player, index)
    elif piece == TUNNEL:
        _tunnel(move, player, index)
    else:
        _building(move, player, piece, index)
    if effect.upgraded:
        upgrade(move, player, piece, index)


def _city(move: Description, player: Player, site: int) -> None:
    layout, kinds = player.board.layout, counts.kinds_at(player, site)
    reached = player.network.reached >> site & 1 > 0
    tunnels = layout.touching(1 << site) & player.built[TUNNEL]
    move.add(at.CITY_SITE + site)
    move.flag(at.CITY_EXTRAS, reached)
    move.flag(
        at.CITY_EXTRAS + 1, not reached and layout.touching(1 << site) & player.network.frontier > 0
    )
    move.add(at.CITY_EXTRAS + 2, float(kinds))
    move.add(at.CITY_EXTRAS + 3, float(kinds if reached else 0))
    move.add(at.CITY_EXTRAS + 4, float(size(tunnels & ~layout.touching(player.cities()))))
    move.add(at.CITY_EXTRAS + 5, float(size(player.buildings() & BUILDING_SITES[1 << site])))


def _tunnel(move: Description, player: Player, site: int) -> None:
    layout, cities, reached = player.board.layout, player.cities(), player.network.reached
    one_end, other_end = layout.links[site]
    places = len(METROPOLIS_NAMES)
    move.flag(at.TUNNEL_EXTRAS, layout.touching(cities) >> site & 1 > 0)
    if other_end >= len(CITY_NAMES):
        place = other_end - len(CITY_NAMES)
        move.add(at.TO_METROPOLIS + place)
        missing = layout.serving(place) & ~player.built[TUNNEL]
        move.flag(at.TO_METROPOLIS + places + place, missing == 1 << site)
        return
    new = other_end if reached >> one_end & 1 else one_end
    if reached >> new & 1:
        move.add(at.TUNNEL_EXTRAS + 1)  # it closes a loop
        return
    has_city, kinds = cities >> new & 1 > 0, counts.kinds_at(player, new)
    move.flag(at.TUNNEL_EXTRAS + 2, has_city)
    move.add(at.TUNNEL_EXTRAS + (3 if has_city else 4), float(kinds))
    move.flag(
        at.TUNNEL_EXTRAS + 5, not has_city and player.board.within_reach[cities] >> new & 1 > 0
    )
    move.flag(at.TUNNEL_EXTRAS + 6, not has_city and not reached & ~cities)
    move.flag(
        at.TUNNEL_EXTRAS + 7, layout.with_linked[1 << new] & cities & ~reached & ~(1 << new) > 0
    )
    before, after = layout.distances(reached), layout.distances(reached | 1 << new)
    for place in range(places):
        move.flag(
            at.TO_METROPOLIS + 2 * places + place, after[GATEWAYS[place]] < before[GATEWAYS[place]]
        )


def _building(move: Description, player: Player, piece: int, site: int) -> None:
    city = site // SITES_PER_CITY
    shift = city * SITES_PER_CITY
    has_city, reached = player.cities() >> city & 1 > 0, player.network.reached >> city & 1 > 0
    alike, kinds = player.built[piece] >> shift & ONE_CITY, counts.kinds_at(player, city)
    move.flag(at.BUILDING_EXTRAS, has_city)
    move.flag(at.BUILDING_EXTRAS + 1, reached)
    move.flag(at.BUILDING_EXTRAS + 2, has_city and reached)
    if not alike:
        move.add(at.BUILDING_EXTRAS + 3 + kinds)  # of 0, 1 or 2 other kinds
        move.flag(at.BUILDING_EXTRAS + 6, has_city)
    else:
        move.flag(at.BUILDING_BESIDE + piece - FARM, not alike & alike - 1)
        upgraded = player.upgraded[piece] >> shift & ONE_CITY
        move.flag(
            at.BUILDING_BESIDE + 3 + piece - FARM, upgraded > 0 and not upgraded & upgraded - 1
        )
        move.add(at.BUILDING_EXTRAS + 7, 0.0 if site - shift == EXPANSION else float(kinds))
    if not has_city and not reached:
        move.flag(
            at.BUILDING_EXTRAS + 8,
            player.board.layout.touching(1 << city) & player.network.frontier > 0,
        )


def upgrade(move: Description, player: Player, piece: int, site: int) -> None:
    move.add(at.UPGRADED + piece)
    move.add(at.UPGRADE_EXTRAS, float(player.board.sites[piece].each[site].factor - 1))
    alike, fewest = size(player.upgraded[piece]), True
    for other in range(TUNNEL, LAB + 1):
        fewest = fewest and alike <= size(player.upgraded[other])
    move.flag(at.UPGRADE_EXTRAS + 1, fewest)
    if piece == TUNNEL:
        move.flag(
            at.UPGRADE_EXTRAS + 2, not player.board.layout.touching(player.cities()) >> site & 1
        )
        return
    city = site // SITES_PER_CITY
    shift = city * SITES_PER_CITY
    upgraded = player.upgraded[piece] >> shift & ONE_CITY
    others = (player.built[piece] & ~(1 << site)) >> shift & ONE_CITY
    move.flag(at.UPGRADE_EXTRAS + 3, not player.connected() >> city & 1)
    move.flag(at.UPGRADED_PAIR + piece - FARM, upgraded > 0 and not upgraded & upgraded - 1)
    move.flag(at.UPGRADED_PAIR + 3 + piece - FARM, others > 0 and not upgraded)
