"""The bot's best moves for the open decision."""

from collections.abc import Callable
from typing import Final

from textual.geometry import Region

from ai.advice import Hint
from core import Move
from net.protocol import AskHint
from tui.session.live import LiveSession
from tui.table.notes import Note, note_key
from tui.widgets.bars import KeyLabel
from tui.widgets.canvas import ACTION, Canvas, Spot, wrap
from tui.widgets.log import named
from tui.widgets.symbols import with_symbols

_STEPS: Final = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_INDENT: Final = 2


class HintNote(Note):
    def __init__(self, session: LiveSession, take: Callable[[Move], None]) -> None:
        super().__init__("Hint")
        self._session, self._decision, self._take = session, session.update.decision, take
        self._hints: list[Hint] | None = None
        self._place = 0
        self._ask()

    def _ask(self) -> None:
        self._session.hints = None
        self._session.client.send(AskHint())

    def follow(self) -> None:
        answer = self._session.hints
        if self._session.update.decision != self._decision:
            self.closed = True
        elif answer is not None and answer.decision != self._decision:
            self._ask()  # the answer was for an earlier decision
        elif answer is not None and self._hints is None:
            self._hints = answer.hints
            self._step(0)

    def _step(self, by: int) -> None:
        if self._hints:
            self._place = (self._place + by) % len(self._hints)
            self.advised = self._hints[self._place].move
            self.title = f"Hint {self._place + 1} of {len(self._hints)}, from what you know"

    def keys(self) -> list[KeyLabel]:
        usable = [note_key("enter", "play it"), note_key("↓", "next", "down")]
        return [*(usable if self._hints else []), note_key("esc", "close", "escape")]

    def _texts(self) -> list[str]:
        names = self._session.names()
        return [
            with_symbols(f"{hint.verdict.capitalize()}: {named(hint.text, names)}")
            for hint in self._hints or []
        ]

    def rows_wanted(self, width: int) -> int:
        return max(1, sum(len(wrap(text, width - _INDENT)) for text in self._texts()))

    def draw_text(self, canvas: Canvas) -> None:
        if not self._hints:
            waiting = self._hints is None
            canvas.paragraph(0, 0, "Thinking…" if waiting else "The bot has no advice on this.")
        y, all_fit = 0, self.rows_wanted(canvas.width) <= canvas.height
        for place, text in enumerate(self._texts()):
            if (pointed := place == self._place) or all_fit:
                canvas.write(0, y, "▸" if pointed else "", "bold $cursor")
                end = canvas.paragraph(_INDENT, y, text, "bold" if pointed else "$muted")
                action = f"note_key({'enter' if pointed else f'hint-{place}'!r})"
                canvas.mark(Spot(ACTION, action), Region(0, y, canvas.width, end - y))
                y = end

    def handle(self, key: str) -> bool:
        if key.startswith("hint-"):  # a click on one of them
            self._step(int(key.removeprefix("hint-")) - self._place)
        elif key in _STEPS:
            self._step(_STEPS[key])
        elif key in ("enter", "space"):
            self.closed = self._hints is not None
            if self.advised is not None:
                self._take(self.advised)
        else:
            self.closed = True
            return key in ("escape", "backspace", "h")
        return True
