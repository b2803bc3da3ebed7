"""The app. It imports only what the home screen needs, and the router when that is first used."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui.storage import settings
from tui.terminal.base.base_app import BaseApp
from tui.terminal.base.navigation import Navigate
from tui.terminal.base.screen import BaseScreen
from tui.terminal.screens.home import Home

if TYPE_CHECKING:
    from tui.router import Router, Start
    from tui.session.live import LiveSession


class Undercities(BaseApp):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(
        self, start: Start | None = None, first_start: bool = False, **overrides: Any
    ) -> None:
        super().__init__(overrides)
        self._start, self._first_start = start, first_start

    @cached_property
    def router(self) -> Router:
        from tui.router import Router

        return Router(self)

    @property
    def session(self) -> LiveSession | None:
        return self.router.session if "router" in vars(self) else None

    async def on_mount(self) -> None:
        await self.push_screen(Home(first_start=self._first_start))
        self.signal_turn(False)
        for problem in self.profile.problems[:3]:
            self.warn(problem, timeout=20)
        if self._start is not None:
            await self.router.begin(self._start)

    def on_unmount(self) -> None:
        if self.session is not None:
            self.session.close()

    def note_presence(self, event: events.Key | events.MouseDown) -> bool:
        """The key that takes a seat back from a bot does nothing else, unless it is text."""
        if (session := self.session) is None:
            return False
        taking_over = session.any_key_takes_over and not session.trouble
        session.note_key()
        quitting = isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q")
        return taking_over and not quitting and self.focused is None

    async def on_navigate(self, request: Navigate) -> None:
        await self.router.run(request)

    async def action_quit(self) -> None:
        """Ctrl+Q or Ctrl+C asks first where that would leave a game."""
        if self.session is None or self.router.screen is None:
            self.exit()
        else:
            self.router.screen.confirm_leaving(self.exit)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette's commands. Those of the screen's own keys come first."""
        for key, title, action in (
            screen.palette_commands() if isinstance(screen, BaseScreen) else ()
        ):
            yield SystemCommand(f"{title}  ({key})", "", partial(screen.run_action, action))
        yield SystemCommand("Settings", "", self.action_settings)
        for palette in settings.PALETTES:
            change = partial(self.change_settings, theme=palette)
            yield SystemCommand(f"Theme: {palette}", "", change, discover=False)
        yield SystemCommand("Quit", "", self.action_quit)

    def action_command_palette(self) -> None:
        from tui.terminal.screens.palette import Palette  # slow to import

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    def action_settings(self) -> None:
        from tui.terminal.screens.settings import SettingsScreen

        if not isinstance(self.screen, SettingsScreen):
            self.push_screen(SettingsScreen())
