"""The first screen."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from core import catalog
from tui import records
from tui.saved_games import saved_games
from tui.screens.join import Invitation, JoinForm
from tui.screens.sheet import Sheet, hints

_SAVES_SHOWN: Final = 3
_MENU_HEIGHT: Final = 14  # with its frame; a longer menu scrolls
_TITLE: Final = """\
█ █ █▄ █ █▀▄ █▀▀ █▀█ █▀▀ █ ▀█▀ █ █▀▀ █▀▀
█▄█ █ ▀█ █▄▀ ██▄ █▀▄ █▄▄ █  █  █ ██▄ ▄▄█"""
_SEA_FLOOR: Final = """\
     °             ▄▄███▄▄        °
  ▗▟███▙▖    °   ▗█████████▖     ▗▟███▙▖
  ███████━━━━━━━━███████████═════███████"""


class Home(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
        Binding("question_mark", f"help('{catalog.names()[0]}')"),
    ]

    @dataclass
    class NewGame(Message):
        hosting: bool

    @dataclass
    class Continue(Message):
        save: Path

    def compose(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Center(Static(_TITLE, id="title"))
            yield Center(Static(_SEA_FLOOR, id="art"))
            yield Center(OptionList())
            yield Center(Static(id="records"))
        yield hints(("↑↓", "move"), ("enter", "choose"), ("q", "quit"))

    def on_mount(self) -> None:
        self.query_one(OptionList).styles.max_height = _MENU_HEIGHT
        self._list_options()

    def _list_options(self, older: bool = False) -> None:
        saved = [
            Option(Content(f"Continue {label}"), id=f"save:{path}") for path, label in saved_games()
        ]
        if len(saved) > _SAVES_SHOWN and not older:
            saved[_SAVES_SHOWN:] = [Option("Older saved games…", id="older")]
        options = [
            *saved,
            Option("New game against bots", id="new"),
            Option("Join a friend's game", id="join"),
            Option("Host a game for friends", id="host"),
            *[Option(f"Rules of {catalog.box(game).title}", id=game) for game in catalog.names()],
            Option("Quit", id="quit"),
        ]
        menu = self.query_one(OptionList)
        if [option.id for option in menu.options] != [option.id for option in options]:
            menu.set_options(options).highlighted = _SAVES_SHOWN if older else 0

    def on_screen_resume(self) -> None:
        self._list_options()
        lines = []
        try:
            for game in catalog.names():
                if best := records.best(game):
                    scores = ", ".join(f"{r.score}{' (won)' * r.won}" for r in best)
                    lines.append(f"Best solo scores in {catalog.box(game).title}: {scores}")
        except records.RecordsError as error:
            lines = [str(error)]
        self.query_one("#records", Static).update(Content("\n".join(lines)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active:  # a second Enter, typed ahead
            return
        match event.option_id:
            case "new" | "host":
                self.post_message(self.NewGame(hosting=event.option_id == "host"))
            case str(save) if save.startswith("save:"):
                self.post_message(self.Continue(Path(save.removeprefix("save:"))))
            case "older":
                self._list_options(older=True)
            case "join":
                self.app.push_screen(JoinForm(Invitation()))
            case "quit":
                self.app.exit()
            case game:
                self.action_help(str(game))

    def action_help(self, game: str) -> None:
        from tui.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(game, "rules"))
