"""The last step before the terminal, for those that want no colour or only ASCII."""

import unicodedata
from functools import lru_cache
from typing import Final

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES: Final = {
    "-": "─╌–—▔▁▂",
    "=": "━═",
    "|": "│▏▎▍▕",
    "#": "┃║█▉▊▋▌▐▀▄▟▙▛▜■▆▅▇",
    "+": "┌┐└┘├┤┬┴┼╤╨╪",
    "*": "┏┓┗┛╔╗╚╝◆★•♦",
    ".": "╭╮┄·▗▖▃",
    "_": "▫",
    "~": "…",
    ":": "┆░▒╎",
    "'": "╰╯▝▘‘’",
    '"': "“”",
    "\\": "╲",
    "/": "╱",
    "o": "○°▪",
    "O": "●",
    "@": "◉",
    ">": "▸▶→»",
    "<": "◂◀←«",
    "^": "↑▲",
    "v": "↓▼✓",
    "x": "×✗",
}
_PLAIN: Final = {sign: plain for plain, signs in _LOOKALIKES.items() for sign in signs}
# Without weight, a tunnel would look like an upgraded one.
_PLAIN.update({"━": "-", "┃": "|", "║": "H"})
_LIT: Final = 0.35  # the brightness from which a ground is a highlight
_FAINT: Final = 0.48  # and the one below which an ink is


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    bare = _PLAIN.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (bare if bare.isascii() else "?") * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else each._replace(text="".join(map(_plain, each.text)))
            for each in segments
        ]


@lru_cache(maxsize=1024)
def _colourless(style: Style | None) -> Style:
    style = style or Style()
    ink, ground = (
        Color.from_rich_color(colour).brightness if colour and not colour.is_default else None
        for colour in (style.color, style.bgcolor)
    )
    lit = ground is not None and ground > _LIT
    faint = not lit and ink is not None and ink < _FAINT
    return style.without_color + Style(reverse=lit or None, dim=faint or None)


class Colourless(LineFilter):
    """For `NO_COLOR`, over a dark theme: highlights become reverse video, and faint text dim."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(style=_colourless(each.style)) for each in segments]
