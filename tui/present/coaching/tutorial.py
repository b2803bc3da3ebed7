"""Lessons as one plays: each idea is explained once, when it first comes up at a real table."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Final, Generic, TypeVar

from core.text.marks import mark
from tui.parts.acts import Act
from tui.parts.table import Note
from tui.parts.text import STRESS, paragraph
from tui.present.notes import DISMISS, OpenNote
from tui.storage import app_state
from tui.storage.history import History
from tui.storage.json_file import JsonFileError

S = TypeVar("S")

STOP_GUIDE: Final = Act("stop_guide", label="no guide", key="x")


@dataclass(frozen=True)
class Lesson(Generic[S]):
    title: str
    due: Callable[[S], object]  # whether the game's situation calls for it
    text: str  # with *stress* between stars, and {for a terminal|for a browser} in braces

    def worded(self, in_browser: bool) -> str:
        return re.sub(r"\{(.*?)\|(.*?)\}", r"\2" if in_browser else r"\1", self.text)


def is_newcomer(game: str, folder: Path | None, has_history: bool) -> bool:
    """Whether the user has neither finished a game of it, nor had its lessons."""
    if game in app_state.load(folder).known:
        return False
    if not has_history:
        return True
    with suppress(JsonFileError):
        return all(played.game != game for played in History.read(folder).games)
    return True


def note_known(game: str, folder: Path | None) -> None:
    if game not in app_state.load(folder).known:
        app_state.update(lambda state: state.known.append(game), folder)


class Tutorial(Generic[S]):
    def __init__(
        self, table: str, lessons: Sequence[Lesson[S]], folder: Path | None, in_browser: bool
    ) -> None:
        self._in_browser = in_browser
        given = app_state.load(folder).guided.get(table) if lessons else None
        self._table, self._folder, self._lessons = table, folder, lessons
        self._left = [] if given is None else [each for each in lessons if each.title not in given]

    def start(self) -> None:
        """From the first lesson, at a table that was not opened for them."""
        self._left = list(self._lessons)
        app_state.update(lambda state: state.guided.update({self._table: []}), self._folder)

    @property
    def running(self) -> bool:
        return bool(self._left)

    def next_note(self, situation: S) -> OpenNote | None:
        lesson = next((lesson for lesson in self._left if lesson.due(situation)), None)
        if lesson is None:
            return None
        self._left.remove(lesson)
        text = lesson.worded(self._in_browser)
        return _LessonNote(lesson.title, text, partial(self._record, lesson.title))

    def _record(self, title: str, stop: bool) -> None:
        def change(state: app_state.AppState) -> None:
            if stop:
                state.guided.pop(self._table, None)
            else:
                state.guided.get(self._table, []).append(title)

        self._left = [] if stop else self._left
        app_state.update(change, self._folder)


class _LessonNote(OpenNote):
    def __init__(self, title: str, text: str, on_close: Callable[[bool], None]) -> None:
        parts = enumerate(text.split("*"))
        marked = "".join(mark(part, STRESS) if index % 2 else part for index, part in parts)
        acts = (replace(DISMISS, label="got it", key="enter"), STOP_GUIDE)
        super().__init__(Note("lesson", title, (paragraph(marked),), acts))
        self._on_close = on_close

    def act(self, act: Act) -> None:
        super().act(act)
        self._on_close(act == STOP_GUIDE)
