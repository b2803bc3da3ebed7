"""Lessons, hints and questions. They have a place of their own on a table, and cover nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from core import Move
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import Canvas, Run, fit, wrap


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


class Reading(Note):
    """Paragraphs, each with its style. Enter reads on, and any other key closes it."""

    def __init__(
        self,
        title: str,
        paragraphs: list[Run],
        done: str = "got it",
        more_keys: Sequence[KeyLabel] = (),
    ) -> None:
        super().__init__(title)
        self._paragraphs, self._done, self._more_keys = paragraphs, done, more_keys
        self._first = 0  # the first line on show
        self._next: int | None = None  # the first that there was no room for

    def _lines(self, width: int) -> list[Run]:
        return [(line, style) for text, style in self._paragraphs for line in wrap(text, width)]

    def keys(self) -> list[KeyLabel]:
        return [note_key("enter", self._done if self._next is None else "more"), *self._more_keys]

    def rows_wanted(self, width: int) -> int:
        return len(self._lines(width))

    def draw_text(self, canvas: Canvas) -> None:
        lines = self._lines(canvas.width)
        first = min(self._first, max(0, len(lines) - 1))
        self._next = end if (end := first + canvas.height) < len(lines) else None
        for y, (line, style) in enumerate(lines[first:end]):
            canvas.amounts(0, y, line, style)

    def handle(self, key: str) -> bool:
        if key in ("enter", "space") and self._next is not None:
            self._first = self._next
            return True
        self.closed = True
        return key in ("enter", "space", "escape")
