"""The field for a line of chat."""

from dataclasses import dataclass

from textual.message import Message
from textual.widgets import Input

from net.input_limits import check_chat


class ChatInput(Input):
    @dataclass
    class Said(Message):
        text: str  # empty if Enter was pressed on an empty line

    @dataclass
    class Refused(Message):
        reason: str

    def __init__(self) -> None:
        super().__init__(placeholder="Say something", compact=True, select_on_focus=False)

    def resume(self, draft: str) -> None:
        self.value, self.cursor_position = draft, len(draft)
        self.screen.set_focus(self)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            text = check_chat(self.value) if self.value.strip() else ""
        except ValueError as error:
            self.post_message(self.Refused(f"Not sent: {error}."))
        else:
            self.clear()
            self.post_message(self.Said(text))
