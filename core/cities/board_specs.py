"""Player boards as a content pack writes them."""

from __future__ import annotations

from pydantic import Field

from core.cities import board
from core.cities.board import CITY_NAMES, METROPOLIS_LINKS, NODE_NAMES, Board, Link, Site, Sites
from core.cities.effect_specs import Price, Reward
from core.cities.terms import NOTHING
from core.packs import Name, Spec

_METROPOLIS_TUNNELS = ("A1-brown", "A1-brown2", "C1-east", "A3-west")


class SiteSpec(Spec):
    bonus: Reward | None = None
    surcharge: Price | None = None
    factor: int = Field(default=1, ge=1, le=3)

    def compile(self, name: str) -> Site:
        bonus = self.bonus.compile() if self.bonus else None
        return Site(name, bonus, self.surcharge.goods() if self.surcharge else NOTHING, self.factor)


class BoardSpec(Spec):
    """Sites are named `B2` (city), `B2/1` to `B2/4` (building) and `A2-B2` (tunnel)."""

    name: Name
    basic: dict[str, SiteSpec]
    advanced: dict[str, SiteSpec]
    tunnels: list[str] | None = None

    def compile(self, usual_tunnels: list[str]) -> tuple[Board, Board]:
        tunnels = self.tunnels or usual_tunnels
        links = tuple(map(_link, tunnels))
        if len(set(links)) < len(links):
            raise ValueError("a tunnel site is listed twice")
        plan = board.layout(links + METROPOLIS_LINKS)
        if plan.network((1 << len(plan.links)) - 1).reached.bit_count() < len(CITY_NAMES):
            raise ValueError("tunnels can't reach every city site")
        groups = (
            list(CITY_NAMES),
            [*tunnels, *_METROPOLIS_TUNNELS],
            [f"{city}/{n + 1}" for city in CITY_NAMES for n in range(board.SITES_PER_CITY)],
        )
        return (
            Board(self.name, plan, *_sites(groups, self.basic)),
            Board(f"{self.name}, advanced", plan, *_sites(groups, self.advanced)),
        )


def _link(name: str) -> Link:
    ends = sorted(NODE_NAMES.index(end) for end in name.split("-") if end in CITY_NAMES)
    if name.count("-") != 1 or len(ends) != 2 or not board.neighbours(*ends):
        raise ValueError(f"tunnel {name!r} doesn't join two neighbouring city sites")
    return ends[0], ends[1]


def _sites(groups: tuple[list[str], ...], marks: dict[str, SiteSpec]) -> list[Sites]:
    for name, mark in marks.items():
        if not any(name in group for group in groups):
            raise ValueError(f"there is no site {name!r}")
        if name in CITY_NAMES and mark.factor > 1:
            raise ValueError(f"city site {name} can't multiply production")
    return [
        Sites([marks[name].compile(name) if name in marks else Site(name) for name in group])
        for group in groups
    ]
