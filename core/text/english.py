"""Small helpers for English text: plurals, articles, lists and safe printing."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from core.text.marks import OPEN

Noun = tuple[str, str]  # the singular and the plural

# Line breaks, escapes, and the marks that would turn the text around a name back to front.
_UNPRINTABLE: Final = ("Cc", "Cs", "Zl", "Zp")
_INVISIBLE: Final = ("Cf", "Cc")
_DIRECTION_MARKS: Final = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def number(count: int, noun: Noun) -> str:
    return f"{count} {noun[abs(count) != 1]}"


def ordinal(count: int) -> str:
    """`1st`, `2nd`, `11th`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 11 <= count % 100 <= 13 else count % 10, "th")
    return f"{count}{ending}"


def one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def so_many(count: int, noun: Noun) -> str:
    """`a farm`, or `2 farms`."""
    return one(noun[0]) if count == 1 else number(count, noun)


def capital(text: str) -> str:
    first = 2 if text.startswith(OPEN) else 1
    return text[:first].upper() + text[first:]


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: Fraction) -> str:
    """A rounded percentage, which is 0% or 100% only if it is exactly that."""
    rounded = round(chance * 100)
    return f"{rounded if chance in (0, 1) else min(99, max(1, rounded))}%"


def _unprintable(character: str) -> bool:
    return unicodedata.category(character) in _UNPRINTABLE or character in _DIRECTION_MARKS


def printable(text: str) -> str:
    """Text from a file or another machine, made safe for a terminal."""
    return "".join("?" if _unprintable(character) else character for character in text)


def with_count(text: str, count: int) -> str:
    """`Drill ×2`, or just `Drill` for one."""
    return f"{text} ×{count}" if count > 1 else text


def visible(text: str) -> str:
    """A text without the characters that show as nothing."""
    marks = (c for c in text if unicodedata.category(c) not in _INVISIBLE and not _is_filler(c))
    return "".join(marks).strip()


def _is_filler(character: str) -> bool:
    name = unicodedata.name(character, "")
    return name.endswith(("FILLER", "PATTERN BLANK")) or name.startswith("VARIATION SELECTOR")
