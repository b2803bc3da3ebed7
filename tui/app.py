"""The app: routes between screens, and passes on what the host says."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Final

from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType

from core import catalog
from net.client import JoinError
from net.protocol import Error
from net.table import DEFAULT_PACE, TableSetup
from tui import games
from tui.screens.home import Home
from tui.screens.join import JoinForm
from tui.screens.lobby import Lobby
from tui.screens.new_game import NewGame
from tui.screens.sheet import Seated, Waiting
from tui.session import Session
from tui.themes import DEEP_WATER

_POLL_EVERY: Final = 1 / 40


class Undercities(App[None]):
    TITLE = "Undercities"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(
        self, start: TableSetup | Session | None = None, pace: float = DEFAULT_PACE
    ) -> None:
        super().__init__()
        self.session = start if isinstance(start, Session) else None
        self._setup = start if isinstance(start, TableSetup) else None
        self._pace = pace
        self._seated: Seated | None = None
        self._stage: tuple[str, bool] | None = None  # the table, and whether its game has begun
        self.register_theme(DEEP_WATER)
        self.theme = DEEP_WATER.name

    async def on_mount(self) -> None:
        await self.push_screen(Home())
        if self._setup is not None:
            self._connect(partial(Session.offline, self._setup))
        self._follow_host()
        self.set_interval(_POLL_EVERY, self._follow_host)

    async def on_event(self, event: events.Event) -> None:
        # An Enter typed during start-up, while the terminal still edits lines, comes as Ctrl+J.
        if isinstance(event, events.Key) and event.key == "ctrl+j":
            event = events.Key("enter", "\r")
        await super().on_event(event)

    def on_unmount(self) -> None:
        if self.session is not None:
            self.session.close()

    @on(Home.NewGame)
    def _new_game(self) -> None:
        self.push_screen(NewGame(self._pace, self._setup))

    @on(NewGame.Chosen)
    def _play_offline(self, message: NewGame.Chosen) -> None:
        self._setup = message.setup
        self._connect(partial(Session.offline, message.setup))

    @on(JoinForm.Chosen)
    def _join(self, message: JoinForm.Chosen) -> None:
        self._connect(partial(Session.join, message.address, message.name))

    def _connect(self, connect: Callable[[], Session]) -> None:
        async def wait() -> None:
            try:
                self.session = await asyncio.to_thread(connect)
            except JoinError as error:
                self.pop_screen()
                self.notify(str(error), severity="error", timeout=10, markup=False)

        if not isinstance(self.screen, Waiting):
            self.push_screen(Waiting("Setting up the table…"))
            self.run_worker(wait())

    def _follow_host(self) -> None:
        if self.session is None:
            return
        news = self.session.client.poll()
        update = self.session.client.update
        stage = (update.table.id, update.view is not None)
        if stage != self._stage:
            self._stage, self._seated = stage, None
            self.call_later(self._sit_down, self.session)
        elif self._seated is not None:
            for error in (item for item in news if isinstance(item, Error)):
                self.notify(error.reason, severity="error", markup=False)
            self._seated.follow(changed=bool(news))

    async def _sit_down(self, session: Session) -> None:
        update = session.client.update
        if update.table.game not in catalog.names():
            await self._leave()
            self.notify("That host plays a game that this version lacks.", severity="error")
            return
        look = games.look(update.table.game)
        with self.batch_update():
            await self._go_home()
            self.register_theme(look.theme)
            self.theme = look.theme.name
            self.refresh_css(animate=False)
            seated = Lobby(session) if session.client.update.view is None else look.table(session)
            await self.push_screen(seated)
        self._seated = seated
        seated.show()  # updates may have come in meanwhile

    @on(Seated.Left)
    async def _leave(self, message: Seated.Left | None = None) -> None:
        session, self.session, self._seated, self._stage = self.session, None, None, None
        await self._go_home()
        if message is not None and message.again:
            self._new_game()
        if session is not None:
            await asyncio.to_thread(session.close)

    async def _go_home(self) -> None:
        while not isinstance(self.screen, Home):
            await self.pop_screen()

    async def action_quit(self) -> None:
        """Ctrl+Q or Ctrl+C asks first where that would give up a game."""
        if self._seated is None:
            self.exit()
        else:
            self._seated.confirm_leaving(self.exit)
