"""The note that is open at a table, and the effects that wait for the screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from core import Move
from tui.parts.acts import Act
from tui.parts.effects import Effect
from tui.parts.table import Note
from tui.parts.text import Paragraph, paragraph

ACCEPT: Final = Act("accept", key="enter")
DISMISS: Final = Act("dismiss", key="esc")


class OpenNote:
    """As it is, any of its acts closes it."""

    def __init__(self, note: Note, on_accept: Callable[[], object] | None = None) -> None:
        self._note, self._on_accept = note, on_accept
        self.closed = False
        self.advised: Move | None = None  # the move that the table should light up

    def describe(self) -> Note:
        return self._note

    def act(self, act: Act) -> None:
        self.closed = True
        if act == ACCEPT and self._on_accept is not None:
            self._on_accept()

    def follow(self) -> None:
        """Called when there is news from the host."""


def question(title: str, marked: str, yes: str, on_yes: Callable[[], object]) -> OpenNote:
    acts = (replace(ACCEPT, label=yes), replace(DISMISS, label="back"))
    return OpenNote(Note("question", title, (paragraph(marked),), acts), on_yes)


def reading(title: str, paragraphs: list[Paragraph]) -> OpenNote:
    acts = (replace(DISMISS, label="got it", key="enter"),)
    return OpenNote(Note("reading", title, tuple(paragraphs), acts))


class Outbox:
    """The parts of a presenter leave here what they have for the player."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self._note: OpenNote | None = None
        self._notes_opened = 0

    def add(self, *effects: Effect) -> None:
        self._effects += effects

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def open(self, note: OpenNote) -> None:
        self._note = note
        self._notes_opened += 1

    @property
    def note(self) -> OpenNote | None:
        return None if self._note is None or self._note.closed else self._note

    def described_note(self) -> Note | None:
        return replace(self.note.describe(), number=self._notes_opened) if self.note else None
