"""Where each site lies in the grid of a sea floor.

A city site has two columns and two rows, so that a line of the grid runs through its centre, where
the tunnels end. Between two sites lies one more, and above and below are two for the metropolises.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from core.cities.view.schema import TunnelView


class Box(NamedTuple):
    x: int  # lines of the grid, from 1
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        """As classes of the style, since a page may have no styles of its own."""
        return f"x{self.x} y{self.y} w{self.width} h{self.height}"


class Tube(NamedTuple):
    box: Box
    path: str  # in hundredths of the box
    button: Box | None  # none if another tunnel crosses it there


METROPOLISES: Final = {
    "brown": Box(4, 1, 2, 2),
    "east": Box(6, 1, 1, 2),
    "west": Box(4, 11, 2, 2),
}
_TO_METROPOLISES: Final = {
    "A1-brown": Tube(Box(2, 1, 3, 3), "M0 100V40Q0 14 20 14H100", Box(1, 1, 2, 2)),
    "A1-brown2": Tube(Box(2, 1, 3, 3), "M0 100L30 54Q38 42 50 42H100", Box(3, 1, 1, 2)),
    "C1-east": Tube(Box(6, 2, 2, 2), "M100 100V40Q100 0 70 0H30", Box(7, 1, 2, 2)),
    "A3-west": Tube(Box(2, 10, 3, 2), "M0 0V60Q0 100 20 100H100", Box(1, 11, 2, 2)),
}


@lru_cache(maxsize=16)
def city_box(site: str) -> Box:
    return Box(1 + 3 * "ABC".index(site[0]), 3 * int(site[1]), 2, 2)


@lru_cache(maxsize=64)
def _between(ends: tuple[str, str]) -> Tube:
    left, right = sorted(map(city_box, ends))
    x, y = left.x, min(left.y, right.y)
    if left.y == right.y:
        return Tube(Box(x + 1, y, 3, 2), "M0 50H100", Box(x + 2, y, 1, 2))
    if left.x == right.x:
        return Tube(Box(x, y + 1, 2, 3), "M50 0V100", Box(x, y + 2, 2, 1))
    path = "M0 0L100 100" if left.y < right.y else "M0 100L100 0"
    return Tube(Box(x + 1, y + 1, 3, 3), path, Box(x + 2, y + 2, 1, 1))


def tubes(tunnels: list[TunnelView]) -> list[tuple[TunnelView, Tube]]:
    """On a pack's board two tunnels may cross. Their buttons then go below the floor."""
    found = [_TO_METROPOLISES.get(each.name) or _between(each.ends) for each in tunnels]
    buttons = [tube.button for tube in found]
    return [
        (tunnel, tube._replace(button=None) if buttons.count(tube.button) > 1 else tube)
        for tunnel, tube in zip(tunnels, found, strict=True)
    ]
