"""The bot's best moves for the open decision."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from ai.advice import Hint
from net.protocol import AskHint
from tui.base.screen import PopUp, key_line
from tui.session.live import LiveSession
from tui.widgets.log import named


class HintBox(PopUp):
    """A pop-up whose result is the move that the player takes, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,h,q", "close"),
        *[Binding(str(place + 1), f"take({place})") for place in range(3)],
    ]

    def __init__(self, session: LiveSession) -> None:
        super().__init__()
        self._session, self._decision = session, session.update.decision
        self._hints: list[Hint] | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "The bot's best moves, knowing only what you know"
            yield Static("Thinking…", id="status")
            yield OptionList()
        yield key_line(("↑↓", "move"), ("enter or 1 2 3", "play it"), ("esc", "decide for myself"))

    def on_mount(self) -> None:
        self._session.hints = None
        self._session.client.send(AskHint())
        self.set_interval(1 / 30, self._check_for_answer)

    def _check_for_answer(self) -> None:
        session, answer = self._session, self._session.hints
        if session.client.hall is not None or session.update.decision != self._decision:
            self.close()
        elif answer is not None and answer.decision != self._decision:
            session.hints = None  # the answer was for an earlier decision
            session.client.send(AskHint())
        elif answer is not None and self._hints is None:
            self._hints, status = answer.hints, self.query_one("#status", Static)
            status.update("The bot has no advice on this.")
            status.display = not answer.hints
            options = [self._option(place, hint) for place, hint in enumerate(answer.hints)]
            self.query_one(OptionList).set_options(options).highlighted = 0

    def _option(self, place: int, hint: Hint) -> Option:
        heading = (f"{place + 1}  {hint.verdict.capitalize()}\n", "bold")
        return Option(Content.assemble(heading, named(hint.text, self._session.names())))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_take(event.option_index)

    def action_take(self, place: int) -> None:
        if self._hints and place < len(self._hints):
            self.close(self._hints[place].move)
