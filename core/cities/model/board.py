"""The player board: its sites, and what a set of tunnels connects.

Sets of sites are bit masks. City sites count A1, B1, C1, A2 ... C3. Each has four building
sites in a row of bits, the last of them the expansion site.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from core.cache import Cache
from core.cities.model.effects import Gain
from core.cities.model.terms import NOTHING, Goods

if TYPE_CHECKING:
    import networkx as nx

CITY_NAMES: Final = tuple(column + row for row in "123" for column in "ABC")
START: Final = CITY_NAMES.index("C3")
SITES_PER_CITY: Final = 4
ONE_CITY: Final = 0b1111  # the building sites of the first city site, as a mask
EXPANSION: Final = SITES_PER_CITY - 1

# The metropolises follow the city sites as nodes of the graph, the brown one first.
METROPOLIS_NAMES: Final = ("brown", "east", "west")
NODE_NAMES: Final = CITY_NAMES + METROPOLIS_NAMES
BROWN: Final = 0

Link = tuple[int, int]
METROPOLIS_LINKS: Final = tuple(
    (NODE_NAMES.index(city), NODE_NAMES.index(metropolis))
    for city, metropolis in (("A1", "brown"), ("A1", "brown"), ("C1", "east"), ("A3", "west"))
)

_SIZES: Final = [mask.bit_count() for mask in range(1 << 12)]


def members(mask: int) -> list[int]:
    """The sites in a mask, in order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def size(mask: int) -> int:
    """How many sites a mask has. Compiled, this is several times as fast as `int.bit_count`."""
    count = 0
    while mask:
        count += _SIZES[mask & 0xFFF]
        mask >>= 12
    return count


