"""The hall and a table's lobby, with the form for a table's set-up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from net.storage.seating.setup import TableSetup
from tui.html.render import View
from tui.parts.acts import SAY, Act
from tui.parts.log import Entry
from tui.parts.things import Spot
from tui.present.lobby.hall import HallPresenter
from tui.present.lobby.menu import INVITE
from tui.present.lobby.presenter import LobbyPresenter
from tui.present.lobby.setup import SetupForm
from tui.web.screens.base import Screen, Sheet
from tui.web.shell import Shell

MENU: Final = "menu"  # the verb of an entry in a table's menu
_SEND: Final = Act("send")


def menu_of(presenter: LobbyPresenter) -> list[Act]:
    """An entry's words are a part of its act, so that a late tap on "Pause" never resumes."""
    return [Act(MENU, Spot(each.verb, each.label), each.label) for each in presenter.lobby().menu]


def entry_of(act: Act) -> Act:
    """What the lobby's presenter calls one of the acts from `menu_of`."""
    return Act(act.on.kind) if act.verb == MENU and act.on else act


class WithSetup(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._form: SetupForm | None = None

    def setup_sheet(self, name: str, start: TableSetup | None, label: str) -> Sheet | None:
        if name != "setup":
            self._form = None
            return None
        self._form = self._form or SetupForm(
            start, lan_seats=True, local_seats=False, club=self.shell.session.in_club
        )
        form = replace(self._form.form(), acts=(replace(_SEND, label=label),))
        return Sheet("Set the table up", View("sheets/form.html", {"form": form}))

    def filled_in(self, act: Act, value: str) -> TableSetup | None:
        """Pass an act to the form. Returns the set-up once it is sent."""
        if self._form is not None and act.verb == "set" and act.on is not None:
            self._form.set(str(act.on.name), value)
        if self._form is None or act != _SEND:
            return None
        self.shell.close()
        return self._form.plan().setup


class HallScreen(WithSetup):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._presenter = HallPresenter(shell.session)

    def view(self) -> View:
        return View("hall.html", {"hall": self._presenter.hall()})

    def sheet(self, name: str) -> Sheet | None:
        return self.setup_sheet(name, None, "Open the table")

    def act(self, act: Act, value: str = "") -> None:
        if setup := self.filled_in(act, value):
            self._presenter.open_table(setup)
        self.carry_out(self._presenter.act(act), self.act)


class LobbyScreen(WithSetup):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.presenter = LobbyPresenter(shell.session)

    @property
    def chat(self) -> Sequence[Entry]:
        return self.presenter.lobby().chat

    def follow(self, news: bool) -> None:
        self.game = self.shell.session.update.table.game  # its owner may change that
        if news:
            self.carry_out(self.presenter.follow(), self.act)

    def view(self) -> View:
        context = {"lobby": self.presenter.lobby(), "menu": menu_of(self.presenter)}
        return View("lobby.html", context)

    def sheet(self, name: str) -> Sheet | None:
        owning = self.shell.session.owner() is not None
        return self.setup_sheet(name if owning else "", self.presenter.setup(), "Change the table")

    def act(self, act: Act, value: str = "") -> None:
        if setup := self.filled_in(act, value):
            self.presenter.configure(setup)
        elif act.verb != "set":
            text = value if act in (SAY, INVITE) else ""
            self.carry_out(self.presenter.act(entry_of(act), text), self.act)
