"""The base of the screens that show a game source: a host or a replay."""

from collections.abc import Callable

from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.base.screen import BaseScreen, Confirm


class SourceScreen(BaseScreen):
    def __init__(self, source: GameSource) -> None:
        super().__init__()
        self.source = source
        self.trouble = ""  # what is wrong with the connection, if anything

    def follow(self, changed: bool) -> None:
        """Called after each poll of the connection."""
        if changed or self.source.trouble != self.trouble:
            self.trouble = self.source.trouble
            self.show()

    def show(self) -> None:
        """Draw the latest update."""
        raise NotImplementedError

    def continue_chat(self, draft: str) -> bool:
        """Take over a line of chat that was begun on another screen. False if there is no chat."""
        return False

    def action_leave(self) -> None:
        self.confirm_leaving(lambda: self.post_message(navigation.Leave(asked=True)))

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        if question := self.source.before_leaving():
            Confirm(question).ask(self.app, leave)
        else:
            leave()
