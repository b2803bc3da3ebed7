"""A widget that draws a scene on a canvas, and reports what the mouse is on."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.parts.things import Spot
from tui.terminal.widgets.canvas import Canvas

S = TypeVar("S")


class Surface(Widget, Generic[S]):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        spot: Spot | None

    @dataclass
    class Hovered(Message):
        spot: Spot | None

    def __init__(
        self, draw: Callable[[Canvas, S], None], id: str, title: str = "", grows: bool = False
    ) -> None:
        """A surface that `grows` is as tall as its drawing.

        Any other draws into the room it has.
        """
        super().__init__(id=id, classes="-grows" if grows else "")
        self.border_title = title
        self._draw = draw
        self._grows = grows
        self._scene: S | None = None
        self._drawn: tuple[tuple[int, int | None], Canvas] | None = None
        self._styles: dict[str, Style] = {}

    def present(self, scene: S) -> None:
        """Show a new scene. Only the rows that change are painted again."""
        before = self._drawn
        self._scene, self._drawn = scene, None
        if before is None or not self.is_on_screen:
            self.refresh(layout=self._grows and self.is_on_screen)
            return
        old, new = before[1], self.canvas()
        if (old.width, old.height) != (new.width, new.height):
            self.refresh(layout=self._grows)
        elif rows := new.rows_unlike(old):
            self.refresh(*[Region(0, y, new.width, 1) for y in rows])

    def canvas(self, width: int | None = None) -> Canvas:
        size = (
            self.size.width if width is None else width,
            None if self._grows else self.size.height,
        )
        if self._drawn is None or self._drawn[0] != size:
            canvas = Canvas(*size)
            if self._scene is not None and size[0] and size[1] != 0:
                self._draw(canvas, self._scene)
            self._drawn = (size, canvas)
        return self._drawn[1]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.canvas(width).height

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles = {}

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas()
        return Strip(
            [Segment(text, self._style(style)) for text, style in canvas.row(y)], canvas.width
        )

    def _style(self, style: str) -> Style:
        if style not in self._styles:
            # Part by part, or else every colour after an `on` would be taken for a background.
            parts = map(self.app.stylesheet.parse_style, re.findall(r"(?:on )?\S+", style))
            self._styles[style] = sum(parts, self.visual_style).rich_style
        return self._styles[style]

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self.canvas().spot_at(*offset)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self._spot_under(event)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        offset = event.get_content_offset(self)
        spot = None if offset is None else self.canvas().hovered_at(*offset)
        self.post_message(self.Hovered(spot))

    def on_leave(self) -> None:
        self.post_message(self.Hovered(None))
