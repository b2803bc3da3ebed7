"""Draws the chat at a table: a bar with the latest lines, and the place where one types."""

from collections.abc import Callable
from typing import Final

from net.protocol import ChatLine
from tui.terminal.table.notes import Note
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.log import draw_chat

PHRASES: Final = {"f2": "Nice!", "f3": "Thanks!", "f4": "Good game!"}
_BAR_KEYS: Final[list[KeyLabel]] = [
    ("t", "chat", "talk"),
    ("!", "nudge", "nudge"),
    (".", "back soon", "back_soon"),
    ("*", "table", "table_menu"),
]
_BAR_KEYS_WIDTH: Final = sum(len(key + does) + 3 for key, does, _ in _BAR_KEYS)


def draw_chat_bar(canvas: Canvas, scene: TableScene) -> None:
    """Its keys show beside the chat where there is room, and otherwise until someone speaks."""
    beside = canvas.width >= 3 * _BAR_KEYS_WIDTH - 6
    said = Canvas(canvas.width - (_BAR_KEYS_WIDTH if beside else 0), canvas.height, canvas.ground)
    draw_chat(said, scene.chat or [])
    canvas.paste(said, 0, 0)
    if beside or not scene.chat:
        x, y = max(0, canvas.width - _BAR_KEYS_WIDTH), canvas.height - 1
        for key, does, action in _BAR_KEYS:
            x = canvas.button(x, y, [(f" {key}", "bold $key"), (f" {does} ", "$muted")], action)


class ChatNote(Note):
    """The phrases and the latest lines. The screen lays its text field over the last row."""

    def __init__(self, chat: Callable[[], list[ChatLine]]) -> None:
        super().__init__("Chat")
        self._chat = chat

    def keys(self) -> list[KeyLabel]:
        return [("esc", "close chat", "close_chat"), ("tab", "table's menu", "table_menu")]

    def rows_wanted(self, width: int) -> int:
        return 2

    def draw_text(self, canvas: Canvas) -> None:
        above = Canvas(canvas.width, canvas.height - 1, canvas.ground)
        draw_chat(above, self._chat())
        canvas.paste(above, 0, 0)

    def draw(self, canvas: Canvas) -> None:
        """The phrases take the place of the title."""
        super().draw(canvas)
        canvas.write(0, 0, "━" * canvas.width, "$cursor")
        x = 0
        for key, phrase in PHRASES.items():
            runs = [(f" {key.upper()}", "bold $key"), (f" {phrase}", "")]
            x = canvas.button(x, 0, runs, f"say({phrase!r})")
        canvas.write(x, 0, " ")

    def handle(self, key: str) -> bool:
        """The text field has the keys. A click elsewhere closes the chat, and acts."""
        return False
