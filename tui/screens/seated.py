"""What the screens share that follow a host or a replay."""

from collections.abc import Callable

from tui import errands
from tui.screens.sheet import Confirm, Sheet
from tui.sitting import Sitting


class Seated(Sheet):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.trouble = ""  # with the connection

    def follow(self, changed: bool) -> None:
        """Called after each look at the connection."""
        if changed or self.sitting.trouble != self.trouble:
            self.trouble = self.sitting.trouble
            self.show()

    def show(self) -> None:
        """Draw the latest update."""
        raise NotImplementedError

    def action_leave(self) -> None:
        self.confirm_leaving(lambda: self.post_message(errands.Leave(asked=True)))

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        if question := self.sitting.before_leaving():
            Confirm(question).ask(self.app, leave)
        else:
            leave()
