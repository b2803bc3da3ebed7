"""Draws lessons, hints, recaps and questions. They have a place of their own, and cover nothing."""

import math
from abc import ABC, abstractmethod
from typing import Final, NamedTuple

from textual.geometry import Region

from tui.parts.acts import Act
from tui.parts.table import Advice, Note
from tui.parts.text import STRESS, Text
from tui.parts.things import Spot
from tui.present import recap
from tui.present.coaching.tutorial import STOP_GUIDE
from tui.present.notes import ACCEPT, DISMISS
from tui.terminal.widgets.bars import KeyLabel, button_for
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import fit, padded, wrap, wrap_text
from tui.terminal.widgets.symbols import styled, with_symbols

_GO_ON: Final = ("enter", "space")
_KEY_NAMES: Final = {"esc": "escape", "↓": "down", "←": "left"}
_STEPS: Final = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_INDENT: Final = 2
_MORE: Final = Act("more", label="more", key="m")


class Answer(NamedTuple):
    act: Act | None  # for the presenter
    used: bool = True  # or else the table gets the key too


class NoteView(ABC):
    """While it is up, it is the first to get each key."""

    def __init__(self, note: Note) -> None:
        self.note = note

    def keys(self) -> list[KeyLabel]:
        return [_note_key(act) for act in self.note.acts]

    @abstractmethod
    def rows_wanted(self, width: int) -> int:
        """For its text alone."""

    @abstractmethod
    def draw_text(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def answer(self, key: str) -> Answer: ...

    def draw(self, canvas: Canvas) -> None:
        text = Canvas(max(1, canvas.width - 2), max(1, canvas.height - 1), "on $surface")
        self.draw_text(text)
        canvas.paste(text, 1, 1)
        canvas.write(0, 0, "━" * canvas.width, "$cursor")
        canvas.write(1, 0, padded(fit(self.note.title, canvas.width - 4)), "bold $cursor")


def _note_key(act: Act, label: str = "") -> KeyLabel:
    """A button that hands a key to the note."""
    return act.key, label or act.label, f"note_key({_KEY_NAMES.get(act.key, act.key)!r})"


class QuestionView(NoteView):
    def rows_wanted(self, width: int) -> int:
        return len(wrap_text(self.note.paragraphs[0].text, width))

    def draw_text(self, canvas: Canvas) -> None:
        canvas.paragraph(0, 0, self.note.paragraphs[0].text)

    def answer(self, key: str) -> Answer:
        return Answer(ACCEPT if key in ("enter", "y") else DISMISS, key != "q")


class ReadingView(NoteView):
    """Enter reads on. A key that none of its acts has closes it."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self._first = 0  # the first line on show
        self._next: int | None = None  # the first that there was no room for

    def _lines(self, width: int) -> list[tuple[Text, str]]:
        paragraphs = map(styled, self.note.paragraphs)
        return [
            (line, style)
            for text, style in paragraphs
            for line in wrap_text(with_symbols(text) if self.note.terse else text, width)
        ]

    def keys(self) -> list[KeyLabel]:
        done, *others = self.note.acts
        return [_note_key(done, "" if self._next is None else "more"), *map(button_for, others)]

    def rows_wanted(self, width: int) -> int:
        return len(self._lines(width))

    def draw_text(self, canvas: Canvas) -> None:
        lines = self._lines(canvas.width)
        first = min(self._first, max(0, len(lines) - 1))
        self._next = end if (end := first + canvas.height) < len(lines) else None
        for y, (line, style) in enumerate(lines[first:end]):
            canvas.amounts(0, y, line, style)

    def answer(self, key: str) -> Answer:
        if key in _GO_ON and self._next is not None:
            self._first = self._next
            return Answer(None)
        if own := next((act for act in self.note.acts if act.key == key), None):
            return Answer(own)
        return Answer(DISMISS, key in (*_GO_ON, "escape"))


class RecapView(ReadingView):
    """Enter reads on, to the end of a turn and then to the next. The arrows go by whole turns."""

    def keys(self) -> list[KeyLabel]:
        on, *others = self.note.acts
        return [_note_key(on, "" if self._next is None else "more"), *map(_note_key, others)]

    def answer(self, key: str) -> Answer:
        if key in _GO_ON and self._next is not None:
            return super().answer(key)
        if key not in (*_GO_ON, *_STEPS):
            return Answer(DISMISS, key in ("escape", "backspace", "comma"))
        self._first = 0
        return Answer(recap.ON if _STEPS.get(key, 1) > 0 else recap.BACK)


class LessonView(NoteView):
    """Enter reads on. Any other key closes it, and a key of the game then works at once."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        # Stars round what is stressed carry it through the wrapping.
        text = note.paragraphs[0].text
        self._words = "".join(f"*{f.text}*" if f.kind == STRESS else f.text for f in text).split()
        self._first = 0  # the first word on show
        self._end = len(self._words)  # the first word that there was no room for

    @property
    def _more(self) -> bool:
        return self._end < len(self._words)

    def keys(self) -> list[KeyLabel]:
        done, stop = self.note.acts
        return [_note_key(done, "more" if self._more else ""), _note_key(stop)]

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

    def answer(self, key: str) -> Answer:
        if key in _GO_ON and self._more:
            self._first = self._end
            return Answer(None)
        if key == STOP_GUIDE.key:
            return Answer(STOP_GUIDE)
        return Answer(DISMISS, key in (*_GO_ON, "escape"))


class HintView(NoteView):
    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self._page, self._pages = 0, 1  # of the chosen move's reason and plan

    def keys(self) -> list[KeyLabel]:
        keys = super().keys()
        return [keys[0], _note_key(_MORE), *keys[1:]] if self._pages > 1 else keys

    def _paragraphs(self, advice: Advice) -> list[tuple[Text, str]]:
        """A move, with its reason and plan if it is the chosen one."""
        texts = [(advice.move, "bold" if advice.chosen else "$muted")]
        texts += [(text, "") for text in (advice.why, advice.plan) if advice.chosen and text]
        return [(with_symbols(text), style) for text, style in texts]

    def _rows(self, advice: Advice, width: int) -> int:
        return sum(len(wrap_text(text, width - _INDENT)) for text, _ in self._paragraphs(advice))

    def rows_wanted(self, width: int) -> int:
        rows = sum(len(wrap_text(each.text, width)) for each in self.note.paragraphs)
        return rows + sum(self._rows(advice, width) for advice in self.note.advice)

    def draw_text(self, canvas: Canvas) -> None:
        y, all_fit = 0, self.rows_wanted(canvas.width) <= canvas.height
        for paragraph in self.note.paragraphs:
            y = canvas.paragraph(0, y, paragraph.text)
        for place, advice in enumerate(self.note.advice):
            if all_fit or advice.chosen:
                top, y = y, self._draw_advice(canvas, y, advice)
                action = f"note_key({'enter' if advice.chosen else f'hint-{place}'!r})"
                canvas.mark(Spot(ACTION, action), Region(0, top, canvas.width, y - top))

    def _draw_advice(self, canvas: Canvas, y: int, advice: Advice) -> int:
        """Where room is short, the move gets half of it, and the rest comes in pages."""
        (move, style), *others = self._paragraphs(advice)
        width, room = canvas.width - _INDENT, canvas.height - y
        canvas.write(0, y, "▸" if advice.chosen else "", "bold $cursor")
        rest = [line for text, _ in others for line in wrap_text(text, width)]
        for line in wrap_text(move, width, max(1, room // 2, room - len(rest))):
            canvas.amounts(_INDENT, y, line, style)
            y += 1
        if advice.chosen:
            rows = max(1, canvas.height - y)
            self._pages = max(1, math.ceil(len(rest) / rows))
            first = self._page % self._pages * rows
            for line in rest[first : first + rows]:
                canvas.amounts(_INDENT, y, line, "")
                y += 1
        return y

    def answer(self, key: str) -> Answer:
        advice = self.note.advice
        if key == _MORE.key and self._pages > 1:
            self._page += 1
            return Answer(None)
        self._page = 0
        if key.startswith("hint-"):  # a click on one of them
            return Answer(advice[int(key.removeprefix("hint-"))].act)
        if key in _STEPS:
            chosen = next((place for place, each in enumerate(advice) if each.chosen), 0)
            return Answer(advice[(chosen + _STEPS[key]) % len(advice)].act if advice else None)
        if key in _GO_ON:
            return Answer(ACCEPT if advice else None)
        return Answer(DISMISS, key in ("escape", "backspace", "h", "percent_sign"))


VIEWS: Final[dict[str, type[NoteView]]] = {
    "question": QuestionView,
    "reading": ReadingView,
    "lesson": LessonView,
    "hint": HintView,
    "recap": RecapView,
}
