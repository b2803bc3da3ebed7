"""The guided first game: each idea is explained once, when it first comes up at a real table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, Generic, TypeVar

from tui.storage import app_state
from tui.terminal.table.notes import Note, note_key
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import Canvas, wrap

S = TypeVar("S")

_GO_ON: Final = ("enter", "space")
_STOP: Final = "x"


@dataclass(frozen=True)
class Lesson(Generic[S]):
    title: str
    due: Callable[[S], object]  # whether the scene calls for it
    text: str  # with *stress* between stars


class Tutorial(Generic[S]):
    def __init__(self, table: str, lessons: Sequence[Lesson[S]]) -> None:
        given = app_state.load().guided.get(table) if lessons else None
        self._table = table
        self._left = [] if given is None else [each for each in lessons if each.title not in given]

    @property
    def running(self) -> bool:
        return bool(self._left)

    def next_note(self, scene: S) -> Note | None:
        lesson = next((lesson for lesson in self._left if lesson.due(scene)), None)
        if lesson is None:
            return None
        self._left.remove(lesson)
        return LessonNote(lesson.title, lesson.text, partial(self._record, lesson.title))

    def _record(self, title: str, stop: bool) -> None:
        if stop:
            self._left = []
            app_state.update(lambda state: state.guided.pop(self._table, None))
        else:
            app_state.update(lambda state: state.guided.get(self._table, []).append(title))


class LessonNote(Note):
    """Enter reads on. Any other key closes it, and a key of the game then works at once."""

    def __init__(self, title: str, text: str, on_close: Callable[[bool], None]) -> None:
        super().__init__(title)
        self._words, self._on_close = text.split(), on_close
        self._first = 0  # the first word on show
        self._end = len(self._words)  # the first word that there was no room for

    @property
    def _more(self) -> bool:
        return self._end < len(self._words)

    def keys(self) -> list[KeyLabel]:
        return [note_key("enter", "more" if self._more else "got it"), note_key(_STOP, "no guide")]

    def rows_wanted(self, width: int) -> int:
        return len(wrap(" ".join(self._words), width))

    def draw_text(self, canvas: Canvas) -> None:
        lines = wrap(" ".join(self._words[self._first :]), canvas.width)[: canvas.height]
        self._end = self._first + len(" ".join(lines).split())
        stars = " ".join(self._words[: self._first]).count("*")
        for y, line in enumerate(lines):
            parts = enumerate(line.split("*"), start=stars)
            canvas.runs(0, y, [(part, "bold $cursor" if n % 2 else "") for n, part in parts])
            stars += line.count("*")

    def handle(self, key: str) -> bool:
        if key in _GO_ON and self._more:
            self._first = self._end
            return True
        self.closed = True
        self._on_close(key == _STOP)
        return key in (*_GO_ON, "escape", _STOP)
