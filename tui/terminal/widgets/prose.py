"""Draws Markdown on a canvas.

Textual's own widget makes a widget of every paragraph and cell: 40 MB for one rule book.
"""

from typing import ClassVar, Final

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.style import Style
from rich.table import Table
from rich.theme import Theme

from tui.terminal.widgets.canvas import Canvas

# Rich lays the text out. Each of these styles only carries the canvas's style through it.
_STYLES: Final = {
    "markdown.h1": "bold $accent",
    "markdown.h2": "bold underline $accent",
    "markdown.h3": "bold $accent",
    "markdown.code": "bold $key",
    "markdown.item.bullet": "$accent",
    "markdown.item.number": "$accent",
    "markdown.table.header": "$accent",
    "markdown.table.border": "$frame",
}
_THEME: Final = Theme({name: Style.from_meta({"canvas": style}) for name, style in _STYLES.items()})


class _FoldingTable(TableElement):
    """On a narrow screen a long word goes on in the next row, and is not cut."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class _Markdown(Markdown):
    elements: ClassVar = Markdown.elements | {"table_open": _FoldingTable}


def draw_markdown(canvas: Canvas, top: int, text: str) -> None:
    console = Console(width=canvas.width, height=1, theme=_THEME, legacy_windows=False)
    options = console.options.update(height=None)
    options.encoding = "utf-8"  # the app has its own filter for ASCII
    for y, line in enumerate(console.render_lines(_Markdown(text), options, pad=False), start=top):
        x = canvas.write(0, y, "")
        for part, style, _ in line:
            x = canvas.write(x, y, part, _canvas_style(style or Style()))


def _canvas_style(style: Style) -> str:
    marks = [name for name in ("bold", "italic") if getattr(style, name)]
    return " ".join([*marks, style.meta.get("canvas", "")]).strip()
