"""The bot's best moves for the open decision, and its view of the one under the cursor."""

from collections.abc import Callable, Collection
from typing import Final

from textual.geometry import Region

from ai.coach.hints import Hint
from core import Move
from tui.session.live import LiveSession
from tui.terminal.table.notes import Note, note_key
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import ACTION, Canvas, Run, Spot, wrap
from tui.terminal.widgets.log import named
from tui.terminal.widgets.symbols import with_symbols

_STEPS: Final = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_INDENT: Final = 2
_THINKING: Final = "Thinking… A game with hints is not rated."


class HintNote(Note):
    def __init__(
        self, session: LiveSession, take: Callable[[Move], None], pointed: Collection[Move] = ()
    ) -> None:
        """It opens on the best of the `pointed` moves, if there are any."""
        super().__init__("Hint")
        self._session, self._decision, self._take = session, session.update.decision, take
        self._pointed = pointed
        self._hints: list[Hint] | None = None
        self._own: Hint | None = None
        self._place = 0
        if session.hints is None:
            session.ask_for_hints()
        self.follow()

    def follow(self) -> None:
        answer = self._session.hints
        if self._session.update.decision != self._decision:
            self.closed = True
        elif answer is not None and answer.decision != self._decision:
            self._session.ask_for_hints()  # the answer was for an earlier decision
        elif answer is not None and self._hints is None:
            ranked = [*answer.hints, *answer.others]
            self._own = next((hint for hint in ranked if hint.move in self._pointed), None)
            self._hints = [h for h in ranked if h in answer.hints or h is self._own]
            self._step(self._hints.index(self._own) if self._own else 0)

    def _step(self, by: int) -> None:
        if self._hints:
            self._place = (self._place + by) % len(self._hints)
            hint = self._hints[self._place]
            self.advised = hint.move
            place = f"Hint {self._place + 1} of {len(self._hints)}"
            self.title = f"{'Your move' if hint is self._own else place}, from what you know"

    def keys(self) -> list[KeyLabel]:
        usable = [note_key("enter", "play it"), note_key("↓", "next", "down")]
        return [*(usable if self._hints else []), note_key("esc", "close", "escape")]

    def _paragraphs(self, place: int) -> list[Run]:
        """A hint, with its reason if the cursor is on it."""
        assert self._hints is not None
        hint, pointed, names = self._hints[place], place == self._place, self._session.names()
        texts = [(f"{hint.verdict.capitalize()}: {hint.text}", "bold" if pointed else "$muted")]
        texts += [(f"Why: {hint.why}.", "")] if pointed and hint.why else []
        return [(with_symbols(named(text, names)), style) for text, style in texts]

    def _rows(self, place: int, width: int) -> int:
        return sum(len(wrap(text, width - _INDENT)) for text, _ in self._paragraphs(place))

    def rows_wanted(self, width: int) -> int:
        places = range(len(self._hints or []))
        return sum(self._rows(place, width) for place in places) or len(wrap(_THINKING, width))

    def draw_text(self, canvas: Canvas) -> None:
        if not self._hints:
            waiting = self._hints is None
            canvas.paragraph(0, 0, _THINKING if waiting else "The bot has no advice on this.")
            return
        y, all_fit = 0, self.rows_wanted(canvas.width) <= canvas.height
        for place in range(len(self._hints)) if all_fit else [self._place]:
            pointed, top, paragraphs = place == self._place, y, self._paragraphs(place)
            canvas.write(0, y, "▸" if pointed else "", "bold $cursor")
            # Where room is short, the reason gets its share: the table shows the move itself.
            short = self._rows(place, canvas.width) > canvas.height and len(paragraphs) > 1
            most = max(1, canvas.height - len(wrap(paragraphs[-1][0], canvas.width - _INDENT)))
            for index, (text, style) in enumerate(paragraphs):
                rows = most if short and not index else canvas.height - y
                for line in wrap(text, canvas.width - _INDENT, rows):
                    canvas.amounts(_INDENT, y, line, style)
                    y += 1
            action = f"note_key({'enter' if pointed else f'hint-{place}'!r})"
            canvas.mark(Spot(ACTION, action), Region(0, top, canvas.width, y - top))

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
            return key in ("escape", "backspace", "h", "percent_sign")
        return True
