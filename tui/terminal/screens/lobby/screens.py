"""The people at a table: their seats, their chat, and what can be done about either."""

from collections.abc import Iterator
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from core import catalog
from core.text.english import listed, number, printable
from net import protocol
from net.protocol import ChatLine, TallyRow, Update
from tui.present.lobby_menu import TableOptions
from tui.session.live import LiveSession
from tui.terminal.base.menu import Menu
from tui.terminal.screens.lobby.qr_code import draw_qr_code
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.log import draw_chat, seat_style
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
        self.session = session
        self._options = TableOptions(self, session)
        self._last_line = max((line.number for line in session.chat), default=-1)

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
        update = self.session.update
        table = update.table
        self.query_one("#table").border_title = catalog.game_info(table.game).title
        self.query_one("#seats", Static).update(Content("\n").join(_seat_lines(update)))
        invitation = "" if self.session.offline else f"Others type:\n{update.invitation}"
        link = update.web_link and f"Or open: {update.web_link}"
        status = "\n".join(filter(None, [_waiting(update), invitation, link]))
        self.query_one("#status", Static).update(self.trouble or status)
        self.query_one(Menu).offer([(item.label, item.id) for item in self._options.items()])
        self.query_one("#said", Surface).present(self.session.chat)

    def _draw_chat(self, canvas: Canvas, chat: list[ChatLine]) -> None:
        """While seats are free, the QR code takes the room that the latest lines leave."""
        update, top = self.session.update, 0
        if update.web_link and not all(seat.name for seat in update.table.seats):
            top = draw_qr_code(canvas, update.web_link, self.base_app.ascii_only, _CHAT_ROWS)
        below = Canvas(canvas.width, canvas.height - top)
        draw_chat(below, chat)
        canvas.paste(below, 0, top)

    def continue_chat(self, draft: str) -> bool:
        self.query_one(ChatInput).resume(draft)
        return True

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for item in self._options.items():
            if item.id == event.option_id:
                item.action()
                if item.closes and self.session.update.table.started:
                    self.close()
                return

    def on_chat_input_said(self, message: ChatInput.Said) -> None:
        if message.text:
            self.session.client.send(protocol.Chat(text=message.text))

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

    def show(self) -> None:
        super().show()
        update = self.session.update
        nudged = any(line.kind == "nudge" and line.number > self._last_line for line in update.chat)
        self._last_line = max((line.number for line in update.chat), default=-1)
        if nudged and any(update.table.seats[seat].awaited for seat in self.session.own_seats()):
            self.base_app.ring()

    def action_help(self) -> None:
        from tui.terminal.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(self.session.update.table.game, self.session.pack))


def _seat_lines(update: Update) -> Iterator[Content]:
    table = update.table
    for index, seat in enumerate(table.seats):
        facts = {
            f"{seat.bot} bot": bool(seat.bot),
            "you": index == update.seat,
            "owner": index == table.owner,
            "away": seat.away,
            "back soon": seat.back_soon,
            "idle": seat.idle,
        }
        notes = [note for note, holds in facts.items() if holds]
        empty = f"kept for {seat.kept_for}" if seat.kept_for else "waiting for a player"
        name = (seat.name, seat_style(index)) if seat.name else (empty, "$faint")
        is_ready = seat.ready if seat.kept_for else seat.person and not seat.awaited
        ready = (" ✓ ready" if is_ready and not table.started else "", "$success")
        yield Content.assemble(f"{index + 1} ", name, (f"  {', '.join(notes)}", "$muted"), ready)
    options = ", ".join(f"{name}: {catalog.spell(v)}" for name, v in table.options.items())
    if table.pack:
        options += f", pack: {table.pack}"
    yield Content.styled(printable(options), "$muted")
    if table.onlookers:
        yield Content.styled(f"Watching: {', '.join(table.onlookers[:6])}", "$muted")
    if update.tally:
        yield Content.styled(f"So far: {tally_text(update.tally)}", "$cursor")


def tally_text(tally: list[TallyRow]) -> str:
    wins = ("win", "wins")
    return ", ".join(f"{row.name} {number(row.wins, wins)} ({row.points}★)" for row in tally)


def _waiting(update: Update) -> str:
    seats = update.table.seats
    awaited = ["you" if i == update.seat else str(s.name) for i, s in enumerate(seats) if s.awaited]
    if not awaited or not all(seat.name for seat in seats):
        return ""
    verb = "is" if len(awaited) == 1 and awaited != ["you"] else "are"
    return f"The game starts when {listed(awaited)} {verb} ready."
