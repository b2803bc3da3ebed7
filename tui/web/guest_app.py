"""The app as a browser's guest gets it: one host's tables, and nothing else."""

from __future__ import annotations

import gc
import os
import time
from functools import cached_property
from typing import Final

from textual import events
from textual.geometry import Region
from textual.widgets import Input

from net.protocol import Join
from net.transport.keys import browser_identity
from tui.app import Undercities
from tui.router import Router
from tui.session.live import LiveSession
from tui.terminal.base import navigation
from tui.terminal.screens.home import Home
from tui.web.guest_config import GUEST_VARIABLE, MOST_COLUMNS, MOST_ROWS, GuestConfig

_KEYBOARD_CODE: Final = 7431  # of the escape sequence that `static/table.js` listens for
_LARGEST: Final = Region(0, 0, MOST_COLUMNS, MOST_ROWS)
_HEARTBEAT: Final = 2.0
_COLLECT_EVERY: Final = 2.0  # seconds; a closed screen is megabytes of cycles


class GuestHome(Home):
    def options(self) -> list[tuple[str, str]]:
        return [
            ("Back to the tables", "rejoin"),
            ("Rules and cards", "rules"),
            ("Settings", "settings"),
        ]


class GuestRouter(Router):
    def __init__(self, app: GuestApp, config: GuestConfig) -> None:
        super().__init__(app)
        self._config = config

    async def run(self, request: navigation.Navigate) -> None:
        """Whatever a screen asks for, a guest can only come and go."""
        if isinstance(request, navigation.Rejoin):
            self.connect(self._join)
        elif isinstance(request, navigation.Leave):
            await super().run(request)

    def _join(self) -> LiveSession:
        join = Join(name=self._app.settings.name, code=self._config.code)
        return LiveSession.join_from_browser(
            self._config.host, self._config.host_key, join, browser_identity()
        )


class GuestApp(Undercities):
    def __init__(self, config: GuestConfig) -> None:
        super().__init__(navigation.Rejoin(), name=config.name)
        self._config = config
        self._told: tuple[bool, float] = (False, 0.0)  # the page, last, and when

    @cached_property
    def router(self) -> Router:
        return GuestRouter(self, self._config)

    @property
    def ascii_only(self) -> bool:
        """The host's own locale says nothing about a browser."""
        return self.settings.ascii

    def home(self) -> Home:
        return GuestHome()

    def on_mount(self) -> None:  # type: ignore[override]
        self.set_interval(0.1, self._tell_page)
        self.set_interval(_COLLECT_EVERY, lambda: gc.collect())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and not _LARGEST.contains_region(event.size.region):
            return  # it came as an escape sequence, past the gateway's limit
        if not isinstance(event, events.AppBlur):  # a phone's terminal has no focus to begin with
            await super().on_event(event)

    def _tell_page(self) -> None:
        """Say whether a text field has the focus. Repeating that shows if the gateway has died."""
        typing, now = isinstance(self.focused, Input), time.monotonic()
        if typing != self._told[0] or now - self._told[1] > _HEARTBEAT:
            self._told = typing, now
            try:
                self.write_codes(f"\x1b]{_KEYBOARD_CODE};{int(typing)}\x07")
            except OSError:
                os._exit(1)

    def close_session(self, session: LiveSession) -> None:
        """The host isn't told, so that it still has the seat after a reload, even in a lobby."""
        session.client.disconnect()


def main() -> None:
    gc.freeze()  # so that a collection takes only a few milliseconds
    GuestApp(GuestConfig.model_validate_json(os.environ[GUEST_VARIABLE])).run()


if __name__ == "__main__":
    main()
