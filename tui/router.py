"""Routes between screens: makes connections, and shows the screen for where the session is."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from textual.theme import Theme
from textual.widgets import Input

from core import catalog
from net.child_host import LAN
from net.client.errors import JoinError, Player, WhichPlayer
from net.protocol import Error, Rematch
from net.storage.content import deal_day, deals
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from net.transport.address import DEFAULT_WEB_PORT, Address
from tui.present import games
from tui.present.moves import refusal_text
from tui.session.lines import Lines
from tui.session.live import STOP_HOSTING, LiveSession, Players
from tui.session.puzzles import PuzzleTry
from tui.session.recorder import ResultRecorder
from tui.session.replay import Replay
from tui.session.retry import retry_in
from tui.session.source import GameSource
from tui.session.stage import SEAT_LOST, Place, Stage, stage_of
from tui.storage import app_state, matching
from tui.storage.catch_up import catch_up
from tui.storage.saved_games import hosted_saves
from tui.terminal.base import navigation
from tui.terminal.base.base_app import BaseApp
from tui.terminal.base.input_queue import caught_up
from tui.terminal.base.screen import Confirm, Waiting
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.screens import game_ui
from tui.terminal.screens.home import Home
from tui.terminal.screens.join import JoinForm
from tui.terminal.screens.lobby.club import ClubScreen
from tui.terminal.screens.lobby.screens import Lobby
from tui.terminal.screens.lobby.table_list import TableList
from tui.terminal.screens.new_game import NewGame
from tui.terminal.screens.records.review import ReviewScreen
from tui.terminal.screens.saved_games import SavedGames
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.screens.which_player import WhichPlayerScreen
from tui.terminal.table.cover import Cover
from tui.terminal.widgets.forms.chat_input import ChatInput

Start = navigation.Navigate | LiveSession

_POLL_EVERY: Final = 1 / 100
_REACTION_TIME: Final = 0.25  # seconds; a key that comes sooner after a new screen was for the old
_TYPING_PAUSE: Final = 1.0
_RESULT_SECONDS: Final = 15
_FROM_HOME: Final = (
    navigation.OpenNewGameForm,
    navigation.OpenJoinForm,
    navigation.OpenHistory,
    navigation.OpenPractice,
    navigation.OpenChallenges,
    navigation.OpenSavedGames,
    navigation.Rejoin,
)


class Router:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self.session: LiveSession | None = None
        self.screen: SourceScreen | None = None
        self._recorder: ResultRecorder | None = None
        self._stage: Stage | None = None  # what the current screen was chosen for
        self._broken = False  # the app's own host has failed
        self._place: Place | None = None  # of the screen that is shown
        app.set_interval(_POLL_EVERY, self._follow_host)

    async def begin(self, start: Start) -> None:
        if isinstance(start, LiveSession):
            self._take(start)
        else:
            await self.run(start)

    async def run(self, request: navigation.Navigate) -> None:
        app = self._app
        if isinstance(request, _FROM_HOME) and not isinstance(app.screen, Home):
            return  # a second Enter, typed ahead
        match request:
            case navigation.OpenNewGameForm(hosting=True, asked=False) if hosted_saves():
                await app.push_screen(SavedGames(before_hosting=True), self._go_on)
            case navigation.OpenSavedGames():
                await app.push_screen(SavedGames())
            case navigation.Rejoin():
                await app.push_screen(JoinForm(_last_invitation()))
            case navigation.OpenNewGameForm(hosting):
                self._set_up(hosting)
            case navigation.Play():
                self.connect(partial(self._play, request))
            case navigation.StartTutorial(game):
                self.connect(partial(self._learn, game))
            case navigation.Resume(save, hosting=True):
                names = [app.settings.name, *app_state.load().company]
                self.connect(
                    partial(
                        LiveSession.host_again,
                        LAN,
                        save,
                        names,
                        _web_port(app_state.load().browsers),
                    )
                )
            case navigation.Resume(save):
                self.connect(partial(LiveSession.resume, save))
            case navigation.OpenJoinForm():
                await app.push_screen(JoinForm(request))
            case navigation.Connect(address, join, trust, also):
                self.connect(partial(LiveSession.join, address, join, trust, also))
            case navigation.OpenHistory():
                from tui.terminal.screens.records.history import HistoryScreen  # slow to import

                await app.push_screen(HistoryScreen(await asyncio.to_thread(catch_up)))
            case navigation.OpenPractice():
                from tui.terminal.screens.records.practice import PracticeScreen  # slow to import

                await app.push_screen(PracticeScreen((await asyncio.to_thread(catch_up)).history))
            case navigation.OpenChallenges(at):
                from tui.terminal.screens.challenges import ChallengesScreen  # slow to import

                await app.push_screen(ChallengesScreen(at))
            case navigation.PlayDaily(game):
                await self.run(navigation.Play(deals.of_the_day(game, deal_day.today())))
            case navigation.PlayMatch(game):
                await self.run(navigation.Play(await asyncio.to_thread(matching.even_game, game)))
            case navigation.TryAgain(save, mistake):
                await self._open_past(lambda: retry_in(SavedGame(save), mistake))
            case navigation.OpenLines(save, graded):
                await self._open_past(lambda: Lines(SavedGame(save), graded))
            case navigation.OpenPuzzle(puzzle):
                await self._open_past(lambda: PuzzleTry(puzzle))
            case navigation.OpenReplay(save, step):
                if replay := self._replay(save, step):
                    await app.push_screen(self._table(replay))
            case navigation.OpenReview(save, seat, topic):
                if replay := self._replay(save, 0):
                    await app.push_screen(ReviewScreen(replay, seat, topic))
            case navigation.Branch(save):
                await self._leave(navigation.Leave(asked=True))
                self.connect(partial(LiveSession.resume, save))
            case navigation.Leave():
                await self._leave(request)

    def _table(self, source: GameSource) -> SourceScreen:
        presenter = games.presenter_for(source, self._app.profile)
        return game_ui.for_game(source.update.table.game).table(presenter)

    def _go_on(self, request: navigation.Navigate | None) -> None:
        if request is not None:
            self._app.post_message(request)

    def _set_up(self, hosting: bool) -> None:
        def start(plan: navigation.Play | None) -> None:
            if plan is not None:
                app_state.update(lambda state: setattr(state, "last_setup", plan.setup))
                if hosting:
                    app_state.update(lambda state: setattr(state, "browsers", plan.browsers))
                self._app.post_message(replace(plan, hosting=hosting))

        last = app_state.load()
        form = NewGame(last.last_setup, lan_seats=hosting, local_seats=True, browsers=last.browsers)
        self._app.push_screen(form, start)

    def _play(self, plan: navigation.Play, players: Players | None = None) -> LiveSession:
        setup = plan.setup.model_copy(update={"pace": self._app.settings.pace})
        names = [self._app.settings.name, *plan.also]
        return (
            LiveSession.host_on(LAN, setup, names, _web_port(plan.browsers), players)
            if plan.hosting
            else LiveSession.play_offline(setup, names)
        )

    def _learn(self, game: str) -> LiveSession:
        session = self._play(navigation.Play(games.for_game(game).tutorial_setup))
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

    async def _open_past(self, load: Callable[[], GameSource]) -> None:
        try:
            source = load()
        except SaveError as error:
            self._app.warn(str(error))
        else:
            self._app.apply_theme(game_ui.for_game(source.update.table.game).theme)
            await self._app.push_screen(self._table(source))

    def connect(self, connect: Callable[..., LiveSession], players: Players | None = None) -> None:
        """`connect` is called again with `players`, if it has raised a `WhichPlayer`."""
        app, attempt = self._app, partial(connect, players=players) if players else connect

        def go_on_as(name: str, player: Player | None) -> None:
            if player is not None:
                self.connect(connect, {**(players or {}), name: player.key})

        async def wait() -> None:
            try:
                self._take(await asyncio.to_thread(attempt))
            except JoinError as error:
                while any(isinstance(each, Waiting) for each in app.screen_stack):
                    await app.pop_screen()
                if isinstance(error, WhichPlayer):
                    app.push_screen(WhichPlayerScreen(error), partial(go_on_as, error.name))
                elif isinstance(app.screen, JoinForm):
                    app.screen.refuse(error)
                else:
                    app.warn(str(error))

        if self.session is None and not any(isinstance(s, Waiting) for s in app.screen_stack):
            app.push_screen(Waiting("Setting up the table…"))
            app.run_worker(wait())

    def _take(self, session: LiveSession) -> None:
        self.session = session
        self._recorder = ResultRecorder(session)
        if session.host is None:
            _remember_host(session)
        for problem in session.host.unopened if session.host else ():
            self._app.warn(problem, timeout=30)
        self._follow_host()

    def _follow_host(self) -> None:
        app, session = self._app, self.session
        if session is None or not app.is_running:
            return
        news = session.poll()
        for error in (item for item in news if isinstance(item, Error)):
            app.warn(refusal_text(error), timeout=6)
        if session.broken and not self._broken:
            self._broken, self.screen = True, None
            app.warn("The game's host has failed. The game is saved.")
            app.call_later(self._leave, navigation.Leave(asked=True))
        if self._broken:
            return
        changed = bool(news)
        if self._recorder is not None:
            changed |= self._recorder.tick(news)
            while self._recorder.notices:
                app.tell(self._recorder.notices.pop(0), _RESULT_SECONDS)
        app.signal_turn(bool(session.needed()))
        if (stage := stage_of(session)) != self._stage:
            self._stage, self.screen = stage, None
            app.call_later(self._show_screen_for, session, stage)
        elif self.screen is not None:
            self.screen.follow(changed)

    async def _show_screen_for(self, session: LiveSession, stage: Stage) -> None:
        app = self._app
        if session is not self.session or not stage == self._stage == stage_of(session):
            self._stage = self._stage if self._stage != stage else None
            return
        screen: SourceScreen
        if stage.kind == "hall":
            theme, screen = DEEP_WATER, TableList(session)
        elif stage.kind == "club":
            theme, screen = DEEP_WATER, ClubScreen(session)
        elif session.update.table.game in catalog.GAMES:
            screens: dict[str, Callable[[LiveSession], SourceScreen]]
            screens = {"lobby": Lobby, "cover": Cover, "game": self._table}
            theme = game_ui.for_game(session.update.table.game).theme
            screen = screens[stage.kind](session)
        else:
            await self._leave(navigation.Leave(asked=True))
            app.warn("That host plays a game that this version lacks.")
            return
        await self._switch_to(screen, theme, by_surprise=self._place not in (None, stage.place))
        if stage.place.lost_seat_of(self._place):
            app.warn(SEAT_LOST)
        self._place = stage.place
        if stage == self._stage:
            self.screen = screen
            screen.follow(changed=True)  # updates may have come in meanwhile

    async def _switch_to(self, screen: SourceScreen, theme: Theme, by_surprise: bool) -> None:
        """A half-typed line of chat goes on. Other keys for the old screen are dropped."""
        app, typed_into = self._app, self._app.focused
        if typed_into is not None:
            await caught_up(typed_into)
        draft = typed_into.value if isinstance(typed_into, ChatInput) else None
        with app.batch_update():
            await self._go_home()
            app.apply_theme(theme)
            await app.push_screen(screen)
            if draft is not None and screen.continue_chat(draft):
                return
        if isinstance(typed_into, Input):
            app.input_queue.ignore(_TYPING_PAUSE, while_typing=True)
        elif by_surprise:
            app.input_queue.ignore(_REACTION_TIME)

    async def _leave(self, request: navigation.Leave) -> None:
        app, session = self._app, self.session
        if session and request.again and not session.offline:
            if session.update.seat is None and not session.update.table.rematch:
                app.tell("No player has opened a rematch yet. You will be taken along to one.")
            else:
                session.clients[0].send(Rematch())
        elif session and session.hosting and not request.asked:
            sure = partial(app.post_message, replace(request, asked=True))
            Confirm(STOP_HOSTING).ask(app, sure)
        else:
            self.session = self.screen = self._stage = self._place = None
            self._broken = False
            if session and request.for_good and (cause := await asyncio.to_thread(session.give_up)):
                app.warn(f"The seat is still yours: {cause}.")
            recorder, self._recorder = self._recorder, None
            notices = await asyncio.to_thread(recorder.finish) if recorder else []
            if session:
                await asyncio.to_thread(session.close)
            await self._go_home()
            for notice in notices:
                app.tell(notice, _RESULT_SECONDS)
            app.signal_turn(False)
            app.apply_theme(DEEP_WATER)
            if request.again and session and (challenge := session.update.table.challenge):
                await self.run(navigation.OpenChallenges(challenge.name))
            elif request.again:
                self._set_up(hosting=False)

    async def _go_home(self) -> None:
        while not isinstance(self._app.screen, Home):
            await self._app.pop_screen()


def _web_port(browsers: bool) -> int | None:
    return DEFAULT_WEB_PORT if browsers else None


def _remember_host(session: LiveSession) -> None:
    leader, *company = session.clients
    last = app_state.LastHost(
        address=str(leader.address),
        code=leader.joined.code or "",
        name=leader.joined.name,
        watch=leader.came_to_watch,
        also=tuple(client.joined.name for client in company),
    )
    app_state.update(lambda state: setattr(state, "last_host", last))
    if leader.is_member:
        app_state.update(lambda state: state.club_names.update({last.address: last.name}))


def _last_invitation() -> navigation.OpenJoinForm:
    last = app_state.load().last_host
    try:
        address = Address.parse(last.address if last else "")
    except ValueError:
        return navigation.OpenJoinForm()
    assert last is not None
    return navigation.OpenJoinForm(address, last.name, last.code, last.watch, last.also, True)
