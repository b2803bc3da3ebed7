"""Draws the chat at a table: a bar with the latest lines, and the place where one types."""

from collections.abc import Sequence
from typing import ClassVar, Final

from textual.binding import Binding, BindingType

from tui.parts.log import Entry
from tui.parts.table import Note
from tui.present import log
from tui.present.commands import command
from tui.terminal.table.notes import Answer, NoteView
from tui.terminal.widgets.bars import KeyLabel, button_for
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.log import chat_rows, draw_chat

PHRASES: Final = dict(zip(("f2", "f3", "f4"), log.PHRASES, strict=True))
_LINES_SHOWN: Final = 2  # at least, while one types
_BAR: Final = {"talk": "chat", "nudge": "nudge", "back_soon": "back soon", "table_menu": "table"}
_BAR_KEYS: Final = [button_for(command(verb, label)) for verb, label in _BAR.items()]
_BAR_KEYS_WIDTH: Final = sum(len(key + does) + 3 for key, does, _ in _BAR_KEYS)


class TableChatInput(ChatInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "screen.close_chat"),
        Binding("tab", "screen.act('table_menu')"),
    ]


def chat_columns(width: int) -> int:
    """How much of a bar is for what is said."""
    return width - _BAR_KEYS_WIDTH if width >= 3 * _BAR_KEYS_WIDTH - 6 else width


def draw_chat_bar(canvas: Canvas, chat: Sequence[Entry]) -> None:
    """Its keys show beside the chat where there is room, and otherwise until someone speaks."""
    said = Canvas(chat_columns(canvas.width), canvas.height, canvas.ground)
    draw_chat(said, chat)
    canvas.paste(said, 0, 0)
    if said.width < canvas.width or not chat:
        x, y = max(0, canvas.width - _BAR_KEYS_WIDTH), canvas.height - 1
        for key, does, action in _BAR_KEYS:
            x = canvas.button(x, y, [(f" {key}", "bold $key"), (f" {does} ", "$muted")], action)


class ChatView(NoteView):
    """The phrases and the latest lines. The screen lays its text field over the last row."""

    def __init__(self, chat: Sequence[Entry]) -> None:
        super().__init__(Note("reading", "Chat", (), ()))
        self._chat = chat

    def keys(self) -> list[KeyLabel]:
        return [("esc", "close chat", "close_chat"), ("tab", "table's menu", "act('table_menu')")]

    def rows_wanted(self, width: int) -> int:
        return 1 + max(1, chat_rows(self._chat[-_LINES_SHOWN:], width))

    def draw_text(self, canvas: Canvas) -> None:
        above = Canvas(canvas.width, canvas.height - 1, canvas.ground)
        draw_chat(above, self._chat)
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

    def answer(self, key: str) -> Answer:
        """The text field has the keys. A click elsewhere closes the chat, and acts."""
        return Answer(None, used=False)
