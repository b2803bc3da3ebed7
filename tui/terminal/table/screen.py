"""The screen of any game's table. It draws its presenter's description, and passes input on."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, ClassVar, Final, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.keys import format_key
from textual.screen import Screen

from tui.parts import effects
from tui.parts.acts import BACK, RETURN, SAY, Act
from tui.parts.effects import Effect, Open, Tell
from tui.parts.table import Table
from tui.parts.things import Spot
from tui.present.keys import DIGITS
from tui.present.presenter import Presenter
from tui.terminal.base.base_app import Notice
from tui.terminal.screens.lobby.screens import TableMenu
from tui.terminal.screens.records.review import ReviewScreen
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.table.animations import FRAME, Animations
from tui.terminal.table.chat import PHRASES, ChatView, TableChatInput
from tui.terminal.table.form import FormScreen
from tui.terminal.table.layout import Layout, chat_bar_rows, menu_of
from tui.terminal.table.notes import VIEWS, NoteView
from tui.terminal.table.page_view import PageView
from tui.terminal.table.pointer import Places, Pointer
from tui.terminal.table.scene import TableScene
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.spelling import spell
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.forms.chat_input import ChatInput
from tui.terminal.widgets.panels import Painter, Panel
from tui.terminal.widgets.surface import Surface

S = TypeVar("S", bound=TableScene[Any])

_CHOOSING: Final = ("enter", "space", "0", *DIGITS)
_NOTE_ACTIONS: Final = ("note_key", "say", "close_chat")  # a click on these leaves the note up
_WHEEL_ROWS: Final = 3
_TYPING_PAUSE: Final = 1.0  # seconds


class TableScreen(SourceScreen, Generic[S]):
    AUTO_FOCUS = ""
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
        super().__init__(presenter.source)
        self.presenter, self.table_layout = presenter, layout
        self.pointer = Pointer(self.table.first)
        self.animations = Animations()
        self.surface = Surface(self._draw, id="table")
        self.chatting = False
        self._chat_input = TableChatInput()
        self._chat_input.display = False
        self._note_view: NoteView | None = None
        self._page_view, self._painter = PageView(), Painter[S]()
        self._keys_ahead: list[str] = []
        self._seconds_shown = self.source.seconds_left

    @property
    def table(self) -> Table:
        table: Table = self.presenter.table()
        return table

    # Drawing

    def compose(self) -> ComposeResult:
        yield self.surface
        if self.table.may_say:
            yield self._chat_input

    def on_mount(self) -> None:
        self.set_interval(FRAME, self._advance_animation)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()  # the settings may have changed
        self._after_animations()

    def on_notices_changed(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self._place_chat_input()

    def scene(self) -> S:
        animation, frame = self.animations.current, self.animations.frame
        veiled = animation is not None and frame < self.table_layout.veiled_frames
        table = self.presenter.veiled_table() if veiled else self.table
        standing = [Notice(table.notice, error=False)] if table.notice else []
        return self.table_layout.scene(
            table=table,
            presenter=self.presenter,
            pointer=self.pointer,
            highlighted=frozenset(filter(None, table.advised or [self.pointer.cursor])),
            size=self.app.size,
            ascii_only=self.base_app.ascii_only,
            note=self.note_view(),
            notices=[*self.base_app.notices, *standing],
            seconds_left=self.source.seconds_left,
            animation=animation,
            frame=frame,
            frames=self.animations.frames,
        )

    def note_view(self) -> NoteView | None:
        """A note that has just opened closes the page and the chat."""
        note, view = self.table.note, self._note_view
        if note is not None and (view is None or view.note.number != note.number):
            view = self._note_view = VIEWS[note.kind](note)
            self.pointer.page, self.chatting = None, False
        if self.chatting:
            return ChatView(self.table.all_said)
        if note is None or view is None:
            return None
        view.note = note
        return view

    def panels(self, scene: S) -> list[Panel[S]]:
        return self.table_layout.panels(scene, self._page_view)

    def _draw(self, canvas: Canvas, _: object) -> None:
        if not self.too_small:
            scene = self.scene()
            self._painter.paint(canvas, self.panels(scene), scene)

    def redraw(self) -> None:
        if not (self.chatting or self.pointer.page or self.animations.current):
            self.presenter.teach()
        self._paint()

    def _paint(self) -> None:
        self.note_view()
        self.surface.present(self)
        self._place_chat_input()
        self._show_form()

    def _place_chat_input(self) -> None:
        field, shown = self._chat_input, self.chatting and not self.too_small
        if shown:
            area = next(p.area for p in self.panels(self.scene()) if p.name == "notes")
            field.styles.offset, field.styles.width = (area.x, area.bottom - 1), area.width
        if field.display != shown:
            field.display = shown
            self.set_focus(field if shown else None)

    def _show_form(self) -> None:
        form, top = self.table.form, self.app.screen
        if not isinstance(top, FormScreen):
            if form is not None:
                self._open(FormScreen(form, self.perform))
        elif form is None:
            top.close()
        elif top.is_mounted:
            top.show(form, self.source.seconds_left)

    # Following the presenter

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if changed or self.source.seconds_left != self._seconds_shown:
            self._seconds_shown, top = self.source.seconds_left, self.app.screen
            if not changed:
                self.redraw()
            if isinstance(top, ScoreScreen) and top.is_mounted:
                top.redraw()
        if isinstance(top := self.app.screen, TableMenu) and top.is_mounted:
            top.follow(changed)
        if self._keys_ahead and not self.source.busy:
            self.call_next(self._take_keys_ahead)

    def show(self) -> None:
        self.carry_out(self.presenter.follow())
        if isinstance(self.app.screen, FormScreen) and self.table.form is None:
            self.base_app.input_queue.ignore(_TYPING_PAUSE, while_typing=True)
        if not self.presenter.passing:
            self.redraw()
            self._after_animations()

    def perform(self, act: Act, value: str = "") -> None:
        self._pass_on(act, value)
        self.redraw()

    def _pass_on(self, act: Act, value: str = "") -> None:
        self.carry_out(self.presenter.act(self.table.stamp, act, value))

    def carry_out_own(self, effect: Effect) -> None:
        pointer = self.pointer
        match effect:
            case effects.Animation():
                animated = self.app.animation_level != "none"
                if frames := animated and self.table_layout.frames(self.scene(), effect):
                    self.animations.add(effect, frames)
            case effects.EndAnimations(kind):
                self.animations.drop(kind)
            case effects.Point(spot, anew):
                pointer.cursor = pointer.cursor if pointer.inspecting else spot
                if anew:
                    pointer.forget()
            case effects.LookAround(looking):
                pointer.inspecting = looking
            case Open():
                self._open_by_name(effect)
            case _:
                super().carry_out_own(effect)

    def _open_by_name(self, wanted: Open) -> None:
        source, pointer = self.source, self.pointer
        match wanted:
            case Open("table"):
                pointer.page = None
                if pointer.inspecting:
                    self._pass_on(RETURN)
            case Open("area", area):
                pointer.area, pointer.page = str(area) or None, None
            case Open("page", page):
                self._turn_to(str(page))
            case Open("chat"):
                self.chatting, pointer.page = True, None
            case Open("table_menu") if self.presenter.session is not None:
                self._open(TableMenu(self.presenter.session))
                self.chatting = False
            case Open("help", page):
                from tui.terminal.screens.help import Help  # Markdown is slow to import

                subject = self.presenter.subject(pointer.pointed, pointer.refused is not None)
                self._open(Help(source.update.table.game, source.pack, subject, str(page)))
            case Open("review"):
                self._open(ReviewScreen(source, source.update.seat or 0), over_a_report=True)
            case Open("report", number):
                self._open(self.table_layout.report(self.scene(), int(number), self.perform))
            case _:
                super().carry_out_own(wanted)

    def _open(self, screen: Screen[Any], over_a_report: bool = False) -> None:
        """Open a screen over the table, unless a key that was typed ahead has opened another."""
        if self.app.screen is self or (over_a_report and isinstance(self.app.screen, ScoreScreen)):
            self.app.clear_notifications()
            self.app.push_screen(screen)

    def tell(self, notice: Tell) -> None:
        if self.app.screen is self:
            chat_in_sight = self.chatting or chat_bar_rows(self.scene()) > 0
        else:
            chat_in_sight = isinstance(self.app.screen, TableMenu)
        if notice.kind != "chat" or not chat_in_sight:
            super().tell(notice)

    def _advance_animation(self) -> None:
        if self.animations.current is not None:
            self.animations.advance()
            self.redraw()
            self._after_animations()

    def _skip_animations(self) -> bool:
        """True if the key or click that skips them is used up."""
        if self.animations.current is None:
            return False
        held = self.animations.skip()
        self._paint()
        self._after_animations()
        return held

    def _after_animations(self) -> None:
        if self.animations.current is not None:
            return
        self.carry_out(self.presenter.seen())
        free = self.app.screen is self and not self.chatting
        if free and (number := self.presenter.next_report()) is not None:
            self._open_by_name(Open("report", number))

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
        if (self.source.busy or self._keys_ahead) and not self.trouble and event.key != "q":
            self._keys_ahead.append(event.key)
            event.stop()
        elif self._take_key(event.key):
            event.stop()

    async def _take_keys_ahead(self) -> None:
        while self._keys_ahead and not self.source.busy:
            key = self._keys_ahead.pop(0)
            too_late = key in _CHOOSING and self.source.update.decision is None
            if too_late or self.app.screen is not self or self._take_key(key):
                continue
            if key in self.active_bindings:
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
            if its_key == key:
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
            self.action_page(pages[(pages.index(page) + dx) % len(pages)])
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
        if self.source.busy:
            return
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

    def _turn_to(self, page: str) -> None:
        """The key that opens a page closes it too."""
        self.pointer.page = None if page == self.pointer.page else page
        self._page_view = PageView(at_end=page == "log")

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
        elif pointer.page is not None:
            return
        elif not self.narrow or spot == pointer.tapped:
            self.press(spot)
        else:  # a finger can't hover
            area = self.table_layout.area_shown(self.scene())
            pointer.forget()
            pointer.cursor, pointer.tapped, pointer.area = spot, spot, area
            self.redraw()

    def on_surface_hovered(self, message: Surface.Hovered) -> None:
        spot = None if message.spot is None or message.spot.kind == ACTION else message.spot
        if spot != self.pointer.hovered and self.pointer.page is None:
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
