"""The line of keys at the bottom of a form or a menu."""

from typing import Final

from tui.terminal.widgets.bars import PromptLine, draw_prompt
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.surface import Surface

_KEY_NAMES: Final = {
    "esc": "escape",
    "?": "question_mark",
    "↑↓": "down",
    "↓": "down",
    "←→": "right",
    "1/2": "1",
    "1/2/3": "1",
}


class KeyLine(Surface[list[tuple[str, str]]]):
    """A line of keys, each with what it does. A click on one presses it."""

    def __init__(self, *pairs: tuple[str, str]) -> None:
        super().__init__(self._draw_keys, id="keys")
        self.present(list(pairs))

    def _draw_keys(self, canvas: Canvas, pairs: list[tuple[str, str]]) -> None:
        # Large buttons are for fingers, which need no cursor.
        keys = [
            (key, does, _KEY_NAMES.get(key, key))
            for key, does in pairs
            if key != "↑↓" or canvas.height == 1
        ]
        draw_prompt(canvas, PromptLine("", False, keys))

    def on_surface_clicked(self, message: Surface.Clicked) -> None:
        message.stop()
        if message.spot is not None:
            self.app.simulate_key(str(message.spot.name))
