"""The first screen."""

from pathlib import Path
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical
from textual.widgets import OptionList, Static

from core import catalog
from tui.storage import saved_games, up_next
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.widgets.forms.key_line import KeyLine

_SAVES_SHOWN: Final = 3
_TITLE: Final = """\
█ █ █▄ █ █▀▄ █▀▀ █▀█ █▀▀ █ ▀█▀ █ █▀▀ █▀▀
█▄█ █ ▀█ █▄▀ ██▄ █▀▄ █▄▄ █  █  █ ██▄ ▄▄█"""
_SEA_FLOOR: Final = """\
     °             ▄▄███▄▄        °
  ▗▟███▙▖    °   ▗█████████▖     ▗▟███▙▖
  ███████━━━━━━━━███████████═════███████"""


class Home(BaseScreen):
    CSS_PATH = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
        Binding("question_mark,f1", "help", "Rules and cards"),
    ]

    def __init__(self, first_start: bool = False) -> None:
        super().__init__()
        self._first_start = first_start

    def compose(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Center(Static(id="title"))
            if self._first_start:
                from tui.terminal.widgets.forms.greeting import (
                    Greeting,  # a text field is slow to import
                )

                yield Center(Greeting(self.base_app.settings.name, self._greeted))
            else:
                yield Center(Static(_SEA_FLOOR, id="art"))
            yield Center(Menu())
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("ctrl+p", "commands"), ("q", "quit"))

    def on_mount(self) -> None:
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)
        title = " ".join("UNDERCITIES") if self.base_app.ascii_only else _TITLE
        self.query_one("#title", Static).update(title)
        self._list_options()

    def _greeted(self, name: str) -> None:
        self.base_app.change_settings(name=name)
        menu = self.query_one(Menu)
        menu.highlighted = menu.get_option_index(f"learn:{catalog.GAMES[0]}")
        menu.focus()

    def options(self) -> list[tuple[str, str]]:
        """Each label, with its id."""
        offline, host = saved_games.offline_saves(), saved_games.last_host()
        latest = offline[:_SAVES_SHOWN]
        return [
            *[(f"Continue {saved_games.label(path)}", f"save:{path}") for path in latest],
            *([(f"Rejoin {host}", "rejoin")] if host else []),
            *([("Saved games…", "saved")] if offline or saved_games.hosted_saves() else []),
            *filter(None, [up_next.suggestion()]),
            ("New game", "new"),
            ("Join a friend's game", "join"),
            ("Host a game for friends", "host"),
            ("Challenges and deals", "challenges"),
            *[(f"Learn {catalog.game_info(g).title}", f"learn:{g}") for g in catalog.GAMES],
            ("Rules and cards", "rules"),
            ("Your games", "history"),
            ("Practice", "practice"),
            ("Settings", "settings"),
            ("Quit", "quit"),
        ]

    def _list_options(self) -> None:
        menu, options = self.query_one(Menu), self.options()
        changed = [option.id for option in menu.options] != [id for _, id in options]
        menu.offer(list(options))
        if changed:
            menu.highlighted = 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is not self:  # a second Enter, typed ahead
            return
        match str(event.option_id).split(":", 1):
            case ["new" | "host" as kind]:
                self.post_message(navigation.OpenNewGameForm(hosting=kind == "host"))
            case ["save", path]:
                self.post_message(navigation.Resume(Path(path)))
            case ["learn", game]:
                self.post_message(navigation.StartTutorial(game))
            case ["daily", game]:
                self.post_message(navigation.PlayDaily(game))
            case ["match", game]:
                self.post_message(navigation.PlayMatch(game))
            case ["challenges", *name]:
                self.post_message(navigation.OpenChallenges(*name))
            case ["saved"]:
                self.post_message(navigation.OpenSavedGames())
            case ["rejoin"]:
                self.post_message(navigation.Rejoin())
            case ["join"]:
                self.post_message(navigation.OpenJoinForm())
            case ["rules"]:
                self.action_help()
            case ["history"]:
                self.post_message(navigation.OpenHistory())
            case ["practice"]:
                self.post_message(navigation.OpenPractice())
            case ["settings"]:
                self.call_later(self.app.run_action, "settings")
            case ["quit"]:
                self.app.exit()

    def action_help(self) -> None:
        from tui.terminal.screens.help import GamePicker  # Markdown is slow to import

        self.app.push_screen(GamePicker())
