"""Output filters for terminals that want no colour, or only ASCII."""

import unicodedata
from functools import lru_cache
from typing import Final

from rich.cells import split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES: Final = {
    "-": "─╌–—▔▁▂",
    "=": "━═≡",
    "|": "│▏▎▍▕",
    "#": "┃║▓█▉▊▋▌▐▀▄▟▙▛▜■▆▅▇",
    "+": "┌┐└┘├┤┬┴┼╥╨╪╦╩╗╔╚╝╬╢",
    "T": "╤",
    "*": "┏┓┗┛◆★•♦",
    ".": "╭╮┄·▗▖▃",
    "_": "▫",
    "~": "…≈±",
    ":": "┆░▒╎",
    "'": "╰╯▝▘‘’",
    '"': "“”",
    "\\": "╲↖",
    "/": "╱↗↙",
    "o": "○°▪",
    "O": "●",
    "@": "◉↻",
    ">": "▸▶→»",
    "<": "◂◀←«",
    "^": "↑▲",
    "v": "↓▼✓",
    "x": "×✗",
    "c": "¢",
    "k": "♣",
    "s": "▬",
    "A": "∆",
    "C": "▯",
    "P": "⌂",
    "E": "Ω",
    "8": "∞",
}
_PLAIN: Final = {sign: plain for plain, signs in _LOOKALIKES.items() for sign in signs}
# ASCII has no heavy lines, so a tunnel and an upgraded one get different characters.
_PLAIN.update({"━": "-", "┃": "|", "║": "H"})
_LIT: Final = 0.35  # a background brighter than this is a highlight
_FAINT: Final = 0.48  # text darker than this is faint


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    plain = ""
    for start, _, cells in split_graphemes(text)[0]:
        bare = _PLAIN.get(text[start]) or unicodedata.normalize("NFKD", text[start])[0]
        plain += (bare if bare.isascii() else "?") * cells
    return plain


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else each._replace(text=_plain(each.text))
            for each in segments
        ]


@lru_cache(maxsize=1024)
def _colourless(style: Style | None) -> Style:
    style = style or Style()
    foreground, background = (
        Color.from_rich_color(colour).brightness if colour and not colour.is_default else None
        for colour in (style.color, style.bgcolor)
    )
    lit = background is not None and background > _LIT
    faint = not lit and foreground is not None and foreground < _FAINT
    return style.without_color + Style(reverse=lit or None, dim=faint or None)


class Colourless(LineFilter):
    """For `NO_COLOR`, over a dark theme: highlights become reverse video, and faint text dim."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(style=_colourless(each.style)) for each in segments]
