"""One page's side of a host: picks its screen, passes its taps on, and says what it is to show."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Final

from core import catalog
from net.input_limits import LONGEST_CHAT
from net.protocol import Error
from tui.html import render
from tui.html.controls import act_on, control
from tui.html.render import View
from tui.parts.acts import Act
from tui.parts.effects import Tell
from tui.present.log import PHRASES
from tui.present.notes import ACCEPT
from tui.session import repeats
from tui.session.stage import SEAT_LOST, Stage, stage_of
from tui.web import messages
from tui.web.club_address import ClubAddress, is_live
from tui.web.messages import Frame
from tui.web.screens import records
from tui.web.screens.base import Screen, Sheet
from tui.web.screens.club import ClubScreen
from tui.web.screens.common_sheets import CommonSheets
from tui.web.screens.lobby import HallScreen, LobbyScreen
from tui.web.screens.table import TableScreen
from tui.web.shell import Place, Shell

_TIMELESS: Final = (
    "say",
    "answer",
    "rename",
    "search",
    "open",
    "close",
    "go",
    "area",
)  # they need no stamp
_REPEATABLE: Final = ("step", "turn_recap")  # they are meant to be tapped quickly


class Guest:
    def __init__(
        self,
        shell: Shell,
        link: str,
        key: str,
        store_name: Callable[[str], None],
        room: Screen | None = None,
    ) -> None:
        """`key` is the public one that it plays with. With a `room`, that is its only screen."""
        self.shell, self._session, self._key, self._room = shell, shell.session, key, room
        self._link, self._sheets = link, CommonSheets(shell, link, store_name)
        self._stage: Stage | None = None
        self._live: Screen = room or HallScreen(shell)  # where the host has put the guest
        self._record: tuple[str, Screen] | None = None  # with its place
        self._address = ClubAddress(shell)
        self._loading: asyncio.Task[None] | None = None
        self._trouble, self._needed = "", False
        self._chat_read = len(self._session.chat)
        self._repeats = repeats.Repeats()
        self._meaning: object = None  # all that the stamp stands for
        self._last_stamp = secrets.randbelow(1 << 40)  # none is that of an earlier connection
        self._sent: render.Parts = {}
        if room is None:
            self._enter(stage_of(self._session))
            if shell.place.screen:
                self._address.go_there()
        self._follow(news=True)

    @property
    def screen(self) -> Screen:
        return self._live if self._record is None else self._record[1]

    def poll(self) -> bool:
        """Call this often. True if the host had news."""
        news = self._session.poll()
        trouble, self._trouble = self._trouble, self._session.trouble
        self._follow(bool(news) or trouble != self._trouble)
        for error in (each for each in news if isinstance(each, Error)):
            self._address.is_moving = False
            self._live.refused(error)
        self.shell.drop_old_notices()
        return bool(news)

    def _follow(self, news: bool) -> None:
        session, shell = self._session, self.shell
        shell.changed |= news
        if self._room is None and (stage := stage_of(session)) != self._stage:
            self._enter(stage)
        self._live.follow(news)
        needed, self._needed = self._needed, bool(session.needed())
        if self._needed and not needed:
            shell.ring()
        self._follow_place()

    def _enter(self, stage: Stage) -> None:
        shell, before, self._stage = self.shell, self._stage, stage
        self._address.is_moving = False
        if before is not None and self._session.in_club:
            shell.drop_notices(lambda _: True)  # they were about another game
        if before is not None and is_live(shell.place.screen):
            shell.question = None
            shell.open(shell.place.sheet if shell.place.sheet in ("chat", "settings") else "")
            shell.drop_notices(lambda notice: notice.kind == "table")
        if stage.place.lost_seat_of(before.place if before else None):
            shell.warn(SEAT_LOST)
        if stage.kind == "game":
            self._live = TableScreen(shell, self._session)
        else:
            screens = {"hall": HallScreen, "club": ClubScreen, "lobby": LobbyScreen}
            self._live = screens[stage.kind](shell)

    def _follow_place(self) -> None:
        if self._room is None:
            self._address.follow()
        place = "" if self._room or is_live(self.shell.place.screen) else self.shell.place.screen
        if place == (self._record[0] if self._record else ""):
            return
        if self._record is not None and self._loading is not None:
            self._loading.cancel()
            self._record[1].close()
        self._record = (place, records.MessageScreen(self.shell, "")) if place else None
        self._loading = self.shell.start(self._load(place)) if place else None

    async def _load(self, place: str) -> None:
        self._record = place, await records.screen_at(self.shell, place, self._key)
        self.shell.redraw()

    # Input

    def take(self, message: messages.Message) -> None:
        if isinstance(message, messages.Go):
            self.shell.place, self.shell.question = Place.parse(message.place), None
            self._address.go_there()
        elif isinstance(message, messages.Point):
            self.screen.point(self._offered(message.act) if message.act else None)
        else:
            self._do(message)
        self._follow_place()
        self.shell.redraw()

    def _offered(self, spelled: messages.SpelledAct) -> Act | None:
        """Only what the page was last given a button for is taken."""
        button = str(control.__wrapped__(act := act_on(*spelled)))  # it is not worth caching
        return act if any(button in html for html in self._sent.values()) else None

    def _do(self, message: messages.Do) -> None:
        act, session = self._offered(message.act), self._session
        repeated = self._repeats.is_repeat(message.press)
        if act is None or (message.stamp != self._stamp() and act.verb not in _TIMELESS):
            return
        if repeated and act.verb not in _REPEATABLE:
            if act == ACCEPT:
                self.shell.tell(Tell(repeats.REFUSAL, kind="warning", until_a_move=True))
            return
        taking_over = session.any_key_takes_over
        session.note_key()
        if not taking_over or act.verb in _TIMELESS:
            self._perform(act, message.value)

    def _perform(self, act: Act, value: str) -> None:
        shell, name = self.shell, str(act.on.name) if act.on else ""
        if (question := shell.question) is not None and act.verb in ("yes", "close"):
            shell.question = None
            if act.verb == "yes":
                question.on_yes()
        elif act.verb in ("open", "close"):
            shell.open(name)
        elif act.verb == "go":
            shell.go(name)
        elif act.verb in CommonSheets.VERBS:
            self._sheets.act(act, value)
        else:
            self.screen.act(act, value)

    def _stamp(self) -> int:
        meaning = self.screen, self.screen.stamp, self.shell.question
        if meaning != self._meaning:
            self._meaning, self._last_stamp = meaning, self._last_stamp + 1
        return self._last_stamp

    # Output

    def frame(self) -> Frame:
        """What has changed since the last one."""
        shell, screen = self.shell, self.screen
        sheet = self._sheet()
        parts = render.in_parts("frame.html", self._context(screen.view(), sheet))
        changed = {id: html for id, html in parts.items() if self._sent.get(id) != html}
        gone, self._sent = dict.fromkeys(self._sent.keys() - parts.keys()), parts
        title = catalog.game_info(screen.game).short_title if screen.game else "Undercities"
        frame = Frame(
            parts={**changed, **gone},
            stamp=self._stamp(),
            title=f"Your move · {title}" if self._needed else title,
            place=str(shell.place),
            under=shell.place.screen if shell.place.sheet else None,
            seconds=None if self._session.client.hall else self._session.seconds_left,
            spoken=shell.spoken,
            ring=shell.ringing,
        )
        shell.changed, shell.ringing, shell.spoken = False, False, []
        return frame

    def _sheet(self) -> Sheet | None:
        shell, screen, name = self.shell, self.screen, self.shell.place.sheet
        if shell.question is not None:
            return Sheet("Are you sure?", View("sheets/question.html", shell.question._asdict()))
        sheet = screen.sheet(name) or (None if self._room else self._sheets.sheet(name, screen))
        if sheet is None and name and (name != "chat" or screen.chat is None):
            shell.close()
            return screen.sheet("")
        return sheet

    def _context(self, view: View, sheet: Sheet | None) -> dict[str, object]:
        shell, screen, live = self.shell, self.screen, self._live
        chatting, lines = shell.place.sheet == "chat" and sheet is None, len(self._session.chat)
        self._chat_read = lines if chatting else min(lines, self._chat_read)
        return {
            "log": None,
            "banner": None,
            **view.context,
            "view": view,
            "sheet": sheet,
            "sheet_name": shell.place.sheet,
            "game": screen.game or catalog.GAMES[0],
            "games": {name: catalog.game_info(name) for name in catalog.GAMES},
            "settings": shell.profile.settings,
            "notices": [] if self._room else shell.notices,
            "needed": self._needed,
            "live_prompt": live.shown.prompt if isinstance(live, TableScreen) else None,
            "elsewhere": screen is not live,
            "rematch": isinstance(live, TableScreen) and self._session.update.table.rematch,
            "in_club": self._session.in_club,
            "link": self._link,
            "chat": screen.chat,
            "chatting": chatting,
            "unread": sum(not line.kind for line in self._session.chat[self._chat_read :]),
            "phrases": PHRASES,
            "longest_chat": LONGEST_CHAT,
        }
