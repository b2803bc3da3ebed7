"""Where an arrow key takes the cursor: to the nearest thing in that direction."""

from textual.geometry import Region

from tui.parts.things import Spot

_CELL_ASPECT = 2.0  # a cell is about twice as tall as it is wide


def step(here: Region, others: dict[Spot, Region], dx: int, dy: int) -> Spot | None:
    """The spot reached by a step of (dx, dy), or None if nothing lies that way."""

    def distance(there: Region) -> float | None:
        across = there.center[0] - here.center[0]
        down = (there.center[1] - here.center[1]) * _CELL_ASPECT
        gap_x = max(0, there.x - here.right + 1, here.x - there.right + 1)
        gap_y = max(0, there.y - here.bottom + 1, here.y - there.bottom + 1) * _CELL_ASPECT
        if dx:
            return gap_x + 3 * gap_y + abs(down) / 10 if across * dx > 0 and gap_x else None
        return gap_y + 1.5 * gap_x + abs(across) / 4 if down * dy > 0 and gap_y else None

    reachable = {spot: d for spot, there in others.items() if (d := distance(there)) is not None}
    return min(reachable, key=reachable.__getitem__, default=None)
