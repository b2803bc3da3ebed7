"""The app. It imports only what the home screen needs: the usher does the rest, when asked."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding, BindingType

from tui.errands import Errand
from tui.screens.home import Home
from tui.shell import Shell

if TYPE_CHECKING:
    from tui.session import Session
    from tui.usher import Start, Usher


class Undercities(Shell):
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self, start: Start | None = None, **overrides: Any) -> None:
        super().__init__(overrides)
        self._start = start

    @cached_property
    def usher(self) -> Usher:
        from tui.usher import Usher

        return Usher(self)

    @property
    def session(self) -> Session | None:
        return self.usher.session if "usher" in vars(self) else None

    async def on_mount(self) -> None:
        await self.push_screen(Home())
        self.beckon(False)
        for problem in self.settings_problems[:3]:
            self.warn(problem, timeout=20)
        if self._start is not None:
            await self.usher.begin(self._start)

    def on_unmount(self) -> None:
        if self.session is not None:
            self.session.close()

    async def on_errand(self, errand: Errand) -> None:
        await self.usher.run(errand)

    async def action_quit(self) -> None:
        """Ctrl+Q or Ctrl+C asks first where that would leave a game."""
        if self.session is None or self.usher.seated is None:
            self.exit()
        else:
            self.usher.seated.confirm_leaving(self.exit)
