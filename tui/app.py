"""The app: routes between screens, and passes on what the host says."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, Final

from textual import events, on
from textual.app import App
from textual.binding import Binding, BindingType

from core import catalog
from net.client import JoinError
from net.private import LAN
from net.protocol import Error, Rematch
from net.seating import DEFAULT_PACE, TableSetup
from tui import games
from tui.screens.hall import HallScreen
from tui.screens.home import Home
from tui.screens.join import Invitation, JoinForm
from tui.screens.lobby import Lobby
from tui.screens.new_game import NewGame
from tui.screens.sheet import STOP_HOSTING, Confirm, Seated, Waiting
from tui.session import Session
from tui.themes import DEEP_WATER

# An offline game to start or resume, a connection that is made, or one to make.
Start = TableSetup | Path | Session | Invitation | None

_POLL_EVERY: Final = 1 / 40


class Undercities(App[None]):
    TITLE = "Undercities"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self, start: Start = None, pace: float = DEFAULT_PACE) -> None:
        super().__init__()
        self.session = start if isinstance(start, Session) else None
        self._start = start
        self._setup = start if isinstance(start, TableSetup) else None
        self._pace = pace
        self._seated: Seated | None = None
        self._stage: object = None  # the hall, or the table and whether its game has begun
        self.register_theme(DEEP_WATER)
        self.theme = DEEP_WATER.name

    async def on_mount(self) -> None:
        await self.push_screen(Home())
        if isinstance(self._start, TableSetup | Path):
            self._connect(partial(Session.play_offline, self._start))
        elif isinstance(self._start, Invitation):
            await self.push_screen(JoinForm(self._start))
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
    def _new_game(self, message: Home.NewGame | None = None) -> None:
        hosting = message is not None and message.hosting

        def start(setup: TableSetup | None) -> None:
            if setup is not None:
                self._setup = setup
                self._connect(
                    partial(
                        partial(Session.host_on, LAN) if hosting else Session.play_offline, setup
                    )
                )

        self.push_screen(NewGame(self._pace, self._setup, with_people=hosting), start)

    @on(Home.Continue)
    def _continue(self, message: Home.Continue) -> None:
        self._connect(partial(Session.play_offline, message.save))

    @on(JoinForm.Chosen)
    def _join(self, message: JoinForm.Chosen) -> None:
        self._connect(partial(Session.join, message.address, message.join, message.trust))

    def _connect(self, connect: Callable[[], Session]) -> None:
        async def wait() -> None:
            try:
                self.session = await asyncio.to_thread(connect)
                for problem in self.session.host.unopened if self.session.host else ():
                    self.notify(problem, severity="warning", timeout=30, markup=False)
            except JoinError as error:
                await self.pop_screen()
                if isinstance(self.screen, JoinForm):
                    self.screen.refuse(error)
                else:
                    self.notify(str(error), severity="error", timeout=15, markup=False)

        if not isinstance(self.screen, Waiting):
            self.push_screen(Waiting("Setting up the table…"))
            self.run_worker(wait())

    def _follow_host(self) -> None:
        if self.session is None or not self.is_running:
            return
        client = self.session.client
        news = client.poll()
        for error in (item for item in news if isinstance(item, Error)):
            self.notify(error.reason, severity="error", markup=False)
        if self.session.broken and self._stage != "broken":
            self._stage, self._seated = "broken", None
            self.notify(
                "The game's host has failed. The game is saved.", severity="error", timeout=15
            )
            self.call_later(self._leave)
        if self._stage == "broken":
            return
        stage = "hall" if client.hall else (client.update.table.id, client.update.table.started)
        if stage != self._stage:
            self._stage, self._seated = stage, None
            self.call_later(self._sit_down, self.session)
        elif self._seated is not None:
            self._seated.follow(changed=bool(news))

    async def _sit_down(self, session: Session) -> None:
        client = session.client
        if session is not self.session:
            return
        seated: Seated
        if client.hall is not None:
            theme, seated = DEEP_WATER, HallScreen(session)
        elif client.update.table.game in catalog.names():
            look = games.look(client.update.table.game)
            theme = look.theme
            seated = Lobby(session) if client.update.view is None else look.table(session)
        else:
            await self._leave()
            self.notify("That host plays a game that this version lacks.", severity="error")
            return
        with self.batch_update():
            await self._go_home()
            self.register_theme(theme)
            self.theme = theme.name
            self.refresh_css(animate=False)
            await self.push_screen(seated)
        self._seated = seated
        seated.follow(changed=True)  # updates may have come in meanwhile

    @on(Seated.Left)
    async def _leave(self, message: Seated.Left | None = None) -> None:
        if message and message.again and self.session and not self.session.offline:
            self.session.client.send(Rematch())
            return
        if message and not message.asked and self.session and self.session.hosting:
            sure = Seated.Left(for_good=message.for_good, asked=True)

            def answered(yes: bool | None) -> None:
                if yes:
                    self.post_message(sure)

            self.push_screen(Confirm(STOP_HOSTING), answered)
            return
        session, self.session, self._seated, self._stage = self.session, None, None, None
        if session is not None:
            if (
                message
                and message.for_good
                and (cause := await asyncio.to_thread(session.client.give_up))
            ):
                self.notify(
                    f"The seat is still yours: {cause}.", severity="error", timeout=15, markup=False
                )
            await asyncio.to_thread(session.close)
        await self._go_home()
        if message is not None and message.again:
            self._new_game()

    async def _go_home(self) -> None:
        while not isinstance(self.screen, Home):
            await self.pop_screen()

    async def action_quit(self) -> None:
        """Ctrl+Q or Ctrl+C asks first where that would give up a game."""
        if self._seated is None:
            self.exit()
        else:
            self._seated.confirm_leaving(self.exit)
