"""Where the player is pointing and looking. None of it is the presenter's business."""

from dataclasses import dataclass

from textual.geometry import Region

from tui.parts.table import Table
from tui.parts.things import Spot
from tui.terminal.widgets import cursor
from tui.terminal.widgets.canvas import ACTION, CUT

Places = dict[Spot, Region]  # where spots are drawn


@dataclass
class Pointer:
    cursor: Spot | None = None
    hovered: Spot | None = None
    tapped: Spot | None = None  # on a narrow screen, what a first tap has previewed
    refused: Spot | None = None  # what the player just tried to choose, but can't
    inspecting: bool = False
    page: str | None = None
    area: str | None = None  # the area that the player has picked on a narrow screen
    typed: str = ""  # the start of the name of a slot or a site

    @property
    def pointed(self) -> Spot | None:
        """What the detail is about."""
        spots = (self.refused, self.hovered, self.cursor)
        return next((spot for spot in spots if spot is not None and spot.kind != CUT), None)

    @property
    def cut(self) -> str:
        """The whole of a text, if what is pointed at is the start of one."""
        spot = self.refused or self.hovered or (None if self.page else self.cursor)
        return str(spot.name) if spot is not None and spot.kind == CUT else ""

    def forget(self) -> None:
        """All but the cursor, and the page."""
        self.hovered = self.refused = self.tapped = self.area = None
        self.typed = ""

    def places(self, table: Table, drawn: Places) -> Places:
        """The spots that the cursor can go to now."""
        if table.stops and not self.inspecting:
            return {spot: drawn[spot] for spot in table.stops if spot in drawn}
        return {spot: area for spot, area in drawn.items() if spot.kind != ACTION}

    def start(self, table: Table, drawn: Places) -> Spot | None:
        """The place at the top left."""
        places = self.places(table, drawn)
        return min(places, key=lambda spot: places[spot].x + 2 * places[spot].y, default=None)

    def beside(self, table: Table, drawn: Places, dx: int, dy: int) -> Spot | None:
        """Where an arrow key leads."""
        places = self.places(table, drawn)
        if self.cursor is None or self.cursor not in places:
            return self.start(table, drawn) or self.cursor
        # Past the last stop that is drawn come those in the other areas of a narrow screen.
        elsewhere = [] if self.inspecting else [s for s in table.stops if s not in places]
        nearest = cursor.step(places[self.cursor], places, dx, dy)
        return nearest or next(iter(elsewhere), self.cursor)

    def following(self, table: Table, drawn: Places, by: int) -> Spot | None:
        """Where Tab leads."""
        spots = (not self.inspecting and list(table.stops)) or list(self.places(table, drawn))
        at = spots.index(self.cursor) + by if self.cursor in spots else 0
        return spots[at % len(spots)] if spots else self.cursor
