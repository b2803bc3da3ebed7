"""What all screens share. The home screen needs it, so it imports little."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Final, TypeVar

from textual.app import App, ComposeResult
from textual.await_remove import AwaitRemove
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Static

from tui.terminal.base.base_app import BaseApp

T = TypeVar("T")

STYLES: Final = Path(__file__).with_name("screens.tcss")
NARROW_BELOW: Final = 80  # columns
_WIDTHS: Final = [(0, "-tiny"), (40, "-narrow"), (NARROW_BELOW, "-wide")]
_HEIGHTS: Final = [(0, "-short"), (24, "-low"), (36, "-tall")]


def remove_once_built(screen: Screen[Any]) -> AwaitRemove:
    """News from the host can close a screen in the moment that it opens.

    Textual stops building a screen that is being removed, but still calls `on_mount`, whose widgets
    are then missing.
    """
    if screen.is_mounted:
        return Screen.remove(screen)
    screen.call_later(Screen.remove, screen)  # it handles messages only once it is built
    return AwaitRemove([screen.task])


class BaseScreen(Screen[Any]):
    """A screen that shows a notice instead while the terminal is too small."""

    CSS_PATH: ClassVar[Any] = STYLES
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def on_mount(self) -> None:
        notice = "The terminal is too small.\nIt must be at least 80×24, or 40×36."
        self.mount(Static(notice, id="too-small"))

    @property
    def too_small(self) -> bool:
        width, height = self.app.size
        return width < 40 or height < (36 if self.narrow else 24)

    @property
    def narrow(self) -> bool:
        return self.app.size.width < NARROW_BELOW

    @property
    def base_app(self) -> BaseApp:
        assert isinstance(self.app, BaseApp)
        return self.app

    def palette_commands(self) -> list[tuple[str, str, str]]:
        """Each has its key, its title and its action."""
        own = [active.binding for active in self.active_bindings.values() if active.node is self]
        by_action = {each.action: each for each in reversed(own) if each.show and each.description}
        return [(self.app.get_key_display(b), b.description, b.action) for b in by_action.values()]

    def in_thread(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do slow work off the screen's thread. Its result is dropped if the screen has closed."""
        job = asyncio.create_task(asyncio.to_thread(work))

        async def finish() -> None:
            result = await job
            if self in self.app.screen_stack:  # its widgets go before its workers are cancelled
                then(result)

        self.run_worker(finish())
        self.base_app.input_queue.hold_for(job)

    def remove(self) -> AwaitRemove:
        return remove_once_built(self)

    def close(self, result: object = None) -> None:
        """Close it only if on top, so that a key typed ahead can't close the screen beneath."""
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close()


class PopUp(ModalScreen[Any]):
    CSS_PATH: ClassVar[Any] = STYLES
    HORIZONTAL_BREAKPOINTS = _WIDTHS

    def remove(self) -> AwaitRemove:
        return remove_once_built(self)

    def close(self, result: object = None) -> None:
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self, result: object = None) -> None:
        self.close(result)


class Waiting(BaseScreen):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield Static(self._text, classes="centred", markup=False)


class Confirm(PopUp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,n", "close(False)"),
        Binding("y", "close(True)"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(
        self, question: str, no: str = "Stay", yes: str = "Leave", usual: bool = False
    ) -> None:
        """`usual` is the answer that Enter gives."""
        super().__init__()
        self._question, self._labels = question, (no, yes)
        self.AUTO_FOCUS = "#yes" if usual else "#no"  # type: ignore[misc]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield Static(self._question, markup=False)
            with Horizontal(classes="buttons"):
                yield Button(f"{self._labels[0]} (n)", id="no", compact=True)
                yield Button(f"{self._labels[1]} (y)", id="yes", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(event.button.id == "yes")

    def ask(self, app: App[None], on_yes: Callable[[], object]) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                on_yes()

        if not isinstance(app.screen, Confirm):
            app.push_screen(self, answered)
