"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.await_remove import AwaitRemove
from textual.command import CommandPalette

from tui.terminal.base.screen import remove_once_built


class Palette(CommandPalette):
    def remove(self) -> AwaitRemove:
        return remove_once_built(self)

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close only if on top: two quick keys or clicks would close the screen beneath too."""
        return super().dismiss() if self.app.screen is self else AwaitComplete()
