"""The parts that every table has: header, tabs, pages, notes and prompt. A game adds the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, Generic, TypeVar

from textual.geometry import Region

from tui.parts.acts import Act, Prompt
from tui.parts.effects import Animation
from tui.parts.table import Table
from tui.parts.text import words
from tui.parts.things import Spot
from tui.parts.times import long_date, short_date
from tui.present.commands import command
from tui.terminal.table import notices
from tui.terminal.table.animations import BANNER_ROWS, draw_banner
from tui.terminal.table.chat import ChatView, draw_chat_bar
from tui.terminal.table.notices import note_rows, notes_panel
from tui.terminal.table.page_view import PageView
from tui.terminal.table.scene import ROOMY, TableScene
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.sections import draw_sections
from tui.terminal.widgets import bars
from tui.terminal.widgets.bars import (
    KeyLabel,
    PromptLine,
    Tab,
    action_of,
    button_for,
    draw_tabs,
    tabs_width,
)
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import fit, width_of
from tui.terminal.widgets.log import draw_full_log
from tui.terminal.widgets.panels import Panel, bottom, top
from tui.terminal.widgets.symbols import Run, seat_style, with_symbols

S = TypeVar("S", bound=TableScene[Any])

_LEAST_NARROW, _LEAST_COMPACT = 36, 24  # rows
_CHAT_ROWS: Final = 4
_MENU_COLUMN: Final = 38
_AID: Final = command("aid", "aid")


@dataclass(frozen=True, kw_only=True)
class Layout(Generic[S]):
    """All that the table's screen needs to know of a game."""

    scene: Callable[..., S]
    status: Callable[[S], Sequence[list[Run]]]  # the header's text, from the longest form down
    areas: tuple[str, ...]  # the parts of the play area that a narrow screen shows one at a time
    area_shown: Callable[[S], str]
    play_area: Callable[[S, Region], list[Panel[S]]]
    stock: Callable[[S, Region], Panel[S]]  # at the bottom of a region
    figure: Callable[[S, Canvas, int, object], int]  # draws one, and returns the row after it
    prompt: Callable[[S, PromptLine], PromptLine]  # has the last word on the bottom line
    frames: Callable[[S, Animation], int]  # of an animation; with 0 it is left out
    report: Callable[[S, int, Callable[[Act], None]], ScoreScreen[S, Any]]
    veiled_frames: int = 0  # the first frames of an animation that veils
    browsing: tuple[KeyLabel, ...] = ()  # the game's keys for looking around
    menu_pages: tuple[str, ...] = ()  # those that a narrow screen has no tab for

    def panels(self, scene: S, page_view: PageView) -> list[Panel[S]]:
        header, body = top(scene.size.region, 3 if scene.narrow else 1)
        prompt, body = bottom(body, 4 if scene.narrow else 1)
        chat, body = bottom(body, chat_bar_rows(scene))
        on_a_page = scene.pointer.page is not None
        panels = self._page(scene, body, page_view) if on_a_page else self.play_area(scene, body)
        if scene.animation is not None and scene.animation.banner:
            panels.append(Panel("banner", bottom(body, BANNER_ROWS)[0], _draw_banner))
        if chat.height:
            panels.append(Panel("chat", chat, _draw_chat_bar, ground="on $surface"))
        return [
            Panel("header", header, self._draw_header, ground="on $panel"),
            *panels,
            Panel("prompt", prompt, self._draw_prompt, ground="on $panel"),
        ]

    def _page(self, scene: S, body: Region, page_view: PageView) -> list[Panel[S]]:
        notes, body = bottom(body, min(note_rows(scene, body.width), body.height // 2))
        panels: list[Panel[S]] = [notes_panel(notes, lambda canvas, scene: None)]
        if scene.narrow and scene.pointer.page != "aid":
            panels.append(self.stock(scene, body))
            body = bottom(body, panels[-1].area.height)[1]

        def draw(canvas: Canvas, scene: S) -> None:
            told = notices.all_notices(scene) if scene.pointer.page == notices.PAGE else ()
            page_view.draw(canvas, (scene.version, *told), partial(self.whole_page, scene))

        return [Panel("page", body, draw), *panels]

    def whole_page(self, scene: S, width: int) -> Canvas:
        canvas, page = Canvas(width), str(scene.pointer.page)
        if page == "menu":
            _draw_menu(canvas, [*menu_of(scene.table), ("", "Settings", "app.settings")])
        elif page == "log":
            draw_full_log(canvas, scene.table.log, scene.table.names)
        elif page == notices.PAGE:
            notices.draw_page(canvas, scene)
        else:  # the aid is to fit on one screen
            figure = partial(self.figure, scene)
            draw_sections(canvas, 0, scene.presenter.page(page), figure, spaced=page != "aid")
        return canvas

    def _draw_header(self, canvas: Canvas, scene: S) -> None:
        forms, page = self.status(scene), scene.pointer.page
        if labels := _deal_labels(scene.table):
            forms = [
                [(each, "bold on $frame"), *form, (" ", "")] for form in forms for each in labels
            ]
        aid = Tab(f"{_AID.key} {_AID.label}", _AID.key, action_of(_AID), page == "aid")
        tabs = [
            Tab(act.label, act.key, f"page({act.label!r})", act.label == page)
            for act in scene.table.pages
            if not (scene.narrow and act.label in self.menu_pages)
        ]
        if scene.narrow:
            shown = "" if page else self.area_shown(scene)
            areas = [Tab(area, "", f"show_area({area!r})", area == shown) for area in self.areas]
            row = Canvas(canvas.width, 2)
            draw_tabs(row, 0, areas + tabs)
            canvas.paste(row, 0, 1)
            tabs = [aid]
        else:
            tabs += [
                aid,
                Tab("menu", "m", "page('menu')", page == "menu"),
                Tab("?", "?", "act('help')"),
            ]
        room = canvas.width - tabs_width(tabs)
        status = next((form for form in forms if width_of(form) < room), forms[-1])
        left, row = (
            Canvas(max(1, room - 1), 1, canvas.ground),
            Canvas(canvas.width, 1, canvas.ground),
        )
        end = left.runs(0, 0, status)
        row.paste(left, 0, 0)
        draw_tabs(row, min(room, max(end + 1, room - 2 * len(tabs))), tabs)
        canvas.paste(row, 0, 0)

    def _draw_prompt(self, canvas: Canvas, scene: S) -> None:
        table, pointer, note = scene.table, scene.pointer, scene.note
        if pointer.inspecting and not pointer.page and table.looking_prompt != table.prompt:
            line = _line(table.looking_prompt, [bars.BACK, bars.MOVE], [])
        else:
            line = self.prompt(scene, self._usual_line(table.prompt))
        text, urgent, keys = line
        if scene.tapped and not pointer.page and not table.trouble:
            text = f"Tap again to choose. {text}"
        if note is not None or pointer.page:
            keys = note.keys() if note is not None else [bars.BACK, *bars.SCROLL]
            needed = 0 if isinstance(note, ChatView) else len(keys)
        else:
            keys, needed = [bars.MENU, *keys] if scene.narrow else keys, 0
        bars.draw_prompt(canvas, PromptLine(text, urgent, keys), needed, scene.seconds_left)

    def _usual_line(self, prompt: Prompt) -> PromptLine:
        """The cursor's keys go round the prompt's own."""
        looking = [*self.browsing, bars.INSPECT]
        if prompt.step == "choosing":
            return _line(prompt, [bars.CHOOSE], [bars.MOVE, *looking])
        if prompt.step == "holding":
            return _line(prompt, [bars.CHOOSE], [bars.MOVE])
        return _line(prompt, [], looking if prompt.step == "waiting" else [])


def _deal_labels(table: Table) -> list[str]:
    """What is special about the deal, in a long form and a short one."""
    day, to_beat = table.day, table.to_beat
    if to_beat is not None:
        return [f" Score to beat: {to_beat} ", f" Beat {to_beat} "]
    return [] if day is None else [f" Deal of {long_date(day)} ", f" {short_date(day)} "]


def _line(prompt: Prompt, before: list[KeyLabel], after: list[KeyLabel]) -> PromptLine:
    text = with_symbols(prompt.text) if prompt.step in ("choosing", "holding") else prompt.text
    return PromptLine(words(text), prompt.urgent, [*before, *map(button_for, prompt.acts), *after])


def menu_of(table: Table) -> list[KeyLabel]:
    """The commands, the game's own first."""
    own, common = (list(map(button_for, acts)) for acts in (table.game_commands, table.commands))
    news = ("", "What has happened to you", f"page({notices.PAGE!r})")
    return [*own, ("i", "Inspect anything", "inspect"), *common, news]


def chat_bar_rows(scene: TableScene[Any]) -> int:
    """Chat gets some of the rows that the table can spare."""
    least = _LEAST_NARROW if scene.narrow else ROOMY.height if scene.roomy else _LEAST_COMPACT
    spare = (scene.size.height - least + 1) // 2
    return 0 if scene.table.chat is None else max(0, min(_CHAT_ROWS, spare))


def _draw_chat_bar(canvas: Canvas, scene: TableScene[Any]) -> None:
    draw_chat_bar(canvas, scene.table.chat or ())


def _draw_banner(canvas: Canvas, scene: TableScene[Any]) -> None:
    assert scene.animation is not None
    colour = "$accent" if scene.animation.seat is None else seat_style(scene.animation.seat)
    draw_banner(canvas, words(with_symbols(scene.animation.banner)), colour, scene.frame)


def _draw_menu(canvas: Canvas, commands: list[KeyLabel]) -> None:
    columns = max(1, canvas.width // _MENU_COLUMN)
    width, rows = canvas.width // columns, -(-len(commands) // columns)
    for index, (key, does, action) in enumerate(commands):
        x, y = index // rows * width, index % rows * 2
        canvas.write(x, y, " " * (width - 1), "on $panel")
        canvas.write(x, y + 1, "▀" * (width - 1), "$panel")
        canvas.write(x + 1, y, key, "bold $key on $panel")
        canvas.write(x + 4, y, fit(does, width - 5), "on $panel")
        canvas.mark(Spot(ACTION, f"command({action!r})"), Region(x, y, width, 2))
