"""The first screen."""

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
from tui.screens.join import JoinForm
from tui.screens.sheet import Sheet, hints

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

    class NewGame(Message):
        pass

    def compose(self) -> ComposeResult:
        rules = [Option(f"Rules of {catalog.box(g).title}", id=g) for g in catalog.names()]
        with Vertical(id="welcome"):
            yield Center(Static(_TITLE, id="title"))
            yield Center(Static(_SEA_FLOOR, id="art"))
            yield Center(
                OptionList(
                    Option("New game against bots", id="new"),
                    Option("Join a friend's game", id="join"),
                    *rules,
                    Option("Quit", id="quit"),
                )
            )
            yield Center(Static(id="records"))
        yield hints(("↑↓", "move"), ("enter", "choose"), ("q", "quit"))

    def on_screen_resume(self) -> None:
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
            case "new":
                self.post_message(self.NewGame())
            case "join":
                self.app.push_screen(JoinForm())
            case "quit":
                self.app.exit()
            case game:
                self.action_help(str(game))

    def action_help(self, game: str) -> None:
        from tui.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(game, "rules"))
