"""The people at a table: their seats, their chat, and what can be done about either."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from core import catalog
from core.english import printable
from net import protocol
from net.input_limits import check_chat
from net.protocol import ChatLine, Update
from net.storage.seating import TableSetup
from tui.base import navigation
from tui.base.menu import Menu
from tui.base.screen import Confirm
from tui.screens.new_game import LEVELS, NewGame
from tui.screens.source_screen import SourceScreen
from tui.session.live import LiveSession
from tui.widgets.canvas import Canvas, wrap
from tui.widgets.key_line import KeyLine
from tui.widgets.log import seat_style
from tui.widgets.surface import Surface

_BOT_AFTER: Final = (None, 30.0, 120.0, 600.0)

MenuItems = Iterator[tuple[str, str, Callable[[], object]]]  # an id, a label, and what it does


class TableMenu(SourceScreen):
    """The seats, the chat and the menu of a table. During a game, it opens over the table."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]
    KEYS: ClassVar[list[tuple[str, str]]] = [("tab", "chat or menu"), ("esc", "back")]

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self.session = session

    def compose(self) -> ComposeResult:
        with Horizontal(id="company"):
            with Vertical(classes="box", id="table"):
                yield Static(id="seats")
                yield Static(id="status", markup=False)
                yield Menu()
            with Vertical(classes="box") as chat:
                chat.border_title = "Chat"
                yield Surface(_draw_chat, id="said")
                yield Input(placeholder="Say something", compact=True)
        yield KeyLine(*self.KEYS)

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        update = self.session.update
        table = update.table
        self.query_one("#table").border_title = catalog.game_info(table.game).title
        self.query_one("#seats", Static).update(Content("\n").join(_seat_lines(update)))
        invitation = "" if self.session.offline else f"Others type:\n{update.invitation}"
        self.query_one("#status", Static).update(self.trouble or invitation)
        self.query_one(Menu).offer([(label, key) for key, label, _ in self._menu_items()])
        self.query_one("#said", Surface).present(update.chat)

    def _sending(self, message: protocol.Message) -> Callable[[], None]:
        return partial(self.session.as_owner, message)

    def _menu_items(self) -> MenuItems:
        update = self.session.update
        table, owning = update.table, self.session.owner() is not None
        if not table.started:
            yield from self._lobby_items(update, owning)
        elif table.over and update.seat is not None:
            label = "Join the rematch" if table.rematch else "Rematch"
            yield "rematch", label, lambda: self.post_message(navigation.Leave(again=True))
        elif owning:
            for index, seat in enumerate(table.seats):
                if seat.away and not seat.bot:
                    over = protocol.HandOver(seat=index)
                    yield f"over-{index}", f"Let a bot play for {seat.name}", self._sending(over)
        if owning and not table.over:
            label = f"Hints: {'on' if table.hints else 'off'}"
            yield "hints", label, self._sending(protocol.Adjust(hints=not table.hints))
        if self.session.offline:
            if not table.over:
                yield "quit", "Give this game up", self._leave_for_good
            return
        if owning and not table.over:
            after = table.bot_after
            later = [wait for wait in _BOT_AFTER if (wait or 0) > (after or 0)] or [None]
            label = f"Bot if away: {'when I say' if after is None else f'after {after:.0f} s'}"
            yield "after", label, self._sending(protocol.BotAfter(seconds=later[0]))
        yield "hall", "See the other tables", self.session.to_hall
        if table.started and not table.over and update.seat is not None:
            yield "quit", "Leave for good", self._leave_for_good

    def _lobby_items(self, update: Update, owning: bool) -> MenuItems:
        if update.seat is not None:
            ready = update.table.seats[update.seat].ready
            label = "I'm not ready after all" if ready else "I'm ready"
            yield "ready", label, self._sending(protocol.Ready(ready=not ready))
        if not owning:
            return
        for level in LEVELS:
            yield level, f"Start now, with {level} bots", self._sending(protocol.Start(level=level))
        yield "change", "Change seats, bots or options", self._change
        for index, seat in enumerate(update.table.seats):
            if seat.name and index != update.seat:
                yield (
                    f"out-{seat.name}",
                    f"Remove {seat.name}",
                    self._sending(protocol.Remove(seat=index)),
                )

    def _change(self) -> None:
        table = self.session.update.table
        bots = [seat.bot for seat in table.seats if seat.bot]
        now = TableSetup(game=table.game, seats=len(table.seats), bots=bots, options=table.options)

        def send(plan: navigation.Play | None) -> None:
            if plan is not None:
                self.session.as_owner(protocol.Configure.model_validate(plan.setup.model_dump()))

        self.app.push_screen(NewGame(now, lan_seats=True, local_seats=False), send)

    def _leave_for_good(self) -> None:
        leave = partial(self.post_message, navigation.Leave(for_good=True))
        Confirm("Give up your seat? You can't take it back.").ask(self.app, leave)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for key, _, action in self._menu_items():
            if key == event.option_id:
                action()
                return

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if event.value.strip():
                self.session.client.send(protocol.Chat(text=check_chat(event.value)))
        except ValueError as error:
            self.base_app.warn(f"Not sent: {error}.")
        else:
            event.input.clear()


class Lobby(TableMenu):
    """The table's menu before the game, which starts when every seat is taken."""

    AUTO_FOCUS = "Menu"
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
        from tui.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(self.session.update.table.game, self.session.pack))


def _seat_lines(update: Update) -> Iterator[Content]:
    table = update.table
    for index, seat in enumerate(table.seats):
        facts = {
            f"{seat.bot} bot": bool(seat.bot),
            "you": index == update.seat,
            "owner": index == table.owner,
            "away": seat.away,
        }
        notes = [note for note, holds in facts.items() if holds]
        name = (seat.name, seat_style(index)) if seat.name else ("waiting for a player", "$faint")
        ready = (" ✓ ready" if seat.ready and not table.started else "", "$success")
        yield Content.assemble(f"{index + 1} ", name, (f"  {', '.join(notes)}", "$muted"), ready)
    options = ", ".join(f"{name}: {catalog.spell(v)}" for name, v in table.options.items())
    if table.pack:
        options += f", pack: {table.pack}"
    yield Content.styled(printable(options), "$muted")
    if table.onlookers:
        yield Content.styled(f"Watching: {', '.join(table.onlookers[:6])}", "$muted")


def _draw_chat(canvas: Canvas, chat: list[ChatLine]) -> None:
    rows = []
    for line in chat:
        rows += [
            (line.name, "bold $accent"),
            *[(f" {r}", "") for r in wrap(line.text, canvas.width - 1)],
        ]
    for y, (text, style) in enumerate(rows[-canvas.height :]):
        canvas.write(0, y, text, style)
