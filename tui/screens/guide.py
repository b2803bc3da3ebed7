"""The guided first game: each idea is explained once, when it first comes up at a real table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui import memory
from tui.screens.sheet import PopUp, hints

S = TypeVar("S")


@dataclass(frozen=True)
class Lesson(Generic[S]):
    title: str
    due: Callable[[S], object]  # whether the scene calls for it
    text: str  # with *stress* between stars
    low: bool = False  # it is shown at the bottom, since it is about something higher up


class Guide(Generic[S]):
    def __init__(self, table: str, lessons: Sequence[Lesson[S]]) -> None:
        given = memory.recall().guided.get(table) if lessons else None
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

        def read(enough: bool | None) -> None:
            if enough:
                self._left = []
                memory.remember(lambda kept: kept.guided.pop(self._table, None))
            else:
                memory.remember(lambda kept: kept.guided.get(self._table, []).append(lesson.title))
                then()

        app.push_screen(LessonBox(lesson.title, lesson.text, lesson.low), read)


class LessonBox(PopUp):
    """Its result is whether to stop the guide."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,escape", "close(False)"),
        Binding("x,q", "close(True)"),
    ]

    def __init__(self, title: str, text: str, low: bool) -> None:
        super().__init__(classes="-low-down" * low)
        self._title, self._text = title, text

    def compose(self) -> ComposeResult:
        parts = [(part, "bold $cursor" * (n % 2)) for n, part in enumerate(self._text.split("*"))]
        with Vertical(classes="box") as box:
            box.border_title = self._title
            yield Static(Content.assemble(*parts))
        yield hints(("enter", "got it"), ("x", "stop the guide, and just play"))

    def on_click(self) -> None:
        self.close(False)
