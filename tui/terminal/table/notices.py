"""The panel that holds a note, or else the notices above the detail of what is pointed at.

A notice never takes the rows that a question needs. What has no room is on a page of its own.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Final, NamedTuple, TypeVar

from textual.geometry import Region, Size

from tui.parts.acts import Act
from tui.parts.table import Notice
from tui.parts.text import Paragraph, Text, text_of
from tui.parts.things import Spot
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets.bars import action_of
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import text_width, wrap_text
from tui.terminal.widgets.panels import Panel

S = TypeVar("S", bound=TableScene[Any])

PAGE: Final = "notices"
_DETAIL_ROWS: Final = 2  # that a lesson would like to leave for the detail


class _Row(NamedTuple):
    text: Text
    bad: bool
    acts: tuple[Act, ...] = ()


class _Shown(NamedTuple):
    rows: list[_Row]
    left_out: list[Notice]


def all_notices(scene: TableScene[Any]) -> list[Notice]:
    """The most important first."""
    passing = [Notice(text_of(each.text), each.error) for each in reversed(scene.notices)]
    warnings, others = ([each for each in passing if each.bad == bad] for bad in (True, False))
    return [*warnings, *scene.table.notices, *scene.table.news, *others]


def _rows(notice: Notice, width: int, height: int = 999) -> list[_Row]:
    """Its buttons go on its last row, or else below it."""
    rows = [_Row(line, notice.bad) for line in wrap_text(notice.text, width - 2, height)]
    buttons = sum(len(act.key + act.label) + 4 for act in notice.acts)
    if rows and text_width(rows[-1].text) + buttons < width:
        return [*rows[:-1], rows[-1]._replace(acts=notice.acts)]
    return [*rows, _Row((), notice.bad, notice.acts)][:height] if notice.acts else rows


def _height(paragraphs: Iterable[Paragraph], width: int) -> int:
    return sum(len(wrap_text(paragraph.text, width - 1)) for paragraph in paragraphs)


def _question_rows(scene: TableScene[Any], width: int) -> int:
    return 0 if scene.pointer.page else _height(scene.detail.question, width)


def _shown(scene: TableScene[Any], size: Size) -> _Shown:
    notices = [] if scene.pointer.page == PAGE else all_notices(scene)
    room = size.height - _question_rows(scene, size.width) if notices else 0
    if notices and scene.looking and not scene.pointer.page:  # what stays can be read later
        lasting = (*scene.table.news, *scene.table.notices)
        passing = sum(len(_rows(each, size.width)) for each in notices if each not in lasting)
        room = min(room, max(1, passing, room - _height(scene.detail.paragraphs, size.width)))
        if sum(len(_rows(each, size.width)) for each in notices) > room:
            notices.sort(key=lambda each: each in lasting)
    rows: list[_Row] = []
    for place, notice in enumerate(notices):
        if len(rows) + len(more := _rows(notice, size.width)) > room:
            start = _rows(notice, size.width, room - len(rows)) if room > len(rows) else []
            return _Shown(rows + start, notices[place:])
        rows += more
    return _Shown(rows, [])


def news_fit(scene: TableScene[Any], size: Size) -> bool:
    """Whether a panel of this size shows all that has happened to the player."""
    return not any(each in scene.table.news for each in _shown(scene, size).left_out)


def note_rows(scene: TableScene[Any], width: int) -> int:
    """The rows that the note would like, or the notices and the question."""
    if scene.note is not None:
        spare = _DETAIL_ROWS if scene.note.note.kind == "lesson" and not scene.pointer.page else 0
        return 1 + scene.note.rows_wanted(width - 2) + spare
    if scene.pointer.page and scene.pointer.cut:
        return len(wrap_text(text_of(scene.pointer.cut), width - 1))
    notices = [] if scene.pointer.page == PAGE else all_notices(scene)
    return sum(len(_rows(each, width)) for each in notices) + _question_rows(scene, width)


def notes_panel(area: Region, draw_detail: Callable[[Canvas, S], None]) -> Panel[S]:
    return Panel("notes", area, partial(_draw_notes, draw_detail), ground="on $surface")


def _draw_notes(draw_detail: Callable[[Canvas, S], None], canvas: Canvas, scene: S) -> None:
    y = _draw_notices(canvas, scene) if scene.note is None else _draw_note(canvas, scene)
    if y < canvas.height:
        detail = Canvas(max(1, canvas.width - 1), canvas.height - y, canvas.ground)
        draw_detail(detail, scene)
        canvas.paste(detail, 1, y)
    if scene.pointer.cut and scene.note is None:  # the spots stay, since the pointer may be on one
        whole = Canvas(canvas.width, canvas.height, canvas.ground)
        whole.paragraph(1, 0, text_of(scene.pointer.cut), "bold")
        canvas.paste(whole, 0, 0)
    # The keys reach what is cut here through the help page, which has room for anything.
    for _, area in canvas.cuts:
        if canvas.spot_at(area.right - 1, area.y) is None:
            canvas.mark(Spot(ACTION, "act('help')"), area)


def _draw_note(canvas: Canvas, scene: TableScene[Any]) -> int:
    """A lesson leaves the rows that it doesn't need. Returns the row after the note."""
    assert scene.note is not None
    rows = canvas.height
    if scene.note.note.kind == "lesson":
        rows = min(rows, 1 + scene.note.rows_wanted(canvas.width - 2))
    note = Canvas(canvas.width, rows, canvas.ground)
    scene.note.draw(note)
    canvas.paste(note, 0, 0)
    return rows


def _draw_notices(canvas: Canvas, scene: TableScene[Any]) -> int:
    rows, left_out = _shown(scene, Size(canvas.width, canvas.height))
    if left_out:
        canvas.mark(Spot(ACTION, f"page({PAGE!r})"), Region(0, 0, canvas.width, len(rows)))
    end = _draw_rows(canvas, rows)
    more = f" +{len(left_out)} more"
    if rows and left_out and end + len(more) <= canvas.width:
        canvas.right(len(rows) - 1, more, "bold $key")
    return len(rows)


def draw_page(canvas: Canvas, scene: TableScene[Any]) -> None:
    notices = all_notices(scene) or [Notice(text_of("Nothing has happened since your last move."))]
    _draw_rows(canvas, [row for notice in notices for row in _rows(notice, canvas.width)])


def _draw_rows(canvas: Canvas, rows: list[_Row]) -> int:
    """Returns the column after the last."""
    x = 0
    for y, (text, bad, acts) in enumerate(rows):
        style = "$error" if bad else "$cursor"
        x = canvas.amounts(canvas.write(0, y, "▌", style), y, text, f"bold {style}")
        for act in acts:
            runs = [(f" {act.key}", "bold $key on $panel"), (f" {act.label} ", "on $panel")]
            x = canvas.button(x + 1, y, runs, action_of(act))
    return x
