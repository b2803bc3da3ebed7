"""The screen of any game's table. This half turns keys and clicks into acts."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, ClassVar, Final, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.keys import format_key

from tui.parts.acts import BACK, RETURN, SAY, Act
from tui.parts.effects import Open
from tui.parts.things import Spot
from tui.present.keys import DIGITS
from tui.present.presenter import Presenter
from tui.session.repeats import Press
from tui.terminal.table.chat import PHRASES
from tui.terminal.table.drawing import TableDrawing
from tui.terminal.table.layout import Layout, menu_of
from tui.terminal.table.pointer import Places
from tui.terminal.table.scene import TableScene
from tui.terminal.table.spelling import spell
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import ACTION, CUT
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.surface import Surface

S = TypeVar("S", bound=TableScene[Any])

_CHOOSING: Final = ("enter", "space", "0", *DIGITS)
_NOTE_ACTIONS: Final = ("note_key", "say", "close_chat")  # a click on these leaves the note up
_WHEEL_ROWS: Final = 3


class TableScreen(TableDrawing[S]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("tab", "cycle(1)"),
        Binding("shift+tab", "cycle(-1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("home", "turn_page(-9999)"),
        Binding("end", "turn_page(9999)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("enter,space", "choose"),
        Binding("escape,backspace", "back"),
        Binding("i", "inspect"),
        Binding("m", "page('menu')"),
        Binding("q", "leave"),  # also while the terminal is too small
        Binding("f1", "act('help')"),
        Binding("equals_sign", "act('faster')"),
        *[Binding(key, f"say({phrase!r})") for key, phrase in PHRASES.items()],
    ]

    def __init__(self, presenter: Presenter[Any], layout: Layout[S]) -> None:
        super().__init__(presenter, layout)
        self._keys_ahead: list[Press] = []
        self._keys_waited = False  # for the table to resume

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if self._keys_ahead and not self.source.busy:
            self.call_next(self._take_keys_ahead)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self.too_small

    def palette_commands(self) -> list[KeyLabel]:
        commands = menu_of(self.table)
        pages = [act for act in self.table.pages if all(act.key != key for key, *_ in commands)]
        return [*commands, *[(a.key, f"Show the {a.label}", f"page({a.label!r})") for a in pages]]

    def on_key(self, event: events.Key) -> None:
        """A key that is typed while a move is on its way to the host waits for the answer."""
        if self.too_small or event.key.startswith("ctrl+") or self.focused is not None:
            return
        queued = self._keys_ahead and not self._keys_waited
        waits = self.source.busy or queued or self._waits_to_resume(event.key)
        if waits and not self.trouble and event.key != "q":
            self._keys_ahead.append(Press(event.key, event.time))
            event.stop()
        elif self._take_key(event.key):
            event.stop()

    def _waits_to_resume(self, key: str) -> bool:
        """Whether it is a key that may choose something once the player can go on."""
        table, sign = self.table, format_key(key)
        if not table.resuming or self.pointer.page or self.note_view():
            return False
        commands = [act.key for act in (*table.game_commands, *table.commands, *table.pages)]
        commands += [table.keys.get(spot, "") for spot in table.targets]  # an Event that fits now
        return key == "enter" or (
            sign.isascii() and len(sign) == 1 and sign not in (*commands, *"im")
        )

    async def _take_keys_ahead(self) -> None:
        while self._keys_ahead and not self.source.busy:
            if self._waits_to_resume(key := self._keys_ahead[0].key):
                self._keys_waited = True
                return
            undecided = self.source.update.decision is None
            waited, self._keys_waited = self._keys_waited, False
            if waited and (undecided or self.table.news):
                self._keys_ahead.clear()
                self.base_app.warn("The keys that you typed ahead were not used.", 4)
                return
            self.base_app.press = self._keys_ahead.pop(0)
            if (undecided and key in _CHOOSING) or self.app.screen is not self:
                continue
            if not self._take_key(key) and key in self.active_bindings:
                await self.run_action(self.active_bindings[key].binding.action)

    def _take_key(self, key: str) -> bool:
        """Act on a key before the bindings are tried. True if it is used up."""
        if self._skip_animations() or self.action_note_key(key):
            return True
        table, pointer = self.table, self.pointer
        if not (pointer.page or pointer.inspecting) and key in table.shortcuts:
            self.perform(table.shortcuts[key])
            return True
        if self._spell(key):
            return True
        for spot, its_key in () if pointer.page else table.keys.items():
            if its_key == format_key(key):
                self.press(spot)
                return True
        for act in (*table.game_commands, *table.commands, *table.pages):
            if act.key == format_key(key):
                self.action_act(act.verb, *act.on or ())
                return True
        return False

    def _spell(self, key: str) -> bool:
        pointer, typed = self.pointer, self.pointer.typed
        if typed and key == "minus":
            return True
        pointer.typed = ""
        if (spelled := None if pointer.page else spell(self.table, typed, key)) is None:
            if typed:
                self.redraw()
            return bool(typed) and (key in ("escape", "backspace") or key.isdigit())
        if spelled.typed or spelled.spot is None:
            self.point(spelled.spot or pointer.cursor, spelled.typed)
        else:
            self.press(spelled.spot)
        return True

    def action_note_key(self, key: str) -> bool:
        if (view := self.note_view()) is None:
            return False
        act, used = view.answer(key)
        self.chatting = False
        if act is not None:
            self._pass_on(act)
        if used:
            self.redraw()
        else:  # the key must act before the next lesson comes up
            self._paint()
        return used

    def action_act(self, verb: str, kind: str = "", name: str | int = "") -> None:
        """A command is about what is pointed at."""
        act, pointer = Act(verb, Spot(kind, name) if kind else None), self.pointer
        if act == BACK:
            self.action_back()
        elif act not in (*self.table.game_commands, *self.table.commands):
            self.perform(act)
        elif verb != "stop" or pointer.page is None:  # no move is made behind a page
            on = pointer.cursor if verb == "judge" else pointer.hovered or pointer.cursor
            self.perform(replace(act, on=on))

    async def action_command(self, action: str) -> None:
        """Run a command from the menu."""
        self.action_back()
        await self.run_action(action)

    def action_leave(self) -> None:
        if self.presenter.session is None:
            self.close()
        else:
            super().action_leave()

    # The cursor and the pages

    def point(self, spot: Spot | None, typed: str = "") -> None:
        self.pointer.forget()
        self.pointer.cursor, self.pointer.typed = spot, typed
        self.redraw()

    def action_point_at(self, kind: str, name: str | int) -> None:
        self.point(Spot(kind, name))

    def _drawn(self) -> Places:
        return dict(self.surface.canvas().spots)

    def action_move(self, dx: int, dy: int) -> None:
        if (page := self.pointer.page) is None:
            self.point(self.pointer.beside(self.table, self._drawn(), dx, dy))
        elif dx:
            pages = [*(act.label for act in self.table.pages), "menu"]
            self.action_page(
                pages[((pages.index(page) if page in pages else -1) + dx) % len(pages)]
            )
        else:
            self._scroll_page(dy * 2)

    def action_cycle(self, by: int) -> None:
        if self.pointer.page is None:
            self.point(self.pointer.following(self.table, self._drawn(), by))
        else:
            self.action_move(by, 0)

    def action_choose(self) -> None:
        if self.pointer.page is not None:
            self.action_back()
        elif self.pointer.cursor is not None:
            self.press(self.pointer.cursor)

    def press(self, spot: Spot) -> None:
        if spot.kind == CUT:
            self.action_act("help")
        elif not self.source.busy:
            self._choose(spot)

    def _choose(self, spot: Spot) -> None:
        area = self.pointer.area
        self.pointer.forget()
        if act := self.table.act_on(spot):
            self._pass_on(act)
        else:
            self.pointer.refused, self.pointer.area = spot, area
        self.redraw()

    def action_back(self) -> None:
        if self.pointer.page is not None:
            self.pointer.page = None
        else:
            self._pass_on(RETURN if self.pointer.inspecting else BACK)
        self.pointer.forget()
        self.redraw()

    def action_inspect(self) -> None:
        if self.pointer.inspecting:
            self.action_back()
        else:
            self.pointer.inspecting, self.pointer.page = True, None
            self.redraw()
            self.point(self.pointer.cursor or self.pointer.start(self.table, self._drawn()))

    def action_show_area(self, area: str) -> None:
        self._open_by_name(Open("area", area))
        self.redraw()

    def action_page(self, page: str) -> None:
        self._turn_to(page)
        self.redraw()

    def action_turn_page(self, by: int) -> None:
        self._page_view.turn(by)
        self.redraw()

    def _scroll_page(self, rows: int) -> None:
        if self.pointer.page is not None:
            self._page_view.scroll(rows)
            self.redraw()

    # The mouse

    def on_mouse_scroll_down(self) -> None:
        self._scroll_page(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_page(-_WHEEL_ROWS)

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        spot, pointer = message.spot, self.pointer
        if self._skip_animations() or spot is None:
            return
        if not str(spot.name).startswith(_NOTE_ACTIONS) and self.action_note_key("click"):
            return
        if spot.kind == ACTION:
            await self.run_action(str(spot.name))
        elif spot.kind == CUT and spot != pointer.hovered:
            self._hover(spot)
        elif pointer.page is not None:
            return
        elif not self.narrow or spot == pointer.tapped:
            self.press(spot)
        else:  # a finger can't hover
            area = self.table_layout.area_shown(self.scene())
            if self.table.on_preview is not None and spot in self.table.targets:
                self._pass_on(self.table.on_preview)
            pointer.forget()
            pointer.cursor, pointer.tapped, pointer.area = spot, spot, area
            self.redraw()

    def on_surface_hovered(self, message: Surface.Hovered) -> None:
        spot = message.spot
        counts = (
            spot is not None and spot.kind != ACTION and (spot.kind == CUT or not self.pointer.page)
        )
        self._hover(spot if counts else None)

    def _hover(self, spot: Spot | None) -> None:
        if spot != self.pointer.hovered:
            self.pointer.hovered, self.pointer.refused = spot, None
            self.redraw()

    # Chat

    def continue_chat(self, draft: str) -> bool:
        self.action_act("talk")
        self._chat_input.resume(draft)
        return True

    def action_close_chat(self) -> None:
        """What was typed is kept for the next time."""
        self.chatting = False
        self.redraw()
        self._after_animations()

    def action_say(self, text: str) -> None:
        self.perform(SAY, text)

    def on_chat_input_said(self, message: ChatInput.Said) -> None:
        if message.text:
            self.action_say(message.text)
        else:
            self.action_close_chat()

    def on_chat_input_refused(self, message: ChatInput.Refused) -> None:
        self.action_close_chat()
        self.base_app.warn(message.reason)
