"""The value network's features of a player's board. They don't depend on cards or stock."""

from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.worth import card_values
from ai.feature_vector import FeatureVector
from core.cache import Cache
from core.cities.model.board import (
    BUILDING_SITES,
    CITY_NAMES,
    EXPANSION_SITES,
    ONE_CITY,
    SITES_PER_CITY,
    members,
    size,
)
from core.cities.model.components import Components
from core.cities.model.state import Player
from core.cities.model.terms import (
    CITY,
    CITY_POINTS,
    FARM,
    LAB,
    PAIR_YIELDS,
    PLANT,
    POINTS,
    ROUNDS,
    SYMBIOTIC,
    TUNNEL,
    UPGRADE_YIELDS,
    YIELDS,
    Goods,
)
from core.cities.rules import construction, counts
from core.cities.rules.era_end import production


def add(totals: list[int], goods: Goods, times: int) -> None:
    if times:
        for good, amount in enumerate(goods):
            if amount:
                totals[good] += amount * times


@mypyc_attr(acyclic=True)
class BoardFeatures:
    def __init__(self, components: Components, player: Player) -> None:
        self.cities = size(player.cities())
        self.connected = size(player.connected())
        self.output = _output(player)
        self.distances = player.board.layout.distances(player.network.reached)
        vector = FeatureVector()
        self.city_points = self._cities(vector, player)
        _structures(vector, player)
        _sites(vector, player, card_values.for_round(components, ROUNDS // 2))
        self._layout(vector, player)
        self.vector = vector.done()

    def _layout(self, vector: FeatureVector, player: Player) -> None:
        """Add what stands at each city site, and what only several pieces together give."""
        cities, ready = player.cities(), 0
        for site in range(len(CITY_NAMES)):
            kinds = counts.kinds_at(player, site)
            vector.put(kinds)
            vector.put(self.distances[site])
            if not cities >> site & 1 and not self.distances[site]:
                ready = max(ready, 1 + kinds)
        vector.put(ready)
        active, fewest = BUILDING_SITES[player.connected()], size(player.upgraded[TUNNEL])
        for piece in range(FARM, LAB + 1):
            vector.put(counts.pairs(player, piece))
            fewest = min(fewest, size(player.upgraded[piece] & active))
        vector.put(fewest)

    def _cities(self, vector: FeatureVector, player: Player) -> int:
        """Add the features of cities and open city sites, and return the cities' final points.

        Both are grouped by how many more tunnels they need to be connected.
        """
        cities, points = player.cities(), 0
        built, kinds, empty, early, variety = [0] * 3, [0] * 3, [0] * 3, [0] * 3, [0] * 4
        near = player.board.within_reach[cities]
        for site in range(len(CITY_NAMES)):
            far, here = min(2, self.distances[site]), counts.kinds_at(player, site)
            vector.put(cities >> site & 1)
            if cities >> site & 1:
                built[far] += 1
                kinds[far] += here
                if not far:
                    variety[here] += 1
                    points += CITY_POINTS[here]
            elif near >> site & 1:
                empty[far] += 1
                early[far] += here
        vector.put_all(built + kinds + empty + early + variety)
        vector.put(min(1, empty[0]))
        vector.put(size(player.built[SYMBIOTIC] & player.network.reached))
        vector.put(size(player.built[SYMBIOTIC] & ~player.network.reached))
        return points


def _output(player: Player) -> list[int]:
    output = [0] * (POINTS + 1)
    for piece in range(TUNNEL, LAB + 1):
        if working := player.working_sites(piece):
            sites = player.board.sites[piece]
            add(output, YIELDS[piece], sites.weight(working))
            if upgraded := working & player.upgraded[piece]:
                add(output, UPGRADE_YIELDS[piece], sites.weight(upgraded))
                if piece != TUNNEL:
                    add(output, PAIR_YIELDS[piece], counts.pairs(player, piece))
    domes = player.board.sites[SYMBIOTIC].weight(player.working_sites(SYMBIOTIC))
    add(output, YIELDS[SYMBIOTIC], domes)
    for amounts in production.site_yields(player):
        add(output, amounts, 1)
    return output


def _structures(vector: FeatureVector, player: Player) -> None:
    connected, taken = player.connected(), player.buildings()
    active, sites = BUILDING_SITES[connected], members(connected)
    room = active & ~taken & ~EXPANSION_SITES & ~player.board.sites[FARM].closed
    vector.put(size(room))
    vector.put(min(2, size(room)))
    vector.put(size(taken & ~active))
    for piece in range(FARM, LAB + 1):
        built, upgraded = player.built[piece], player.upgraded[piece]
        missing, pairable = 0, 0
        for site in sites:
            shift = site * SITES_PER_CITY
            here, done = built >> shift & ONE_CITY, upgraded >> shift & ONE_CITY
            missing += int(not here and room >> shift & ONE_CITY != 0)
            if here & here - 1 and not done & done - 1:
                pairable += 2 if done else 1
        vector.put(size(built & active & ~upgraded))
        vector.put(size(upgraded & active))
        vector.put(size(upgraded & ~active))
        vector.put(missing)
        vector.put(pairable)
    tunnels, producing = player.built[TUNNEL], player.board.layout.touching(connected)
    vector.put(size(tunnels & producing & ~player.upgraded[TUNNEL]))
    vector.put(size(tunnels & ~producing))
    vector.put(size(player.upgraded[TUNNEL]))
    vector.put(size(player.network.frontier & producing))


def _sites(vector: FeatureVector, player: Player, values: card_values.CardValues) -> None:
    """Add the site bonuses and factors that are open now and later, and the unused factors."""
    active = BUILDING_SITES[player.connected()]
    taken = {CITY: player.cities(), TUNNEL: player.built[TUNNEL], FARM: player.buildings()}
    for piece, built in taken.items():
        sites, now = player.board.sites[piece], construction.open_sites(player, piece)
        bonuses, factors = [0.0, 0.0], [0, 0, 0]
        for index in members(sites.marked & ~built):
            site, later = sites.each[index], ~now >> index & 1
            if site.bonus is not None:
                bonuses[later] += values.effect(site.bonus)
            factors[later + int(piece == FARM and not active >> index & 1)] += site.factor - 1
        vector.quarters(bonuses[0])
        vector.quarters(bonuses[1])
        vector.put_all([] if piece == CITY else factors if piece == FARM else factors[:2])
    unimproved, unconnected = 0, 0
    for piece in range(TUNNEL, LAB + 1):
        sites = player.board.sites[piece]
        if multiplied := sites.multiplying & player.built[piece]:
            unimproved += sites.weight(multiplied & ~player.upgraded[piece])
            unconnected += 0 if piece == TUNNEL else sites.weight(multiplied & ~active)
    vector.put(unimproved)
    vector.put(unconnected)


_seen: Final = Cache[BoardFeatures](10_000)


def of(components: Components, player: Player) -> BoardFeatures:
    built, upgraded = player.built, player.upgraded
    key = (
        player.board, built[CITY], built[SYMBIOTIC], built[TUNNEL], built[FARM], built[PLANT],
        built[LAB], upgraded[TUNNEL], upgraded[FARM], upgraded[PLANT], upgraded[LAB],
    )  # fmt: skip
    return _seen.get(key) or _seen.put(key, BoardFeatures(components, player))
