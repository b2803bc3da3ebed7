"""The guided first game: each idea is explained once, when it first comes up at a real table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui.base.screen import PopUp, key_line
from tui.storage import app_state

S = TypeVar("S")

_GO_ON: Final = ("enter", "space", "escape")
_STOP: Final = ("x",)


@dataclass(frozen=True)
class Lesson(Generic[S]):
    title: str
    due: Callable[[S], object]  # whether the scene calls for it
    text: str  # with *stress* between stars
    low: bool = False  # it is shown at the bottom, since it is about something higher up


class Tutorial(Generic[S]):
    def __init__(self, table: str, lessons: Sequence[Lesson[S]]) -> None:
        given = app_state.load().guided.get(table) if lessons else None
        self._table = table
        self._left = [] if given is None else [each for each in lessons if each.title not in given]

    @property
    def running(self) -> bool:
        return bool(self._left)

    def teach(self, app: App[None], scene: S, then: Callable[[], object]) -> None:
        lesson = next((lesson for lesson in self._left if lesson.due(scene)), None)
        if lesson is None:
            return
        self._left.remove(lesson)

        def read(key: str | None) -> None:
            if key in _STOP:
                self._left = []
                app_state.update(lambda state: state.guided.pop(self._table, None))
            else:
                app_state.update(
                    lambda state: state.guided.get(self._table, []).append(lesson.title)
                )
                then()
                if key not in (None, *_GO_ON) and not isinstance(app.screen, LessonBox):
                    app.simulate_key(str(key))

        app.push_screen(LessonBox(lesson.title, lesson.text, lesson.low), read)


class LessonBox(PopUp):
    """A lesson. Any key closes it, and a key of the game is then passed on to the table."""

    def __init__(self, title: str, text: str, low: bool) -> None:
        super().__init__(classes="-low-down" if low else "")
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        parts = [(part, "bold $cursor" * (n % 2)) for n, part in enumerate(self._text.split("*"))]
        with Vertical(classes="box") as box:
            box.border_title = self._title
            yield Static(Content.assemble(*parts))
        yield key_line(("enter", "got it"), ("x", "stop the guide, and just play"))

    def on_click(self) -> None:
        self.close()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.close(event.key)
