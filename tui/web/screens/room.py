"""The screen for the room. It only ever watches, and goes to where people are playing."""

from typing import Final

from net.protocol import Error, TableInfo
from tui.html.render import View
from tui.parts.acts import Act
from tui.present.lobby.presenter import LobbyPresenter
from tui.session.stage import Stage, stage_of
from tui.web.screens.base import Screen, Sheet
from tui.web.screens.table import TableScreen
from tui.web.shell import Shell

_DESERTED_FOR: Final = 60.0  # seconds, before it looks for another game


def _attended(table: TableInfo) -> bool:
    """Bots that play among themselves are worth watching too."""
    if any(seat.person and not seat.away for seat in table.seats):
        return True
    return table.started and not table.over and not any(seat.person for seat in table.seats)


class RoomScreen(Screen):
    def __init__(self, shell: Shell, link: str) -> None:
        super().__init__(shell)
        self._link = link
        self._stage: Stage | None = None
        self._table: TableScreen | None = None
        self._last = ""  # the id of the table that it was last at
        self._attended = shell.session.clock()  # when that last had people
        self._final: int | None = None  # the number of its last report

    def follow(self, news: bool) -> None:
        session = self.shell.session
        if (stage := stage_of(session)) != self._stage:
            self._stage, self._final = stage, None
            self._table = TableScreen(self.shell, session) if stage.kind == "game" else None
            self._attended = session.clock()
        elif self._table is not None:
            self._table.follow(news)
        if session.client.hall is not None:
            if news:
                self._pick(session.client.hall.tables)
            return
        table = session.update.table
        self.game, self._last = table.game, table.id
        if _attended(table):
            self._attended = session.clock()
        elif session.clock() - self._attended > (_DESERTED_FOR if table.started else 1):
            self._attended = session.clock()
            session.to_hall()

    def _pick(self, tables: list[TableInfo]) -> None:
        """The one after the last."""
        ids = [table.id for table in tables if _attended(table) and not table.over]
        following = ids.index(self._last) + 1 if self._last in ids else 0
        if ids:
            self.shell.session.client.go_to(ids[following % len(ids)], watch=True)

    def refused(self, error: Error) -> None:
        """Nobody at this screen has asked for anything."""

    def view(self) -> View:
        if self._table is not None:
            context = {**self._table.view().context, "link": self._link, "log": None}
            return View(f"{self.game}/room.html", context | {"report": self._report()})
        at_a_table = self.shell.session.client.hall is None
        lobby = LobbyPresenter(self.shell.session).lobby() if at_a_table else None
        return View("room_lobby.html", {"lobby": lobby, "link": self._link})

    def _report(self) -> Sheet | None:
        assert self._table is not None
        while (number := self._table.presenter.next_report()) is not None:
            self._final = number
        over = self.shell.session.update.table.over
        return self._table.report_sheet(self._final) if over and self._final is not None else None

    def act(self, act: Act, value: str = "") -> None:
        if act.verb == "next_table":
            self.shell.session.to_hall()
