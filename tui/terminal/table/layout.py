"""The parts that every table has: header, tabs, pages, notes and prompt. A game adds the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, Generic, NamedTuple, TypeVar

from textual.geometry import Region, Size

from tui.parts.times import long_date, short_date
from tui.terminal.table.chat import ChatNote, draw_chat_bar
from tui.terminal.table.moments import BANNER_ROWS, draw_banner
from tui.terminal.table.page_view import PageView
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets.bars import (
    BACK,
    LEAVE,
    MENU,
    SCROLL,
    Prompt,
    Tab,
    draw_prompt,
    draw_tabs,
    tabs_width,
)
from tui.terminal.widgets.canvas import ACTION, Canvas, Run, Spot, fit, width_of, wrap
from tui.terminal.widgets.log import seat_style
from tui.terminal.widgets.panels import Panel, bottom, top

S = TypeVar("S", bound=TableScene)

ROOMY: Final = Size(116, 34)  # the least that shows a whole table
_LEAST_NARROW, _LEAST_COMPACT = 36, 24  # rows
_CHAT_ROWS: Final = 4
_MENU_COLUMN: Final = 38


class Page(NamedTuple, Generic[S]):
    key: str
    draw: Callable[[Canvas, S], None]
    narrow_tab: bool = True  # or else a narrow screen opens it from the menu


@dataclass(frozen=True)
class Layout(Generic[S]):
    status: Callable[[S], Sequence[list[Run]]]  # the header's text, from the longest form down
    areas: tuple[str, ...]  # the parts of the play area that a narrow screen shows one at a time
    area_shown: Callable[[S], str]
    play_area: Callable[[S, Region], list[Panel[S]]]
    stock: Callable[[S, Region], Panel[S]]  # at the bottom of a region
    pages: dict[str, Page[S]]
    prompt: Callable[[S], Prompt]
    over: Callable[[S], bool]

    def panels(self, scene: S, page_view: PageView) -> list[Panel[S]]:
        header, body = top(scene.size.region, 3 if scene.narrow else 1)
        prompt, body = bottom(body, 4 if scene.narrow else 1)
        chat, body = bottom(body, chat_bar_rows(scene))
        panels = self._page(scene, body, page_view) if scene.page else self.play_area(scene, body)
        if scene.moment is not None and scene.moment.banner:
            panels.append(Panel("banner", bottom(body, BANNER_ROWS)[0], _draw_banner))
        if chat.height:
            panels.append(Panel("chat", chat, draw_chat_bar, ground="on $surface"))
        return [
            Panel("header", header, self._draw_header, ground="on $panel"),
            *panels,
            Panel("prompt", prompt, self._draw_prompt, ground="on $panel"),
        ]

    def _page(self, scene: S, body: Region, page_view: PageView) -> list[Panel[S]]:
        notes, body = bottom(body, min(note_rows(scene, body.width), body.height // 2))
        panels: list[Panel[S]] = [notes_panel(notes, lambda canvas, scene: None)]
        if scene.narrow:
            panels.append(self.stock(scene, body))
            body = bottom(body, panels[-1].area.height)[1]

        def draw(canvas: Canvas, scene: S) -> None:
            page_view.draw(canvas, scene.version, partial(self.whole_page, scene))

        return [Panel("page", body, draw), *panels]

    def whole_page(self, scene: S, width: int) -> Canvas:
        canvas = Canvas(width)
        (_draw_menu if scene.page == "menu" else self.pages[str(scene.page)].draw)(canvas, scene)
        return canvas

    def _draw_header(self, canvas: Canvas, scene: S) -> None:
        forms = self.status(scene)
        if scene.day is not None:
            dates = (f" Deal of {long_date(scene.day)} ", f" {short_date(scene.day)} ")
            forms = [
                [(date, "bold on $frame"), *form, (" ", "")] for form in forms for date in dates
            ]
        tabs = [
            Tab(name, page.key, f"page({name!r})", name == scene.page)
            for name, page in self.pages.items()
            if page.narrow_tab or not scene.narrow
        ]
        if scene.narrow:
            shown = "" if scene.page else self.area_shown(scene)
            areas = [Tab(area, "", f"show_area({area!r})", area == shown) for area in self.areas]
            row = Canvas(canvas.width, 2)
            draw_tabs(row, 0, areas + tabs)
            canvas.paste(row, 0, 1)
            room = canvas.width
        else:
            tabs += [Tab("menu", "m", "page('menu')", scene.page == "menu"), Tab("?", "?", "help")]
            room = canvas.width - tabs_width(tabs)
        status = next((form for form in forms if width_of(form) <= room), forms[-1])
        end = canvas.runs(0, 0, status)
        if not scene.narrow:
            draw_tabs(canvas, min(room, max(end + 1, room - 2 * len(tabs))), tabs)

    def _draw_prompt(self, canvas: Canvas, scene: S) -> None:
        text, urgent, keys = self.prompt(scene)
        keys = [key for key in keys if key[2] != "review" or scene.reviewable]
        if scene.trouble and not self.over(scene):
            text, urgent, keys = scene.trouble, True, [LEAVE]
        elif scene.tapped and not scene.page:
            text = f"Tap again to choose. {text}"
        if scene.note is not None or scene.page:
            keys = scene.note.keys() if scene.note is not None else [BACK, *SCROLL]
            needed = 0 if isinstance(scene.note, ChatNote) else len(keys)
        else:
            keys, needed = [MENU, *keys] if scene.narrow else keys, 0
        draw_prompt(canvas, Prompt(text, urgent, keys), needed, scene.seconds_left)


def chat_bar_rows(scene: TableScene) -> int:
    """Chat gets some of the rows that the table can spare."""
    least = _LEAST_NARROW if scene.narrow else ROOMY.height if scene.roomy else _LEAST_COMPACT
    return (
        0 if scene.chat is None else max(0, min(_CHAT_ROWS, (scene.size.height - least + 1) // 2))
    )


def note_rows(scene: TableScene, width: int) -> int:
    """The rows that the note or the notices would like."""
    if scene.note is not None:
        return 1 + scene.note.rows_wanted(width - 2)
    return sum(len(wrap(notice.text, width - 2)) for notice in scene.notices)


def notes_panel(area: Region, draw_detail: Callable[[Canvas, S], None]) -> Panel[S]:
    """The place for a note or notices. What they leave of it is for the game's detail."""
    return Panel("notes", area, partial(_draw_notes, draw_detail), ground="on $surface")


