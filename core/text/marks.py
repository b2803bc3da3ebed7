"""Marks the words of a text that name a seat, an amount, a card, a site or a slot.

A mark is made of control characters, which no name can hold. So a marked text is still a string,
and passes through f-strings and joins. A view takes the marks out, and lists them as its `spans`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

OPEN: Final = "\x02"
_MARK: Final = re.compile("\x02([^\x01-\x03]*)\x01(\\w+)\x01([^\x01-\x03]*)\x03")
_NUMBERED: Final = ("seat", "card")  # the kinds that refer to a number


class Fragment(NamedTuple):
    """A stretch of a text. One without a kind is just words."""

    text: str
    kind: str = ""
    ref: int | str = ""


class Span(NamedTuple):
    """Where a marked stretch lies in a model's text, counted in code points."""

    field: str
    at: int | str | None  # the index or key, if the field is a list or a dictionary
    start: int
    end: int
    kind: str
    ref: int | str


def mark(words: str, kind: str, ref: int | str = "") -> str:
    return f"\x02{words}\x01{kind}\x01{ref}\x03"


def seat(number: int) -> str:
    """How a game's text names a seat. A screen puts the person's name in its place."""
    return mark(f"player {number + 1}", "seat", number)


def possessive(number: int) -> str:
    """`player 2's`, which a screen may turn into `your`."""
    return mark(f"player {number + 1}'s", "seat", number)


def amount(words: str, good: str) -> str:
    """Such as `+2 kelp` or `$3`. Where a noun follows the figure, a space parts them."""
    return mark(words, "amount", good)


def points(count: int) -> str:
    return amount(f"{count} {'point' if abs(count) == 1 else 'points'}", "points")


def dollars(count: int, sign: str = "") -> str:
    return amount(f"{sign}${count}", "dollars")


def card(name: str, number: int) -> str:
    return mark(name, "card", number)


def site(name: str) -> str:
    """A building site, such as `B2/1`, goes by the name of its city."""
    return mark(name.partition("/")[0], "site", name)


def slot(name: str, words: str = "") -> str:
    return mark(words or name, "slot", name)


@lru_cache(maxsize=4096)
def fragments(marked: str) -> tuple[Fragment, ...]:
    first, *parts = _MARK.split(marked)
    found = [Fragment(first)]
    for words, kind, ref, after in zip(*(parts[n::4] for n in range(4)), strict=True):
        numbered = kind in _NUMBERED and ref.isdecimal()
        found += [Fragment(words, kind, int(ref) if numbered else ref), Fragment(after)]
    return tuple(fragment for fragment in found if fragment.text)


def plain(marked: str) -> str:
    return _MARK.sub(r"\1", marked)


@lru_cache(maxsize=8192)
def without_marks(marked: str, field: str, at: int | str | None) -> tuple[str, tuple[Span, ...]]:
    text, spans = "", []
    for words, kind, ref in fragments(marked):
        if kind:
            spans.append(Span(field, at, len(text), len(text) + len(words), kind, ref))
        text += words
    return text, tuple(spans)


def with_marks(text: str, spans: Iterable[Span], field: str, at: int | str | None = None) -> str:
    """The reverse of `without_marks`. Of the spans, it takes those of this field."""
    marked, end = "", 0
    for span in spans:
        if span.field == field and span.at == at and span.start >= end:
            marked += text[end : span.start]
            marked += mark(text[span.start : span.end], span.kind, span.ref)
            end = span.end
    return marked + text[end:]
