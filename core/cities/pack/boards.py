"""Player boards as a content pack writes them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from core import lenient_toml
from core.cities.model import board
from core.cities.model.board import (
    CITY_NAMES,
    METROPOLIS_LINKS,
    NODE_NAMES,
    Board,
    Link,
    Site,
    Sites,
)
from core.cities.model.terms import NOTHING
from core.cities.pack.effects import Price, Reward
from core.english import listed
from core.packs.schema import Name, Problems, Spec, TomlTable

_METROPOLIS_TUNNELS = ("A1-brown", "A1-brown2", "C1-east", "A3-west")


class SiteSpec(Spec):
    bonus: Reward | None = None
    surcharge: Price | None = None
    factor: int = Field(default=1, ge=1, le=3)

    def compile(self, name: str) -> Site:
        bonus = self.bonus.compile() if self.bonus else None
        return Site(name, bonus, self.surcharge.goods() if self.surcharge else NOTHING, self.factor)


_BLANK = SiteSpec()


class BoardSpec(Spec):
    """Sites are named `B2` (city), `B2/1` to `B2/4` (building) and `A2-B2` (tunnel)."""

    name: Name
    basic: dict[str, SiteSpec]
    advanced: dict[str, SiteSpec]
    tunnels: list[str] | None = None

    def engine_errors(self) -> Problems:
        for problem in tunnel_problems(self.tunnels) if self.tunnels is not None else ():
            yield "tunnels", problem

    def misplaced(self, tunnels: list[str]) -> Problems:
        """What is wrong with the board's site names and marks, given these tunnel sites."""
        sites = {_spelled(name): name for group in _groups(tunnels) for name in group}
        for side, marks in (("basic", self.basic), ("advanced", self.advanced)):
            counts = Counter(map(_spelled, marks))
            for name, mark in marks.items():
                if _spelled(name) not in sites:
                    alike = [site for site in sites.values() if ("-" in site) == ("-" in name)]
                    yield (
                        side,
                        f"there is no site {name!r:.40}: {lenient_toml.nearest(name, alike)}",
                    )
                elif counts.pop(_spelled(name), 1) > 1:
                    yield side, f"site {name} is given twice"
                elif _spelled(name) in CITY_NAMES and mark.factor > 1:
                    yield f"{side}.{name}.factor", f"city site {name} can't multiply production"

    def compile(self, usual_tunnels: list[str]) -> tuple[Board, Board]:
        tunnels = usual_tunnels if self.tunnels is None else self.tunnels
        for problem in (*tunnel_problems(tunnels), *[text for _, text in self.misplaced(tunnels)]):
            raise ValueError(problem)
        plan, groups = _plan(tunnels), _groups(tunnels)
        return (
            Board(self.name, plan, *_sites(groups, self.basic)),
            Board(f"{self.name}, advanced", plan, *_sites(groups, self.advanced)),
        )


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


def _sites(groups: tuple[list[str], ...], given: dict[str, SiteSpec]) -> list[Sites]:
    marks = {_spelled(name): mark for name, mark in given.items()}
    return [
        Sites([marks.get(_spelled(name), _BLANK).compile(name) for name in group])
        for group in groups
    ]