def _draw_notes(draw_detail: Callable[[Canvas, S], None], canvas: Canvas, scene: S) -> None:
    if scene.note is not None:
        scene.note.draw(canvas)
        return
    y = 0
    for notice in reversed(scene.notices):
        for line in wrap(notice.text, canvas.width - 2, canvas.height - y):
            style = "$error" if notice.error else "$cursor"
            canvas.runs(0, y, [("▌", style), (line, f"bold {style}")])
            y += 1
    if y < canvas.height:
        detail = Canvas(max(1, canvas.width - 1), canvas.height - y, canvas.ground)
        draw_detail(detail, scene)
        canvas.paste(detail, 1, y)


def _draw_banner(canvas: Canvas, scene: TableScene) -> None:
    assert scene.moment is not None
    colour = "$accent" if scene.moment.seat is None else seat_style(scene.moment.seat)
    draw_banner(canvas, scene.moment.banner, colour, scene.frame)


def _draw_menu(canvas: Canvas, scene: TableScene) -> None:
    """A button for each command."""
    columns = max(1, canvas.width // _MENU_COLUMN)
    width, rows = canvas.width // columns, -(-len(scene.commands) // columns)
    for index, (key, does, action) in enumerate(scene.commands):
        x, y = index // rows * width, index % rows * 2
        canvas.write(x, y, " " * (width - 1), "on $panel")
        canvas.write(x, y + 1, "▀" * (width - 1), "$panel")
        canvas.write(x + 1, y, key, "bold $key on $panel")
        canvas.write(x + 4, y, fit(does, width - 5), "on $panel")
        canvas.mark(Spot(ACTION, f"command({action!r})"), Region(x, y, width, 2))
