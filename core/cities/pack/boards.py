"""Player boards as a content pack writes them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from core.cities.model import board
from core.cities.model.board import (
    CITY_NAMES,
    EXPANSION,
    METROPOLIS_LINKS,
    NODE_NAMES,
    Board,
    Link,
    Site,
    Sites,
)
from core.cities.model.terms import NOTHING
from core.cities.pack.amounts import Price, Reward
from core.packs.schema import Name, Problems, Spec, TomlTable
from core.text import lenient_toml
from core.text.english import listed

_METROPOLIS_TUNNELS = ("A1-brown", "A1-brown2", "C1-east", "A3-west")


class SiteSpec(Spec):
    bonus: Reward | None = None
    surcharge: Price | None = None
    factor: int = Field(default=1, ge=1, le=3)
    produces: Reward | None = None
    buildings: int = Field(default=EXPANSION, ge=0, le=EXPANSION)  # of a city site

    def engine_errors(self) -> Problems:
        if self.produces and (self.produces.cards or self.produces.steps):
            yield "produces", "a site can only produce resources and points"

    def compile(self, name: str, closed: bool) -> Site:
        self.check()
        bonus = self.bonus.compile() if self.bonus else None
        surcharge = self.surcharge.goods() if self.surcharge else NOTHING
        produces = self.produces.compile().goods if self.produces else NOTHING
        return Site(name, bonus, surcharge, self.factor, produces, closed)


_BLANK = SiteSpec()


class BoardSpec(Spec):
    """Sites are named `B2` (city), `B2/1` to `B2/4` (building) and `A2-B2` (tunnel)."""

    name: Name
    basic: dict[str, SiteSpec]
    advanced: dict[str, SiteSpec]
    tunnels: list[str] | None = None
    linked_cities: bool = False

    def engine_errors(self) -> Problems:
        for problem in tunnel_problems(self.tunnels) if self.tunnels is not None else ():
            yield "tunnels", problem

    def misplaced(self, tunnels: list[str]) -> Problems:
        """What is wrong with the board's site names and marks, given these tunnel sites."""
        sites = {_spelled(name): name for group in _groups(tunnels) for name in group}
        for side, marks in (("basic", self.basic), ("advanced", self.advanced)):
            counts, closed = Counter(map(_spelled, marks)), _closed_sites(marks)
            for name, mark in marks.items():
                if _spelled(name) not in sites:
                    alike = [site for site in sites.values() if ("-" in site) == ("-" in name)]
                    yield (
                        side,
                        f"there is no site {name!r:.40}: {lenient_toml.nearest(name, alike)}",
                    )
                elif counts.pop(_spelled(name), 1) > 1:
                    yield side, f"site {name} is given twice"
                elif _spelled(name) not in CITY_NAMES and mark.buildings != EXPANSION:
                    yield f"{side}.{name}.buildings", f"{name} is no city site"
                elif _spelled(name) in closed and mark != _BLANK:
                    yield (
                        side,
                        f"site {name} is marked, but its city has too few 'buildings' for it",
                    )

    def compile(self, usual_tunnels: list[str]) -> tuple[Board, Board]:
        tunnels = usual_tunnels if self.tunnels is None else self.tunnels
        for problem in (*tunnel_problems(tunnels), *[text for _, text in self.misplaced(tunnels)]):
            raise ValueError(problem)
        plan, groups = _plan(tunnels), _groups(tunnels)

        def side(name: str, marks: dict[str, SiteSpec]) -> Board:
            cities, tunnel_sites, buildings = _sites(groups, marks)
            return Board(name, plan, cities, tunnel_sites, buildings, self.linked_cities)

        return side(self.name, self.basic), side(f"{self.name}, advanced", self.advanced)


def merged(old: TomlTable, new: TomlTable) -> TomlTable:
    """A side of a board, with some sites marked anew."""
    changed = set(map(_spelled, new))
    return {name: mark for name, mark in old.items() if _spelled(name) not in changed} | new


def tunnel_problems(tunnels: list[str]) -> Iterator[str]:
    wrong = [name for name in tunnels if _link(name) is None]
    for name in wrong:
        yield f"tunnel {name!r:.40} doesn't join two neighbouring city sites, as 'A1-B1' does"
    twice = [name for name, count in Counter(map(_spelled, tunnels)).items() if count > 1]
    yield from (f"tunnel {name:.40} is listed twice" for name in twice)
    if not wrong and not twice:
        plan = _plan(tunnels)
        reached = plan.network((1 << len(plan.links)) - 1).reached
        if lost := [name for site, name in enumerate(CITY_NAMES) if not reached >> site & 1]:
            yield f"tunnels can't reach every city site: {listed(lost)} would be unreachable"


def _tidy(name: str) -> str:
    ends = re.split("[-–]", "".join(name.split()))
    return "-".join(
        end.capitalize() if re.match(r"(?i)[abc]\d", end) else end.lower() for end in ends
    )


def _spelled(name: str) -> str:
    """A site's name in its one spelling: `b2 - a2` is `A2-B2`."""
    return "-".join(sorted(_tidy(name).split("-")))


def _link(name: str) -> Link | None:
    ends = _tidy(name).split("-")
    if len(ends) != 2 or not set(ends) <= set(CITY_NAMES):
        return None
    one, other = sorted(map(NODE_NAMES.index, ends))
    return (one, other) if board.neighbours(one, other) else None


def _plan(tunnels: list[str]) -> board.Layout:
    return board.layout(tuple(filter(None, map(_link, tunnels))) + METROPOLIS_LINKS)


def _groups(tunnels: list[str]) -> tuple[list[str], ...]:
    return (
        list(CITY_NAMES),
        [*map(_tidy, tunnels), *_METROPOLIS_TUNNELS],
        [f"{city}/{n + 1}" for city in CITY_NAMES for n in range(board.SITES_PER_CITY)],
    )


def _closed_sites(marks: dict[str, SiteSpec]) -> set[str]:
    """The building sites that cities lack. Each keeps its expansion site."""
    return {
        f"{_spelled(city)}/{place + 1}"
        for city, mark in marks.items()
        for place in range(mark.buildings, EXPANSION)
    }


def _sites(groups: tuple[list[str], ...], given: dict[str, SiteSpec]) -> list[Sites]:
    marks = {_spelled(name): mark for name, mark in given.items()}
    closed = _closed_sites(given)
    return [
        Sites([marks.get(_spelled(name), _BLANK).compile(name, name in closed) for name in group])
        for group in groups
    ]
