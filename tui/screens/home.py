"""The first screen."""

from pathlib import Path
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from core import catalog
from tui import errands
from tui.saved_games import saved_games
from tui.screens.sheet import Sheet, hints
from tui.themes import DEEP_WATER

_SAVES_SHOWN: Final = 3
_TITLE: Final = """\
█ █ █▄ █ █▀▄ █▀▀ █▀█ █▀▀ █ ▀█▀ █ █▀▀ █▀▀
█▄█ █ ▀█ █▄▀ ██▄ █▀▄ █▄▄ █  █  █ ██▄ ▄▄█"""
_SEA_FLOOR: Final = """\
     °             ▄▄███▄▄        °
  ▗▟███▙▖    °   ▗█████████▖     ▗▟███▙▖
  ███████━━━━━━━━███████████═════███████"""


class Home(Sheet):
    CSS_PATH = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
        Binding("question_mark,f1", "help", "Rules and cards"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Center(Static(id="title"))
            yield Center(Static(_SEA_FLOOR, id="art"))
            yield Center(OptionList())
        yield hints(("↑↓", "move"), ("enter", "choose"), ("ctrl+p", "commands"), ("q", "quit"))

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self.shell.dress(DEEP_WATER)
        title = " ".join("UNDERCITIES") if self.shell.ascii_only else _TITLE
        self.query_one("#title", Static).update(title)
        self._list_options()

    def _list_options(self, older: bool = False) -> None:
        saved = [
            Option(Content(f"Continue {label}"), id=f"save:{path}") for path, label in saved_games()
        ]
        if len(saved) > _SAVES_SHOWN and not older:
            saved[_SAVES_SHOWN:] = [Option("Older saved games…", id="older")]
        options = [
            *saved,
            Option("New game", id="new"),
            Option("Join a friend's game", id="join"),
            Option("Host a game for friends", id="host"),
            *[Option(f"Learn {catalog.box(g).title}", id=f"learn:{g}") for g in catalog.names()],
            Option("Rules and cards", id="rules"),
            Option("Your games", id="history"),
            Option("Settings", id="settings"),
            Option("Quit", id="quit"),
        ]
        menu = self.query_one(OptionList)
        if [option.id for option in menu.options] != [option.id for option in options]:
            menu.set_options(options).highlighted = _SAVES_SHOWN if older else 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is not self:  # a second Enter, typed ahead
            return
        match str(event.option_id).split(":", 1):
            case ["new" | "host" as kind]:
                self.post_message(errands.SetUp(hosting=kind == "host"))
            case ["save", path]:
                self.post_message(errands.Resume(Path(path)))
            case ["learn", game]:
                self.post_message(errands.Learn(game))
            case ["older"]:
                self._list_options(older=True)
            case ["join"]:
                self.post_message(errands.Invite())
            case ["rules"]:
                self.action_help()
            case ["history"]:
                self.post_message(errands.Recall())
            case ["settings"]:
                self.shell.open_settings()
            case ["quit"]:
                self.app.exit()

    def action_help(self) -> None:
        from tui.screens.help import Library  # Markdown is slow to import

        self.app.push_screen(Library())
