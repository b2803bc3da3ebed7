"""The part of a table that is about the other people: chat, notices, the countdown and seats."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Final, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from net import protocol
from net.protocol import REMARK, SEAT_CHANGE, ChatLine, SeatRequest
from tui.present import company as news
from tui.session.live import LiveSession
from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.base.base_app import Notice
from tui.terminal.screens.lobby.screens import TableMenu
from tui.terminal.table.chat import PHRASES, ChatNote
from tui.terminal.table.cursor_screen import CursorScreen
from tui.terminal.table.layout import chat_bar_rows
from tui.terminal.table.notes import Note
from tui.terminal.table.scene import TableScene
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.log import chat_text

S = TypeVar("S", bound=TableScene)

_NOTICE_SECONDS: Final = 8
_NEEDS_COMPANY: Final = ("talk", "say", "nudge", "back_soon")


class _TableChatInput(ChatInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "screen.close_chat"),
        Binding("tab", "screen.table_menu"),
    ]


class CompanyScreen(CursorScreen[S]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "talk", "Chat"),
        Binding("asterisk", "table_menu", "The table: seats, clock, pause"),
        Binding("exclamation_mark", "nudge", "Nudge whoever is waited for"),
        Binding("full_stop", "back_soon", "Say that you'll be back soon"),
        Binding("greater_than_sign", "admit(True)", "Let the asker take the seat"),
        Binding("less_than_sign", "admit(False)", "Refuse the asker"),
        *[Binding(key, f"say({phrase!r})") for key, phrase in PHRASES.items()],
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.session = source if isinstance(source, LiveSession) else None
        self.note: Note | None = None
        self._chat_input = _TableChatInput()
        self._chat_input.display = False
        self._heard: dict[object, str] = {}
        self._requests = self._to_answer()
        self._asked = source.update.asked
        self._last_line = max((line.number for line in source.chat), default=-1)
        self._seconds_shown = source.seconds_left

    def compose(self) -> ComposeResult:
        yield from super().compose()
        if self.session is not None and not self.session.offline:
            yield self._chat_input

    def on_mount(self) -> None:
        if self.session is not None:
            self._heard = news.passing_news(self.source.update, self._owning)
            if self.source.update.seat is None and not self.source.update.table.over:
                text = "You are watching. Press * to ask for a seat."
                self.base_app.tell_at_table(text, timeout=3 * _NOTICE_SECONDS)
            self._tell_missed_seat_changes()

    def _tell_missed_seat_changes(self) -> None:
        """Whoever comes to the table is told of those since their seat's last turn."""
        seat, log = self.source.update.seat, self.source.log
        own = (n for n, line in enumerate(log) if line.opens == seat and not line.stand_in)
        since = max(own, default=0)
        changes = [line for line in self.source.chat if line.kind == SEAT_CHANGE]
        for line in [line for line in changes if line.place >= since][-2:]:
            self.base_app.tell_at_table(chat_text(line), 2 * _NOTICE_SECONDS)

    @property
    def _owning(self) -> bool:
        return self.session is not None and self.session.owner() is not None

    def _to_answer(self) -> list[SeatRequest]:
        return self.session.seat_requests() if self.session else []

    @property
    def chatting(self) -> bool:
        return isinstance(self.note, ChatNote)

    def lines_said(self) -> list[ChatLine]:
        """The chat, with the bots' remarks if they are wanted."""
        wanted = self.base_app.settings.bots_talk
        return [line for line in self.source.chat if wanted or line.kind != REMARK]

    def chat_shown(self) -> list[ChatLine] | None:
        """None if there is nobody to talk to."""
        table, chat = self.source.update.table, self.source.chat
        chat = [line for line in chat if line.kind != REMARK]  # those show only in the log
        if self.session is None or self.session.offline:
            return None
        people = sum(seat.person for seat in table.seats) + len(table.onlookers)
        return chat if chat or people > len(self.session.clients) else None

    def notices(self) -> list[Notice]:
        """The most important last."""
        standing = news.standing_news(self.source.update, self._to_answer()) if self.session else ""
        return [*self.base_app.notices, *([Notice(standing, error=False)] if standing else [])]

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if changed and self.session is not None:
            self._tell_news()
            self._tell_chat(self.session)
            top = self.app.screen
            if isinstance(top, TableMenu) and top.is_mounted:
                top.show()
        if changed or self.source.seconds_left != self._seconds_shown:
            self._seconds_shown = self.source.seconds_left
            self.show_countdown(redraw=not changed)

    def show_countdown(self, redraw: bool) -> None:
        """On the table if `redraw`, and on a screen that lies over it."""
        if redraw:
            self.redraw()
        if isinstance(top := self.app.screen, ScoreScreen) and top.is_mounted:
            top.redraw()

    def _tell_news(self) -> None:
        known, self._requests = self._requests, self._to_answer()
        if any(request not in known for request in self._requests):
            self.base_app.ring()
        if self._asked is not None and self.source.update.asked is None:
            self.base_app.tell_at_table(
                "Your request for a seat is no longer open.", _NOTICE_SECONDS
            )
        self._asked = self.source.update.asked
        heard, self._heard = self._heard, news.passing_news(self.source.update, self._owning)
        for about, text in self._heard.items():
            if about not in heard:
                self.base_app.tell_at_table(text, _NOTICE_SECONDS)

    def _tell_chat(self, session: LiveSession) -> None:
        fresh = [line for line in session.chat if line.number > self._last_line]
        self._last_line = max((line.number for line in session.chat), default=-1)
        for line in fresh:
            if line.kind == "nudge" and session.needed():
                self.base_app.ring()
                self.base_app.warn(f"{line.name} nudges you.", _NOTICE_SECONDS)
            elif line.kind == REMARK:
                if self.base_app.settings.bots_talk:
                    self.base_app.tell_at_table(chat_text(line), _NOTICE_SECONDS)
            elif line.kind == SEAT_CHANGE or not self._chat_in_sight():
                self.base_app.tell(chat_text(line), _NOTICE_SECONDS)

    def _chat_in_sight(self) -> bool:
        if self.app.screen is not self:
            return isinstance(self.app.screen, TableMenu)
        return self.chatting or chat_bar_rows(self.scene()) > 0

    def redraw(self) -> None:
        super().redraw()
        self._place_chat_input()

    def on_resize(self) -> None:
        self._place_chat_input()

    def _place_chat_input(self) -> None:
        field, shown = self._chat_input, self.chatting and not self.too_small
        if shown:
            area = next(p.area for p in self.panels(self.scene()) if p.name == "notes")
            field.styles.offset, field.styles.width = (area.x, area.bottom - 1), area.width
        if field.display != shown:
            field.display = shown
            self.set_focus(field if shown else None)

    def ask(self, note: Note) -> None:
        self.note, self.page = note, None
        self.redraw()

    def open(self, screen: Any, then: Callable[[Any], None] | None = None) -> None:
        """Open a screen over the table, unless a key that was typed ahead has opened another."""
        if self.app.screen is self:
            self.app.clear_notifications()
            self.app.push_screen(screen, then)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session, table = self.session, self.source.update.table
        if action in _NEEDS_COMPANY and (session is None or session.offline):
            return action == "talk" and session is not None
        if action in ("table_menu", "again") and session is None:
            return False
        if action == "again" and not table.over:
            return False
        if action == "admit" and not self._to_answer():
            return False
        return super().check_action(action, parameters)

    def _send(self, message: protocol.Message) -> None:
        if self.session is not None:
            self.session.client.send(message)

    def action_talk(self) -> None:
        if self.session is not None and self.session.offline:
            self.action_table_menu()
        else:
            self.ask(ChatNote(self.lines_said))

    def continue_chat(self, draft: str) -> bool:
        self.action_talk()
        self._chat_input.resume(draft)
        return True

    def action_close_chat(self) -> None:
        """What was typed is kept for the next time."""
        if self.chatting:
            self.note = None
            self.show()

    def on_chat_input_said(self, message: ChatInput.Said) -> None:
        if message.text:
            self.action_say(message.text)
        else:
            self.action_close_chat()

    def on_chat_input_refused(self, message: ChatInput.Refused) -> None:
        self.action_close_chat()
        self.base_app.warn(message.reason)

    def action_say(self, text: str) -> None:
        self._send(protocol.Chat(text=text))

    def action_nudge(self) -> None:
        self._send(protocol.Nudge())

    def action_back_soon(self) -> None:
        self._send(protocol.BackSoon())

    def action_admit(self, allow: bool) -> None:
        if self.session is not None and (requests := self._to_answer()):
            self.session.answer(requests[0], allow)

    def action_table_menu(self) -> None:
        if self.session is not None:
            self.open(TableMenu(self.session))
            self.action_close_chat()

    def action_again(self) -> None:
        self.post_message(navigation.Leave(again=True))
