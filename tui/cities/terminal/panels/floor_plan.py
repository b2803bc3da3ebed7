"""Spreads the sites of a sea floor over the room there is."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from textual.geometry import Offset, Region, Size

LEAST_ROWS: Final = 11  # with less, the domes lose their roofs
TEXT_MARGIN: Final = 7  # the narrowest margin that takes a metropolis's reward
_WIDE_MARGIN: Final = 16
_TILE: Final = 4  # the width of a metropolis
_LONGEST_STEP: Final = 30

Path = list[tuple[Offset, str]]  # a tunnel's cells, each with the double line that is drawn there


@dataclass(frozen=True)
class FloorPlan:
    width: int
    origin: Offset  # of the name of site A1
    dx: int  # from one city site to the next
    dy: int
    half: int  # how far a dome reaches to either side
    roof: int  # a dome's rows above its name. Its buildings are in the row below
    legend: int  # the rows at the bottom that are left for text

    @classmethod
    def of(cls, size: Size, legend_wanted: int) -> "FloorPlan":
        width, height = size
        large = width >= 56 and height >= 23
        half, roof = (5, 2) if large else (3, 1) if height >= LEAST_ROWS else (2, 0)
        dome, rows = 2 * half + 1, roof + 2
        spare_columns, spare_rows = width - 3 * dome - 10, height - 3 * rows - 2
        beside = spare_columns >= 2 * _WIDE_MARGIN + 8 or spare_rows < 3
        legend = 0 if beside else min(spare_rows, legend_wanted)
        margin = max(_WIDE_MARGIN, width // 6) if beside and roof else 6 + width // 60 * 3
        dx = max(dome + 5, min(_LONGEST_STEP, (width - 2 * margin - dome) // 2))
        dy = max(rows + 1, min(dx // 2 + 2, (height - legend - rows) // 2))
        x = (width - 2 * dx) // 2
        y = max(0, height - legend - 2 * dy - rows) // 2 + roof
        return cls(width, Offset(x, y), dx, dy, half, roof, legend)

    def centre(self, site: str) -> Offset:
        return self.origin + Offset("ABC".index(site[0]) * self.dx, (int(site[1]) - 1) * self.dy)

    def dome(self, site: str) -> Region:
        """With its row of buildings."""
        x, y = self.centre(site)
        return Region(x - self.half, y - self.roof, 2 * self.half + 1, self.roof + 2)

    def margin(self, beside: str) -> Region:
        """The strip between a city site at the edge and the edge itself, in the row of its name."""
        dome, y = self.dome(beside), self.centre(beside).y
        x, end = (0, dome.x) if beside[0] == "A" else (dome.right, self.width)
        return Region(x, y, max(0, end - x), 1)

    def tile(self, beside: str) -> Region:
        """The lower row of the metropolis that lies beside a city site."""
        margin = self.margin(beside)
        width = max(1, min(_TILE, margin.width - 2))
        gap = max(0, margin.width - width - 10)
        x = gap if beside[0] == "A" else margin.right - width - gap
        return Region(x, margin.y, width, 1)

    def path(self, ends: tuple[str, str], lane: int) -> Path:
        """The brown metropolis has two tunnels, one in each lane."""
        start, end = ends
        (x, y), dome = self.centre(start), self.dome(start)
        if end[0] not in "ABC":
            tile, y = self.tile(start), y + (-lane if self.roof else lane)
            columns = range(tile.right, dome.x) if start[0] == "A" else range(dome.right, tile.x)
            return [(Offset(column, y), "═") for column in columns]
        if (self.centre(end).y, self.centre(end).x) < (y, x):
            return self._between(end, start)
        return self._between(start, end)

    def _between(self, start: str, end: str) -> Path:
        (x, y), first, second = self.centre(start), self.dome(start), self.dome(end)
        if first.y == second.y:
            return [(Offset(column, y), "═") for column in range(first.right, second.x)]
        if first.x == second.x:
            return [(Offset(x, row), "║") for row in range(first.bottom, second.y)]
        rows = range(y + 1, self.centre(end).y)
        if first.x < second.x:
            return _stairs(range(first.right, second.x), rows, "╚╗")
        return _stairs(range(first.x - 1, second.right - 1, -1), rows, "╝╔")


@lru_cache(maxsize=512)
def tunnel_path(plan: FloorPlan, ends: tuple[str, str], lane: int) -> tuple[Path, Region]:
    """With the region that holds it."""
    path = plan.path(ends, lane)
    return path, Region.from_union([Region(*cell, 1, 1) for cell, _ in path] or [Region()])


def _stairs(columns: range, rows: range, corners: str) -> Path:
    """A diagonal as steps. `corners` turn out of the row above, and into the row below."""
    path: Path = []
    turns = [(2 * i * (len(columns) - 1) + len(rows)) // (2 * len(rows)) for i in range(len(rows))]
    for y, start, end in zip(rows, turns, [*turns[1:], len(columns) - 1], strict=True):
        for index in range(start, end + 1):
            comes, goes = index == start and y != rows[0], index == end and y != rows[-1]
            line = "║" if comes and goes else corners[0] if comes else corners[1] if goes else "═"
            path.append((Offset(columns[index], y), line))
    return path
