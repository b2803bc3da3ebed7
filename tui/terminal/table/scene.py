"""What a table's panels draw from: the presenter's description, and what the terminal adds."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Generic, TypeVar

from textual.geometry import Size

from tui.parts.effects import Animation
from tui.parts.table import Detail, Table
from tui.parts.things import Spot
from tui.present.presenter import Presenter
from tui.terminal.base.base_app import Notice
from tui.terminal.base.screen import NARROW_BELOW
from tui.terminal.table.notes import NoteView
from tui.terminal.table.pointer import Pointer
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import fit
from tui.terminal.widgets.log import draw_latest, draw_recap
from tui.terminal.widgets.symbols import Run, seat_style

T = TypeVar("T", bound=Table)

ROOMY: Final = Size(116, 34)  # the least that shows a whole table


@dataclass(frozen=True, kw_only=True)
class TableScene(Generic[T]):
    table: T
    presenter: Presenter[Any]  # only for its details and pages
    pointer: Pointer
    highlighted: frozenset[Spot]  # the cursor, or the spots of an advised move
    size: Size
    ascii_only: bool
    note: NoteView | None
    notices: list[Notice]  # the most important last
    seconds_left: int | None
    animation: Animation | None
    frame: int  # of the animation
    frames: int

    @property
    def narrow(self) -> bool:
        return self.size.width < NARROW_BELOW

    @property
    def roomy(self) -> bool:
        """Whether there is room for the whole table."""
        return self.size.width >= ROOMY.width and self.size.height >= ROOMY.height

    @property
    def version(self) -> Hashable:
        """It changes with the game, the seats and the look."""
        return self.table.updates, self.ascii_only

    @property
    def tapped(self) -> bool:
        """Whether a second tap would choose the spot under the cursor."""
        return self.pointer.tapped in self.table.targets

    @cached_property
    def detail(self) -> Detail:
        """Of what is pointed at."""
        refused = self.pointer.refused is not None
        return self.presenter.detail(self.pointer.pointed, refused, brief=not self.roomy)

    @property
    def looking(self) -> bool:
        """Whether the player has moved on from the question, to look at something."""
        pointed = self.pointer.pointed
        return (pointed is not None and pointed != self.table.first) or self.tapped

    def during(self, kind: str) -> Animation | None:
        return (
            self.animation if self.animation is not None and self.animation.kind == kind else None
        )

    def name(self, seat: int, width: int = 24) -> Run:
        return fit(self.table.names[seat], width), seat_style(seat)


def draw_recent(canvas: Canvas, table: Table, with_recap: bool, top: int = 0) -> None:
    """From row `top` down, draw a summary of the others' turns, and the latest log lines."""
    recap = Canvas(canvas.width, max(0, canvas.height - top), canvas.ground)
    used = draw_recap(recap, table.log, table.names) if with_recap and table.fresh else 0
    canvas.paste(recap, 0, top)
    if not used:
        draw_latest(canvas, table.log, table.names, top)
    elif recap.height > used + 2:
        canvas.write(0, top + used, "┄" * canvas.width, "$faint")
        draw_latest(canvas, table.log, table.names, top + used + 1)
