"""The half of a table's screen that follows its presenter, and draws the description."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

from textual.app import ComposeResult
from textual.screen import Screen

from tui.parts import effects
from tui.parts.acts import RETURN, Act
from tui.parts.effects import Effect, Open, Tell
from tui.parts.table import Notice, Subject, Table
from tui.parts.text import paragraph
from tui.present.presenter import Presenter
from tui.terminal.screens.lobby.screens import TableMenu
from tui.terminal.screens.records.review import ReviewScreen
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.table import notices
from tui.terminal.table.animations import FRAME, Animations
from tui.terminal.table.chat import ChatView, TableChatInput, chat_columns
from tui.terminal.table.form import FormScreen
from tui.terminal.table.layout import Layout, chat_bar_rows
from tui.terminal.table.notes import VIEWS, NoteView
from tui.terminal.table.page_view import PageView
from tui.terminal.table.pointer import Pointer
from tui.terminal.table.scene import TableScene
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.canvas import CURSOR, Canvas
from tui.terminal.widgets.lines import wrap
from tui.terminal.widgets.panels import Painter, Panel
from tui.terminal.widgets.surface import Surface

S = TypeVar("S", bound=TableScene[Any])

_TYPING_PAUSE: Final = 1.0  # seconds


class TableDrawing(SourceScreen, Generic[S]):
    AUTO_FOCUS = ""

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
        self._news_shown: tuple[Notice, ...] = ()  # the latest that have been in sight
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
        self.source.repeats.note(self.base_app.press)  # it closed the screen that was over this
        self.redraw()  # the settings may have changed
        self._after_animations()

    def on_notices_changed(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self._place_chat_input()

    def scene(self) -> S:
        animation, frame = self.animations.current, self.animations.frame
        veiled = (
            animation is not None and animation.veils and frame < self.table_layout.veiled_frames
        )
        table = self.presenter.veiled_table() if veiled else self.table
        return self.table_layout.scene(
            table=table,
            presenter=self.presenter,
            pointer=self.pointer,
            highlighted=frozenset(
                filter(None, table.advised or table.marked or [self.pointer.cursor])
            ),
            size=self.app.size,
            ascii_only=self.base_app.ascii_only,
            note=self.note_view(),
            notices=self.base_app.notices,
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
            canvas.mark_cuts(things_have_details=self.pointer.page is None)
            for spot, area in canvas.cuts:
                if spot == self.pointer.cursor:
                    canvas.restyle(area, CURSOR)

    def redraw(self) -> None:
        if not (self.chatting or self.pointer.page or self.animations.current):
            self.presenter.teach()
        self._show_news()
        self._paint()

    def _show_news(self) -> None:
        """Where there is too little room for them, their page opens before the player decides."""
        table, pointer = self.table, self.pointer
        if table.news in ((), self._news_shown):
            self._news_shown = table.news
            self.presenter.seen()
            return
        covered = self.note_view() or self.animations.current or self.app.screen is not self
        if covered or self.too_small:
            return
        scene = self.scene()
        area = next(panel.area for panel in self.panels(scene) if panel.name == "notes")
        in_sight = notices.news_fit(scene, area.size)
        busy = pointer.page or pointer.inspecting
        if not (in_sight or busy) and table.prompt.step == "choosing":
            self._turn_to(notices.PAGE)
        if in_sight or pointer.page == notices.PAGE:
            self._news_shown = table.news
            self.presenter.seen()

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
        self.carry_out(self.presenter.act(self.table.stamp, act, value, self.base_app.press))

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
                if pointer.cut:
                    subject = Subject((paragraph(pointer.cut), *subject.about), subject.heading)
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
            rows = len(wrap(notice.text, chat_columns(self.app.size.width) - 2))
            chat_in_sight = self.chatting or chat_bar_rows(self.scene()) >= rows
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
        free = self.app.screen is self and not self.chatting
        if free and (number := self.presenter.next_report()) is not None:
            self._open_by_name(Open("report", number))

    def _turn_to(self, page: str) -> None:
        """The key that opens a page closes it too."""
        self.pointer.page = None if page == self.pointer.page else page
        self._page_view = PageView(at_end=page == "log")
