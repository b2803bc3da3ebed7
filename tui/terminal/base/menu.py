"""A list of options. On a narrow screen each is at least two rows high, for a finger."""

from typing import Self

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.terminal.base.screen import NARROW_BELOW

Entry = tuple[str | Content, str | None]  # a text, which is never markup, and an id


class Menu(OptionList):
    def __init__(self, *entries: Entry, id: str | None = None) -> None:
        super().__init__(id=id)
        self._entries: list[Entry] = list(entries)
        self._spaced: bool | None = None

    def on_mount(self) -> None:
        self._fill()

    def on_resize(self) -> None:
        if self._spaced != (self.app.size.width < NARROW_BELOW):
            self._fill()

    def offer(self, entries: list[Entry]) -> Self:
        """Change the options, keeping the cursor on the one that it is on."""
        if entries != self._entries:
            self._entries = entries
            self._fill()
        return self

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual fails to turn the page of a list that has no room on the screen yet."""
        return action not in ("page_up", "page_down") or bool(self.scrollable_content_region)

    def _fill(self) -> None:
        self._spaced = self.app.size.width < NARROW_BELOW
        current, ids = self.highlighted_option, [id for _, id in self._entries]
        self.set_options(Option(self._prompt(text), id) for text, id in self._entries)
        self.highlighted = ids.index(current.id) if current and current.id in ids else 0

    def _prompt(self, text: str | Content) -> Content:
        content = Content(text) if isinstance(text, str) else text
        return content + "\n " if self._spaced and "\n" not in content.plain else content
