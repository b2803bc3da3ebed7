"""Draws the people at a table: their seats, their chat, and what can be done about either."""

from collections.abc import Iterator
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from tui.parts.acts import SAY, Act
from tui.parts.effects import Effect, Open
from tui.parts.text import words
from tui.present.lobby import presenter as lobby
from tui.session.live import LiveSession
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.screens.lobby.qr_code import QrCodeScreen, draw_qr_code
from tui.terminal.screens.new_game import NewGame
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.log import draw_chat
from tui.terminal.widgets.surface import Surface

_CHAT_ROWS: Final = 2  # the least, below a QR code


class TableMenu(SourceScreen):
    """The seats, the chat and the menu of a table. During a game, it opens over the table."""

    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    KEYS: ClassVar[list[tuple[str, str]]] = [
        ("↑↓", "move"),
        ("enter", "choose"),
        ("tab", "chat or menu"),
        ("esc", "back"),
    ]

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self._presenter = lobby.LobbyPresenter(session)

    def compose(self) -> ComposeResult:
        with Horizontal(id="company"):
            with Vertical(classes="box", id="table"):
                yield Static(id="seats")
                yield Static(id="status", markup=False)
                yield Menu()
            with Vertical(classes="box") as chat:
                chat.border_title = "Chat"
                yield Surface(self._draw_chat, id="said")
                yield ChatInput()
        yield KeyLine(*self.KEYS)

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        self.carry_out(self._presenter.follow())
        shown = self._presenter.lobby()
        self.query_one("#table").border_title = shown.title
        self.query_one("#seats", Static).update(Content("\n").join(_seat_lines(shown)))
        self.query_one("#status", Static).update("\n".join(shown.status))
        self.query_one(Menu).offer([(act.label, act.verb) for act in shown.menu])
        self.query_one("#said", Surface).present(shown)

    def _draw_chat(self, canvas: Canvas, shown: lobby.Lobby) -> None:
        """While seats are free, the QR code takes the room that the latest lines leave."""
        top = 0
        if shown.link and shown.has_room:
            top = draw_qr_code(canvas, shown.link, self.base_app.ascii_only, _CHAT_ROWS)
        below = Canvas(canvas.width, canvas.height - top)
        draw_chat(below, shown.chat)
        canvas.paste(below, 0, top)

    def continue_chat(self, draft: str) -> bool:
        self.query_one(ChatInput).resume(draft)
        return True

    def perform(self, act: Act, value: str = "") -> None:
        self.carry_out(self._presenter.act(act, value))

    def carry_out_own(self, effect: Effect) -> None:
        match effect:
            case Open("table"):
                self.close()
            case Open("qr", link):
                self.app.push_screen(QrCodeScreen(str(link)))
            case Open("setup"):
                form = NewGame(
                    self._presenter.setup(),
                    lan_seats=True,
                    local_seats=False,
                    club=self.source.update.table.in_club,
                )
                self.app.push_screen(form, self._configure)
            case _:
                super().carry_out_own(effect)

    def _configure(self, plan: navigation.Play | None) -> None:
        if plan is not None:
            self._presenter.configure(plan.setup)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.perform(Act(str(event.option_id)))

    def on_chat_input_said(self, message: ChatInput.Said) -> None:
        if message.text:
            self.perform(SAY, message.text)

    def on_chat_input_refused(self, message: ChatInput.Refused) -> None:
        self.base_app.warn(message.reason)


class Lobby(TableMenu):
    """The table's menu before the game, which starts when all are seated and ready."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,escape", "leave"),
        Binding("question_mark", "help", "Rules and cards"),
    ]
    KEYS: ClassVar = [
        ("↑↓", "move"),
        ("enter", "choose"),
        ("tab", "chat or menu"),
        ("?", "rules"),
        ("q", "leave"),
    ]

    def action_help(self) -> None:
        from tui.terminal.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(self.source.update.table.game, self.source.pack))


def _seat_lines(shown: lobby.Lobby) -> Iterator[Content]:
    for number, (name, tint, notes, ready) in enumerate(shown.seats, start=1):
        tick = (" ✓ ready" if ready else "", "$success")
        yield Content.assemble(f"{number} ", (name, f"${tint}"), (f"  {notes}", "$muted"), tick)
    for fact in (shown.spelled_options, *shown.facts):
        yield Content.styled(words(fact.text), f"${fact.tint}")
