"""Routes between screens: makes connections, and shows the screen for where the session is."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from core import catalog
from net.child_host import LAN
from net.client.client import JoinError
from net.protocol import Error, Rematch
from net.storage.save_file import SaveError
from net.storage.saved_game import SavedGame
from tui.base import navigation
from tui.base.base_app import BaseApp
from tui.base.screen import Confirm, Waiting
from tui.base.themes import DEEP_WATER
from tui.screens import game_ui
from tui.screens.history import HistoryScreen
from tui.screens.home import Home
from tui.screens.join import JoinForm
from tui.screens.lobby import Lobby
from tui.screens.new_game import NewGame
from tui.screens.review import ReviewScreen
from tui.screens.source_screen import SourceScreen
from tui.screens.table_list import TableList
from tui.session.live import STOP_HOSTING, LiveSession
from tui.session.recorder import ResultRecorder
from tui.session.replay import Replay
from tui.storage import app_state
from tui.table.cover import Cover

Start = navigation.Navigate | LiveSession

_POLL_EVERY: Final = 1 / 100


class Router:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self.session: LiveSession | None = None
        self.screen: SourceScreen | None = None
        self._recorder: ResultRecorder | None = None
        self._stage: object = None  # what the current screen was chosen for
        app.set_interval(_POLL_EVERY, self._follow_host)

    async def begin(self, start: Start) -> None:
        if isinstance(start, LiveSession):
            self._take(start)
        else:
            await self.run(start)

    async def run(self, request: navigation.Navigate) -> None:
        app = self._app
        from_home = navigation.OpenNewGameForm | navigation.OpenJoinForm | navigation.OpenHistory
        if isinstance(request, from_home) and not isinstance(app.screen, Home):
            return  # a second Enter, typed ahead
        match request:
            case navigation.OpenNewGameForm(hosting):
                self._set_up(hosting)
            case navigation.Play():
                self._connect(partial(self._play, request))
            case navigation.StartTutorial(game):
                self._connect(partial(self._learn, game))
            case navigation.Resume(save):
                self._connect(partial(LiveSession.resume, save))
            case navigation.OpenJoinForm():
                await app.push_screen(JoinForm(request))
            case navigation.Connect(address, join, trust, also):
                self._connect(partial(LiveSession.join, address, join, trust, also))
            case navigation.OpenHistory():
                await app.push_screen(HistoryScreen())
            case navigation.OpenReplay(save, step):
                if replay := self._replay(save, step):
                    await app.push_screen(game_ui.for_game(replay.update.table.game).table(replay))
            case navigation.OpenReview(save, seat):
                if replay := self._replay(save, 0):
                    await app.push_screen(ReviewScreen(replay, seat))
            case navigation.Branch(save):
                await self._leave(navigation.Leave(asked=True))
                self._connect(partial(LiveSession.resume, save))
            case navigation.Leave():
                await self._leave(request)

    def _set_up(self, hosting: bool) -> None:
        def start(plan: navigation.Play | None) -> None:
            if plan is not None:
                app_state.update(lambda state: setattr(state, "last_setup", plan.setup))
                self._app.post_message(replace(plan, hosting=hosting))

        form = NewGame(app_state.load().last_setup, lan_seats=hosting, local_seats=True)
        self._app.push_screen(form, start)

    def _play(self, plan: navigation.Play) -> LiveSession:
        setup = plan.setup.model_copy(update={"pace": self._app.settings.pace})
        names = [self._app.settings.name, *plan.also]
        return (
            LiveSession.host_on(LAN, setup, names)
            if plan.hosting
            else LiveSession.play_offline(setup, names)
        )

    def _learn(self, game: str) -> LiveSession:
        session = self._play(navigation.Play(game_ui.for_game(game).tutorial_setup))
        app_state.update(lambda state: state.guided.setdefault(session.update.table.id, []))
        return session

    def _replay(self, save: Path, step: int) -> Replay | None:
        try:
            replay = Replay(SavedGame(save), step)
        except SaveError as error:
            self._app.warn(str(error))
            return None
        self._app.apply_theme(game_ui.for_game(replay.update.table.game).theme)
        return replay

    def _connect(self, connect: Callable[[], LiveSession]) -> None:
        app = self._app

        async def wait() -> None:
            try:
                self._take(await asyncio.to_thread(connect))
            except JoinError as error:
                while any(isinstance(each, Waiting) for each in app.screen_stack):
                    await app.pop_screen()
                if isinstance(app.screen, JoinForm):
                    app.screen.refuse(error)
                else:
                    app.warn(str(error))

        if self.session is None and not any(isinstance(s, Waiting) for s in app.screen_stack):
            app.push_screen(Waiting("Setting up the table…"))
            app.run_worker(wait())

    def _take(self, session: LiveSession) -> None:
        self.session, self._recorder = session, ResultRecorder(session)
        for problem in session.host.unopened if session.host else ():
            self._app.warn(problem, timeout=30)
        self._follow_host()

    def _follow_host(self) -> None:
        app, session = self._app, self.session
        if session is None or self._recorder is None or not app.is_running:
            return
        news = session.poll()
        for error in (item for item in news if isinstance(item, Error)):
            app.warn(error.reason, timeout=6)
        if session.broken and self._stage != "broken":
            self._stage, self.screen = "broken", None
            app.warn("The game's host has failed. The game is saved.")
            app.call_later(self._leave, navigation.Leave(asked=True))
        if self._stage == "broken":
            return
        self._recorder.tick(news)
        app.signal_turn(bool(session.needed()))
        if (stage := _stage(session)) != self._stage:
            self._stage, self.screen = stage, None
            app.call_later(self._show_screen_for, session, stage)
        elif self.screen is not None:
            self.screen.follow(changed=bool(news))

    async def _show_screen_for(self, session: LiveSession, stage: object) -> None:
        app, in_hall = self._app, session.client.hall is not None
        if session is not self.session or not stage == self._stage == _stage(session):
            self._stage = self._stage if self._stage != stage else None
            return
        screen: SourceScreen
        if in_hall:
            theme, screen = DEEP_WATER, TableList(session)
        elif session.update.table.game in catalog.GAMES:
            game = game_ui.for_game(session.update.table.game)
            kind = (
                Lobby if session.update.view is None else Cover if _hidden(session) else game.table
            )
            theme, screen = game.theme, kind(session)
        else:
            await self._leave(navigation.Leave(asked=True))
            app.warn("That host plays a game that this version lacks.")
            return
        with app.batch_update():
            await self._go_home()
            app.apply_theme(theme)
            await app.push_screen(screen)
        if stage == self._stage:
            self.screen = screen
            screen.follow(changed=True)  # updates may have come in meanwhile

    async def _leave(self, request: navigation.Leave) -> None:
        app, session = self._app, self.session
        if session and request.again and not session.offline:
            session.clients[0].send(Rematch())
        elif session and session.hosting and not request.asked:
            sure = partial(app.post_message, replace(request, asked=True))
            Confirm(STOP_HOSTING).ask(app, sure)
        else:
            self.session = self.screen = self._stage = None
            if session and request.for_good and (cause := await asyncio.to_thread(session.give_up)):
                app.warn(f"The seat is still yours: {cause}.")
            if session:
                await asyncio.to_thread(session.close)
            await self._go_home()
            app.signal_turn(False)
            app.apply_theme(DEEP_WATER)
            if request.again:
                self._set_up(hosting=False)

    async def _go_home(self) -> None:
        while not isinstance(self._app.screen, Home):
            await self._app.pop_screen()


def _hidden(session: LiveSession) -> bool:
    return session.covered and not session.update.table.over and bool(session.seated())


def _stage(session: LiveSession) -> object:
    if session.client.hall is not None:
        return "hall"
    table = session.update.table
    return table.id, table.started, session.client, table.started and _hidden(session)
