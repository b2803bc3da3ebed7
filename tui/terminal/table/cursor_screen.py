"""A screen with a cursor over the things drawn, and pages on which to look things up."""

from __future__ import annotations

from typing import Any, ClassVar, Final, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from tui.present.keys import DIGITS
from tui.session.source import GameSource
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.table.layout import Layout
from tui.terminal.table.page_view import PageView
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets import cursor
from tui.terminal.widgets.canvas import ACTION, Canvas, Spot
from tui.terminal.widgets.panels import Painter, Panel
from tui.terminal.widgets.surface import Surface

S = TypeVar("S", bound=TableScene)  # the game's scene: all that its panels draw from

_CHOOSING: Final = ("enter", "space", "0", *DIGITS)
_WHEEL_ROWS: Final = 3


class CursorScreen(SourceScreen, Generic[S]):
    """A game gives its layout and its scene, and says what can be chosen."""

    AUTO_FOCUS = ""
    LAYOUT: ClassVar[Layout[Any]]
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
        Binding("m", "page('menu')"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.cursor: Spot | None = None
        self.hovered: Spot | None = None
        self.tapped: Spot | None = None  # on a narrow screen, what a first tap has previewed
        self.refused: Spot | None = None  # what the player just tried to choose, but can't
        self.inspecting = False
        self.page: str | None = None
        self.area: str | None = None  # the area that the player has picked on a narrow screen
        self.surface = Surface(self._draw, id="table")
        self._page_view, self._painter = PageView(), Painter[S]()
        self._typed: list[str] = []

    def scene(self) -> S:
        raise NotImplementedError

    def stops(self) -> list[Spot]:
        """Where the cursor may rest while choosing: nowhere if there is nothing to decide."""
        raise NotImplementedError

    def keys(self) -> dict[Spot, str]:
        """The key that chooses each thing that has one."""
        raise NotImplementedError

    def choose(self, spot: Spot) -> bool:
        """Act on a spot; False if it can't be chosen."""
        raise NotImplementedError

    def step_back(self) -> None:
        """Let go of a half-made choice."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.surface

    def panels(self, scene: S) -> list[Panel[S]]:
        return self.LAYOUT.panels(scene, self._page_view)

    def _draw(self, canvas: Canvas, _: object) -> None:
        if not self.too_small:
            scene = self.scene()
            self._painter.paint(canvas, self.panels(scene), scene)

    def redraw(self) -> None:
        self.surface.present(self)

    def on_screen_resume(self) -> None:
        self.redraw()  # the settings may have changed

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self.too_small

    def on_key(self, event: events.Key) -> None:
        """A key that is typed while a move is on its way to the host waits for the answer."""
        if self.too_small or event.key.startswith("ctrl+") or self.focused is not None:
            return
        if (self.source.busy or self._typed) and not self.trouble and event.key != "q":
            self._typed.append(event.key)
            event.stop()
        elif self.take_key(event.key):
            event.stop()

    def take_key(self, key: str) -> bool:
        """Act on a key before the bindings are tried. True if it is used up."""
        if self.page is None:
            for spot, its_key in self.keys().items():
                if its_key == key:
                    self.press(spot)
                    return True
        return False

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if self._typed and not self.source.busy:
            self.call_next(self._take_typed_keys)

    async def _take_typed_keys(self) -> None:
        while self._typed and not self.source.busy:
            key = self._typed.pop(0)
            too_late = key in _CHOOSING and self.source.update.decision is None
            if too_late or self.app.screen is not self or self.take_key(key):
                continue
            if key in self.active_bindings:
                await self.run_action(self.active_bindings[key].binding.action)

    def point(self, spot: Spot | None) -> None:
        self.cursor, self.area = spot, None
        self.forget_pointer()
        self.redraw()

    def forget_pointer(self) -> None:
        self.hovered = self.refused = self.tapped = None

    def action_point_at(self, kind: str, name: str | int) -> None:
        self.point(Spot(kind, name))

    def _places(self) -> dict[Spot, Region]:
        """The spots that the cursor can go to now, and where they are drawn."""
        drawn = dict(self.surface.canvas().spots)
        if not self.inspecting and (stops := self.stops()):
            return {spot: drawn[spot] for spot in stops if spot in drawn}
        return {spot: area for spot, area in drawn.items() if spot.kind != ACTION}

    def action_move(self, dx: int, dy: int) -> None:
        if self.page is not None:
            pages = [*self.LAYOUT.pages, "menu"]
            if dx:
                self.action_page(pages[(pages.index(self.page) + dx) % len(pages)])
            else:
                self._scroll_page(dy * 2)
            return
        places = self._places()
        if self.cursor is None or self.cursor not in places:
            self.point(_top_left(places) or self.cursor)
            return
        # Past the last stop that is drawn come those in the other areas of a narrow screen.
        elsewhere = [] if self.inspecting else [s for s in self.stops() if s not in places]
        nearest = cursor.step(places[self.cursor], places, dx, dy)
        self.point(nearest or next(iter(elsewhere), self.cursor))

    def action_cycle(self, by: int) -> None:
        if self.page is not None:
            self.action_move(by, 0)
        elif spots := (not self.inspecting and self.stops()) or list(self._places()):
            at = spots.index(self.cursor) + by if self.cursor in spots else 0
            self.point(spots[at % len(spots)])

    def action_choose(self) -> None:
        if self.page is not None:
            self.action_back()
        elif self.cursor is not None:
            self.press(self.cursor)

    def press(self, spot: Spot) -> None:
        if not self.source.busy:
            self.forget_pointer()
            if self.choose(spot):
                self.area = None
            else:
                self.refused = spot
            self.redraw()

    def action_back(self) -> None:
        if self.page is not None:
            self.page = None
        else:
            self.step_back()
        self.area = None
        self.forget_pointer()
        self.redraw()

    def action_inspect(self) -> None:
        if self.inspecting:
            self.action_back()
        else:
            self.inspecting, self.page = True, None
            self.redraw()
            self.point(self.cursor or _top_left(self._places()))

    def action_show_area(self, area: str) -> None:
        self.area, self.page = area, None
        self.redraw()

    def action_page(self, page: str) -> None:
        self.page, self._page_view = None if page == self.page else page, PageView(page == "log")
        self.redraw()

    async def action_command(self, action: str) -> None:
        """Run a command from the menu."""
        self.action_back()
        await self.run_action(action)

    def action_turn_page(self, by: int) -> None:
        self._page_view.turn(by)
        self.redraw()

    def _scroll_page(self, rows: int) -> None:
        if self.page is not None:
            self._page_view.scroll(rows)
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_page(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_page(-_WHEEL_ROWS)

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        await self.take_click(message.spot)

    async def take_click(self, spot: Spot | None) -> None:
        if spot is not None and spot.kind == ACTION:
            await self.run_action(str(spot.name))
        elif spot is None or self.page is not None:
            return
        elif not self.narrow or spot == self.tapped:
            self.press(spot)
        else:  # a finger can't hover
            self.area = self.LAYOUT.area_shown(self.scene())
            self.forget_pointer()
            self.cursor = self.tapped = spot
            self.redraw()

    def on_surface_hovered(self, message: Surface.Hovered) -> None:
        spot = None if message.spot is None or message.spot.kind == ACTION else message.spot
        if spot != self.hovered and self.page is None:
            self.hovered, self.refused = spot, None
            self.redraw()


def _top_left(places: dict[Spot, Region]) -> Spot | None:
    return min(places, key=lambda spot: places[spot].x + 2 * places[spot].y, default=None)
