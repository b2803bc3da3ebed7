"""What all screens share, and what those share that are shown while at a table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from tui.session import Session

STOP_HOSTING: Final = "Leave, and stop hosting for everyone? Games are saved until you host again."
_KEY_CHANGED: Final = "Warning: the host's key has changed. Leave, and join again."
_SILENT_AFTER: Final = 4.0


def hints(*pairs: tuple[str, str]) -> Static:
    """A line of keys, each with what it does."""
    parts = [part for key, does in pairs for part in ((key, "bold $key"), f" {does}   ")]
    return Static(Content.assemble(*parts).rstrip(), classes="hints")


def relist(menu: OptionList, options: list[Option]) -> None:
    """Change a menu's options, keeping the cursor on the one that it is on."""
    if [(o.id, o.prompt) for o in menu.options] != [(o.id, o.prompt) for o in options]:
        ids, current = [option.id for option in options], menu.highlighted_option
        menu.set_options(options)
        menu.highlighted = ids.index(current.id) if current and current.id in ids else 0


class Sheet(Screen[Any]):
    """A screen that gives way to a notice while the terminal is too small."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-compact"), (124, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-low"), (36, "-tall")]  # noqa: RUF012

    def on_mount(self) -> None:
        notice = "Undercities needs a terminal of at least 80 × 24.\nEnlarge it to carry on."
        self.mount(Static(notice, id="too-small"))

    @property
    def cramped(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-short")


class Waiting(Sheet):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield Static(self._text, classes="centred", markup=False)


class Confirm(ModalScreen[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,n", "dismiss(False)"),
        Binding("y", "dismiss(True)"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield Static(self._question, markup=False)
            with Horizontal(classes="buttons"):
                yield Button("Stay (n)", id="stay", compact=True)
                yield Button("Leave (y)", id="leave", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "leave")


class Seated(Sheet):
    """A lobby or a table."""

    @dataclass
    class Left(Message):
        again: bool = False  # straight on to a new game, or a rematch
        for_good: bool = False
        asked: bool = False  # whether to stop hosting

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.trouble = ""  # with the connection

    def follow(self, changed: bool) -> None:
        """Called after each look at the connection."""
        client = self.session.client
        silent = "The host is not answering. Still trying…" * (client.silence > _SILENT_AFTER)
        trouble = (
            "The host has stopped. A game goes on when it is back." if client.stopped else silent
        )
        trouble = _KEY_CHANGED if client.key_changed else trouble
        trouble = "The host has closed this table." if client.closed else trouble
        if changed or trouble != self.trouble:
            self.trouble = trouble
            self.show()

    def show(self) -> None:
        """Draw the client's last update."""
        raise NotImplementedError

    def action_leave(self) -> None:
        self.confirm_leaving(lambda: self.post_message(self.Left(asked=True)))

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        client = self.session.client
        running = (
            client.hall is None and client.update.table.started and not client.update.table.over
        )
        playing = running and not client.closed and client.update.seat is not None
        if not playing and not self.session.hosting:
            leave()
        elif not isinstance(self.app.screen, Confirm):
            question = "Leave the table? Your seat waits for you: just join again."
            if self.session.offline:
                question = "Leave this game? It is saved: Continue takes it up again."
            elif self.session.hosting:
                question = STOP_HOSTING

            def answered(yes: bool | None) -> None:
                if yes:
                    leave()

            self.app.push_screen(Confirm(question), answered)
