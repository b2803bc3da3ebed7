"""The symbols and colours of amounts. Each resource has one of each, wherever it is drawn."""

from functools import lru_cache
from typing import Final

from core.text.marks import Fragment
from tui.parts.text import Paragraph, Text

Run = tuple[str, str]  # text, and its style

SYMBOLS: Final = {
    "credits": "¢",
    "kelp": "♣",
    "steelplast": "▬",
    "science": "∆",
    "biomatter": "●",
    "points": "★",
}
_COLOURS: Final[dict[int | str, str]] = {good: f"${good}" for good in SYMBOLS}
_COLOURS["dollars"] = "$money"


def style_of(tint: str, strong: bool = False) -> str:
    return " ".join(filter(None, ["bold" if strong else "", f"${tint}" if tint else ""]))


def styled(paragraph: Paragraph) -> tuple[Text, str]:
    return paragraph.text, style_of(paragraph.tint, paragraph.strong)


def seat_style(seat: int) -> str:
    return f"$seat{seat}"


def with_symbol(amount: Fragment, symbol: str) -> Fragment:
    """The symbol takes the place of the noun that follows an amount's figure, if there is one."""
    figure, space, _ = amount.text.partition(" ")
    return amount._replace(text=figure + symbol) if space else amount


@lru_cache(maxsize=2048)
def with_symbols(text: Text) -> Text:
    """`gain 2 kelp` as `gain 2♣`."""
    return tuple(
        with_symbol(each, SYMBOLS[str(each.ref)])
        if each.kind == "amount" and each.ref in SYMBOLS
        else each
        for each in text
    )


def coloured(text: Text, style: str = "") -> list[Run]:
    """Runs of the text, with each amount in its resource's colour."""
    return [
        (words, f"{style} {_COLOURS[ref]}" if kind == "amount" and ref in _COLOURS else style)
        for words, kind, ref in text
    ]
