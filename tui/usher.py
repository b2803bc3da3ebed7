"""Routes between screens: makes connections, and shows the screen for where the session is."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from core import catalog
from net.chronicle import Chronicle
from net.client import JoinError
from net.private import LAN
from net.protocol import Error, Rematch
from net.saves import SaveError
from tui import errands, games, memory
from tui.keepsakes import Keepsakes
from tui.replay import Replay
from tui.screens.cover import Cover
from tui.screens.hall import HallScreen
from tui.screens.history import HistoryScreen
from tui.screens.home import Home
from tui.screens.join import JoinForm
from tui.screens.lobby import Lobby
from tui.screens.new_game import NewGame
from tui.screens.review import ReviewScreen
from tui.screens.seated import Seated
from tui.screens.sheet import Confirm, Waiting
from tui.session import STOP_HOSTING, Session
from tui.shell import Shell
from tui.themes import DEEP_WATER

Start = errands.Errand | Session

_POLL_EVERY: Final = 1 / 100


class Usher:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self.session: Session | None = None
        self.seated: Seated | None = None
        self._keepsakes: Keepsakes | None = None
        self._stage: object = None  # what the seated screen was chosen for
        app.set_interval(_POLL_EVERY, self._follow_host)

    async def begin(self, start: Start) -> None:
        if isinstance(start, Session):
            self._take(start)
        else:
            await self.run(start)

    async def run(self, errand: errands.Errand) -> None:
        app = self._app
        from_home = errands.SetUp | errands.Invite | errands.Recall
        if isinstance(errand, from_home) and not isinstance(app.screen, Home):
            return  # a second Enter, typed ahead
        match errand:
            case errands.SetUp(hosting):
                self._set_up(hosting)
            case errands.Play():
                self._connect(partial(self._play, errand))
            case errands.Learn(game):
                self._connect(partial(self._learn, game))
            case errands.Resume(save):
                self._connect(partial(Session.resume, save))
            case errands.Invite():
                await app.push_screen(JoinForm(errand))
            case errands.Connect(address, join, trust, also):
                self._connect(partial(Session.join, address, join, trust, also))
            case errands.Recall():
                await app.push_screen(HistoryScreen())
            case errands.Watch(save, step):
                if replay := self._replay(save, step):
                    await app.push_screen(games.look(replay.update.table.game).table(replay))
            case errands.LookBack(save, seat):
                if replay := self._replay(save, 0):
                    await app.push_screen(ReviewScreen(replay, seat))
            case errands.Branch(save):
                await self._leave(errands.Leave(asked=True))
                self._connect(partial(Session.resume, save))
            case errands.Leave():
                await self._leave(errand)

    def _set_up(self, hosting: bool) -> None:
        def start(plan: errands.Play | None) -> None:
            if plan is not None:
                memory.remember(lambda kept: setattr(kept, "last_setup", plan.setup))
                self._app.post_message(replace(plan, hosting=hosting))

        form = NewGame(memory.recall().last_setup, from_afar=hosting, from_here=True)
        self._app.push_screen(form, start)

    def _play(self, plan: errands.Play) -> Session:
        setup = plan.setup.model_copy(update={"pace": self._app.settings.pace})
        names = [self._app.settings.name, *plan.also]
        return (
            Session.host_on(LAN, setup, names)
            if plan.hosting
            else Session.play_offline(setup, names)
        )

    def _learn(self, game: str) -> Session:
        session = self._play(errands.Play(games.look(game).first_game))
        memory.remember(lambda kept: kept.guided.setdefault(session.update.table.id, []))
        return session

    def _replay(self, save: Path, step: int) -> Replay | None:
        try:
            replay = Replay(Chronicle(save), step)
        except SaveError as error:
            self._app.warn(str(error))
            return None
        self._app.dress(games.look(replay.update.table.game).theme)
        return replay

    def _connect(self, connect: Callable[[], Session]) -> None:
        app = self._app

        async def wait() -> None:
            try:
                self._take(await asyncio.to_thread(connect))
            except JoinError as error:
                while any(isinstance(screen, Waiting) for screen in app.screen_stack):
                    await app.pop_screen()
                if isinstance(app.screen, JoinForm):
                    app.screen.refuse(error)
                else:
                    app.warn(str(error))

        if self.session is None and not any(isinstance(s, Waiting) for s in app.screen_stack):
            app.push_screen(Waiting("Setting up the table…"))
            app.run_worker(wait())

    def _take(self, session: Session) -> None:
        self.session, self._keepsakes = session, Keepsakes(session)
        for problem in session.host.unopened if session.host else ():
            self._app.warn(problem, timeout=30)
        self._follow_host()

    def _follow_host(self) -> None:
        app, session = self._app, self.session
        if session is None or self._keepsakes is None or not app.is_running:
            return
        news = session.poll()
        for error in (item for item in news if isinstance(item, Error)):
            app.warn(error.reason, timeout=6)
        if session.broken and self._stage != "broken":
            self._stage, self.seated = "broken", None
            app.warn("The game's host has failed. The game is saved.")
            app.call_later(self._leave, errands.Leave(asked=True))
        if self._stage == "broken":
            return
        self._keepsakes.tend(news)
        app.beckon(bool(session.needed()))
        if (stage := _stage(session)) != self._stage:
            self._stage, self.seated = stage, None
            app.call_later(self._sit_down, session, stage)
        elif self.seated is not None:
            self.seated.follow(changed=bool(news))

    async def _sit_down(self, session: Session, stage: object) -> None:
        app, in_hall = self._app, session.client.hall is not None
        if session is not self.session or not stage == self._stage == _stage(session):
            self._stage = self._stage if self._stage != stage else None
            return
        seated: Seated
        if in_hall:
            theme, seated = DEEP_WATER, HallScreen(session)
        elif session.update.table.game in catalog.names():
            look = games.look(session.update.table.game)
            kind = (
                Lobby if session.update.view is None else Cover if _hidden(session) else look.table
            )
            theme, seated = look.theme, kind(session)
        else:
            await self._leave(errands.Leave(asked=True))
            app.warn("That host plays a game that this version lacks.")
            return
        with app.batch_update():
            await self._go_home()
            app.dress(theme)
            await app.push_screen(seated)
        if stage == self._stage:
            self.seated = seated
            seated.follow(changed=True)  # updates may have come in meanwhile

    async def _leave(self, errand: errands.Leave) -> None:
        app, session = self._app, self.session
        if session and errand.again and not session.offline:
            session.clients[0].send(Rematch())
        elif session and session.hosting and not errand.asked:
            sure = partial(app.post_message, replace(errand, asked=True))
            Confirm(STOP_HOSTING).ask(app, sure)
        else:
            self.session = self.seated = self._stage = None
            if session and errand.for_good and (cause := await asyncio.to_thread(session.give_up)):
                app.warn(f"The seat is still yours: {cause}.")
            if session:
                await asyncio.to_thread(session.close)
            await self._go_home()
            app.beckon(False)
            app.dress(DEEP_WATER)
            if errand.again:
                self._set_up(hosting=False)

    async def _go_home(self) -> None:
        while not isinstance(self._app.screen, Home):
            await self._app.pop_screen()


def _hidden(session: Session) -> bool:
    return session.covered and not session.update.table.over and bool(session.seated())


def _stage(session: Session) -> object:
    if session.client.hall is not None:
        return "hall"
    table = session.update.table
    return table.id, table.started, session.client, table.started and _hidden(session)
