"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close only if on top: two quick keys or clicks would close the screen beneath too."""
        return super().dismiss() if self.app.screen is self else AwaitComplete()
