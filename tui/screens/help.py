"""A game's guide to its screen, and its rules."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Markdown

from tui import games
from tui.screens.sheet import Sheet, hints


class Help(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark", "dismiss"),
        Binding("tab,left,right", "turn_over", priority=True),
    ]

    def __init__(self, game: str, page: str) -> None:
        super().__init__()
        self._game, self._page = game, page

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Markdown(games.manual(self._game, self._page), open_links=False)
        other = "the rules" if self._page == "guide" else "keys and symbols"
        yield hints(("↑↓ pgup pgdn", "scroll"), ("tab", other), ("esc", "back"))

    def action_turn_over(self) -> None:
        self.app.switch_screen(Help(self._game, "rules" if self._page == "guide" else "guide"))
