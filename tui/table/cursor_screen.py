"""A screen with a cursor over the things drawn, and pages on which to look things up."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region

from tui.screens.source_screen import SourceScreen
from tui.session.source import GameSource
from tui.widgets import cursor
from tui.widgets.canvas import ACTION, Canvas, Spot
from tui.widgets.surface import Surface

S = TypeVar("S")  # the game's scene: all that its surfaces draw from


class CursorScreen(SourceScreen, Generic[S]):
    """A game composes surfaces, among them `#page` inside `#pages`, and says what can be chosen."""

    AUTO_FOCUS = ""
    PLAY_AREA: ClassVar[tuple[str, ...]]  # the ids of what a page takes the place of
    PAGES: ClassVar[dict[str, Callable[[Canvas, Any], None]]]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("tab", "cycle(1)"),
        Binding("shift+tab", "cycle(-1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("home", "turn_page(-9999)"),
        Binding("end", "turn_page(9999)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("enter,space", "choose"),
        Binding("escape,backspace", "back"),
        Binding("i", "inspect", "Inspect anything"),
        *[Binding(str(number), f"choose_number({number})") for number in range(1, 10)],
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.cursor: Spot | None = None
        self.hovered: Spot | None = None
        self.refused: Spot | None = None  # what the player just tried to choose, but can't
        self.inspecting = False
        self.page: str | None = None
        self._typed: list[Callable[[], None]] = []

    def scene(self) -> S:
        raise NotImplementedError

    def stops(self) -> list[Spot]:
        """Where the cursor may rest while choosing: nowhere if there is nothing to decide."""
        raise NotImplementedError

    def numbered(self) -> list[Spot]:
        """What the number keys choose from."""
        raise NotImplementedError

    def choose(self, spot: Spot) -> bool:
        """Act on a spot; False if it can't be chosen."""
        raise NotImplementedError

    def step_back(self) -> None:
        """Let go of a half-made choice."""
        raise NotImplementedError

    @property
    def roomy(self) -> bool:
        return self.has_class("-wide") and self.has_class("-tall")

    def redraw(self) -> None:
        scene = self.scene()
        # A class on the screen would be neater, but restyling every widget is slow.
        for part in (part for part in self.children if part.id in ("pages", *self.PLAY_AREA)):
            part.display = (part.id == "pages") == (self.page is not None)
        for surface in self.query(Surface):
            if surface.id == "page" and self.page is not None:
                surface.present(scene, self.PAGES[self.page])
            elif surface.id in ("header", "prompt") or (surface.id != "page" and not self.page):
                surface.present(scene)

    def on_screen_resume(self) -> None:
        self.redraw()  # the settings may have changed

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self.too_small

    def defer(self, action: Callable[[], None]) -> bool:
        """Keep a key that was typed while a move is on its way to the host. True if it was."""
        if not self.source.busy or self.trouble:
            return False
        self._typed.append(action)
        return True

    def take_typed_keys(self) -> None:
        """Act on the keys that were kept. They are dropped once the seat has nothing to decide."""
        while self._typed and not self.source.busy:
            action = self._typed.pop(0)
            if self.source.update.decision is not None and self.app.screen is self:
                action()

    def point(self, spot: Spot | None) -> None:
        self.cursor, self.hovered, self.refused = spot, None, None
        self.redraw()

    def action_point_at(self, kind: str, name: str | int) -> None:
        self.point(Spot(kind, name))

    def _places(self) -> dict[Spot, Region]:
        """The spots that the cursor can go to now, and where they are drawn."""
        surfaces = [surface for surface in self.query(Surface) if surface.is_on_screen]
        drawn = {spot: area for surface in surfaces for spot, area in surface.spots()}
        if not self.inspecting and (stops := self.stops()):
            return {spot: drawn[spot] for spot in stops if spot in drawn}
        return {spot: area for spot, area in drawn.items() if spot.kind != ACTION}

    def action_move(self, dx: int, dy: int) -> None:
        if self.page is not None:
            pages = list(self.PAGES)
            if dx:
                self.action_page(pages[(pages.index(self.page) + dx) % len(pages)])
            else:
                self._pages.release_anchor()
                self._pages.scroll_relative(y=dy * 2, animate=False)
            return
        if self.defer(partial(self.action_move, dx, dy)):
            return
        places = self._places()
        if self.cursor is None or self.cursor not in places:
            self.point(next(iter(places), self.cursor))
            return
        self.point(cursor.step(places[self.cursor], places, dx, dy) or self.cursor)

    def action_cycle(self, by: int) -> None:
        if self.page is not None:
            self.action_move(by, 0)
        elif spots := list(self._places()):
            at = spots.index(self.cursor) + by if self.cursor in spots else 0
            self.point(spots[at % len(spots)])

    def action_choose(self) -> None:
        if self.page is not None:
            self.action_back()
        elif not self.defer(self.action_choose) and self.cursor is not None:
            self.press(self.cursor)

    def action_choose_number(self, number: int) -> None:
        if self.page is not None or self.defer(partial(self.action_choose_number, number)):
            return
        if number <= len(spots := self.numbered()):
            self.press(spots[number - 1])

    def press(self, spot: Spot) -> None:
        if not self.source.busy:
            self.hovered = None
            self.refused = None if self.choose(spot) else spot
            self.redraw()

    def action_back(self) -> None:
        if self.page is not None:
            self.page = None
        else:
            self.step_back()
        self.hovered = self.refused = None
        self.redraw()

    def action_inspect(self) -> None:
        if self.inspecting:
            self.action_back()
        else:
            self.inspecting, self.page = True, None
            self.point(self.cursor or next(iter(self._places()), None))

    @property
    def _pages(self) -> VerticalScroll:
        return self.query_one("#pages", VerticalScroll)

    def action_page(self, page: str) -> None:
        self.page = None if page == self.page or page not in self.PAGES else page
        self.redraw()
        self._pages.anchor(self.page == "log")  # it stays at the end while the page is laid out
        if self.page != "log":
            self._pages.scroll_home(animate=False)

    def action_turn_page(self, by: int) -> None:
        self._pages.release_anchor()
        self._pages.scroll_relative(y=by * (self._pages.size.height - 2), animate=False)

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        spot = message.spot
        if spot.kind == ACTION:
            await self.run_action(str(spot.name))
        elif self.page is None:
            self.press(spot)

    def on_surface_hovered(self, message: Surface.Hovered) -> None:
        spot = None if message.spot is None or message.spot.kind == ACTION else message.spot
        if spot != self.hovered and self.page is None:
            self.hovered, self.refused = spot, None
            self.redraw()
