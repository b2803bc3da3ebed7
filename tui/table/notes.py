"""Lessons, hints and questions. They have a place of their own on a table, and cover nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from core import Move
from tui.widgets.bars import KeyLabel
from tui.widgets.canvas import Canvas, fit, wrap


def note_key(shown: str, does: str, key: str = "") -> KeyLabel:
    """A button that hands a key to the note."""
    return shown, does, f"note_key({key or shown!r})"


class Note(ABC):
    """While it is up, it is the first to get each key."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.closed = False
        self.advised: Move | None = None  # the move that the table should light up

    @abstractmethod
    def keys(self) -> list[KeyLabel]: ...

    @abstractmethod
    def rows_wanted(self, width: int) -> int:
        """For its text alone."""

    @abstractmethod
    def draw_text(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def handle(self, key: str) -> bool:
        """Act on a key. False if the table should get it too."""

    def follow(self) -> None:  # noqa: B027 - most notes need no news
        """Called when there is news from the host."""

    def draw(self, canvas: Canvas) -> None:
        text = Canvas(max(1, canvas.width - 2), max(1, canvas.height - 1), "on $surface")
        self.draw_text(text)
        canvas.paste(text, 1, 1)
        canvas.write(0, 0, "━" * canvas.width, "$cursor")
        canvas.write(1, 0, f" {fit(self.title, canvas.width - 4)} ", "bold $cursor")


class Question(Note):
    def __init__(self, title: str, text: str, yes: str, on_yes: Callable[[], object]) -> None:
        super().__init__(title)
        self._text, self._yes, self._on_yes = text, yes, on_yes

    def keys(self) -> list[KeyLabel]:
        return [note_key("enter", self._yes), note_key("esc", "back", "escape")]

    def rows_wanted(self, width: int) -> int:
        return len(wrap(self._text, width))

    def draw_text(self, canvas: Canvas) -> None:
        canvas.paragraph(0, 0, self._text)

    def handle(self, key: str) -> bool:
        self.closed = True
        if key in ("enter", "y"):
            self._on_yes()
        return key != "q"