def neighbours(a: int, b: int) -> bool:
    """Whether two city sites touch: across, up and down, or diagonally."""
    return a != b and abs(a % 3 - b % 3) <= 1 and abs(a // 3 - b // 3) <= 1


_CITY_SETS = [members(mask) for mask in range(1 << len(CITY_NAMES))]
_AROUND = [{b for b in range(9) if neighbours(a, b)} for a in range(9)]

# Two tables, indexed by a mask of city sites. The first adds the sites' neighbours, and the second
# gives their building sites.
WITH_NEIGHBOURS: Final = tuple(
    sum(1 << site for site in set(sites).union(*(_AROUND[city] for city in sites)))
    for sites in _CITY_SETS
)
BUILDING_SITES: Final = tuple(
    sum(ONE_CITY << site * SITES_PER_CITY for site in sites) for sites in _CITY_SETS
)
EXPANSION_SITES: Final = sum(1 << site * SITES_PER_CITY + EXPANSION for site in range(9))


@mypyc_attr(acyclic=True)
class Connections:
    """What a player's tunnels achieve, as masks."""

    def __init__(self, reached: int, frontier: int, metropolises: int) -> None:
        self.reached: Final = reached  # city sites, built on or not, that tunnels join to the start
        self.frontier: Final = frontier  # empty tunnel sites where a tunnel may go
        self.metropolises: Final = metropolises


class Layout:
    """Where tunnels can run. Boards with the same links share one, from `layout`."""

    def __init__(self, links: tuple[Link, ...]) -> None:
        self.links = links
        self._at = [
            sum(1 << tunnel for tunnel, link in enumerate(links) if node in link)
            for node in range(len(NODE_NAMES))
        ]
        # No way leads through a metropolis, so their tunnels stay out of the graph.
        self._inner = sum(1 << i for i, link in enumerate(links) if link not in METROPOLIS_LINKS)
        self._networks = Cache[Connections](1 << 14)
        self._touching = [self._join(sites) for sites in _CITY_SETS]
        # By a mask of city sites: those, and all that share a tunnel site with one of them.
        self.with_linked = tuple([self._ends(tunnels) for tunnels in self._touching])

    def _join(self, nodes: list[int]) -> int:
        tunnels = 0
        for node in nodes:
            tunnels |= self._at[node]
        return tunnels

    def _ends(self, tunnels: int) -> int:
        return sum([1 << site for site in range(len(CITY_NAMES)) if self._at[site] & tunnels])

    def touching(self, cities: int) -> int:
        """The tunnel sites with one of these city sites at an end."""
        return self._touching[cities]

    def serving(self, metropolis: int) -> int:
        """The tunnel sites that must all be built to connect a metropolis."""
        return self._at[len(CITY_NAMES) + metropolis]

    def network(self, tunnels: int) -> Connections:
        if (known := self._networks.get(tunnels)) is not None:
            return known
        reached = _reached(self, tunnels & self._inner)
        metropolises = 0
        for metropolis in range(len(METROPOLIS_NAMES)):
            if not self.serving(metropolis) & ~tunnels:
                metropolises |= 1 << metropolis
        frontier = self.touching(reached) & ~tunnels
        return self._networks.put(tunnels, Connections(reached, frontier, metropolises))

    def distances(self, reached: int) -> tuple[int, ...]:
        """By city site, how many more tunnels would join it to these."""
        return _distances(self, reached)

    def graph(self, tunnels: int) -> nx.Graph[int]:
        """The city sites, and those of these tunnels that run between two of them."""
        import networkx as nx  # it takes 13 MB, and a screen that only shows cards needs none

        graph: nx.Graph[int] = nx.Graph()
        graph.add_node(START)
        graph.add_edges_from([self.links[tunnel] for tunnel in members(tunnels & self._inner)])
        return graph


@lru_cache(maxsize=32)
def layout(links: tuple[Link, ...]) -> Layout:
    return Layout(links)


@lru_cache(maxsize=1 << 16)
def _reached(plan: Layout, tunnels: int) -> int:
    import networkx as nx

    return sum(1 << site for site in nx.node_connected_component(plan.graph(tunnels), START))


@lru_cache(maxsize=1 << 12)
def _distances(plan: Layout, reached: int) -> tuple[int, ...]:
    import networkx as nx

    lengths = nx.multi_source_dijkstra_path_length(
        plan.graph((1 << len(plan.links)) - 1), set(members(reached))
    )
    return tuple([int(lengths[site]) for site in range(len(CITY_NAMES))])


@dataclass(frozen=True, slots=True)
class Site:
    """A place for one piece."""

    name: str
    bonus: Gain | None = None
    surcharge: Goods = NOTHING
    factor: int = 1
    produces: Goods = NOTHING  # in each production, besides the piece's own yield
    closed: bool = False  # a building site that its city lacks


class Sites:
    """All of a board's city sites, tunnel sites or building sites."""

    def __init__(self, sites: list[Site]) -> None:
        self.each = tuple(sites)
        self.surcharged = sum(1 << i for i, site in enumerate(sites) if any(site.surcharge))
        self.multiplying = sum(1 << i for i, site in enumerate(sites) if site.factor > 1)
        self.rewarding = sum(1 << i for i, site in enumerate(sites) if site.bonus)
        self.producing = sum(1 << i for i, site in enumerate(sites) if any(site.produces))
        self.marked = self.surcharged | self.multiplying | self.rewarding | self.producing
        self.closed = sum(1 << i for i, site in enumerate(sites) if site.closed)

    def weight(self, mask: int) -> int:
        """The total production factor of these sites."""
        if not mask & self.multiplying:
            return size(mask)
        extra = sum([self.each[site].factor - 1 for site in members(mask & self.multiplying)])
        return size(mask) + extra


class Board:
    """One side of a player board."""

    def __init__(
        self,
        name: str,
        plan: Layout,
        cities: Sites,
        tunnels: Sites,
        buildings: Sites,
        linked_cities: bool,
    ) -> None:
        """With `linked_cities`, a new city must share a tunnel site with an old one."""
        self.name = name
        self.layout = plan
        self.sites = (cities, cities, tunnels, buildings, buildings, buildings)  # by piece
        self.linked_cities = linked_cities
        # By a mask of cities: their sites, and those where a new city may go.
        self.within_reach = plan.with_linked if linked_cities else WITH_NEIGHBOURS
