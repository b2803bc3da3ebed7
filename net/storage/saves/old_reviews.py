"""Upgrades a review that was stored without spans, by finding the seats and amounts in it."""

import re
from collections.abc import Collection
from typing import Any, Final

from core.text import marks

_GOODS: Final = {
    "credits": "credits?",
    "kelp": "kelp",
    "steelplast": "steel(?:plast)?",
    "science": "sci(?:ence)?",
    "biomatter": "bio(?:matter)?",
    "points": "points?|pts?",
}
_MEANINGS: Final = "|".join(
    [
        r"(?P<seat>\b[Pp]layer (?P<number>[1-9])\b(?:'s)?)",
        r"(?P<dollars>[+-]?\$\d+)",
        *(rf"(?P<{good}>[+-]?[\d.]*\d (?:{words})\b)" for good, words in _GOODS.items()),
    ]
)
_WORDED: Final = ("text", "verdict", "why")


def lacks_spans(stored: Any) -> bool:
    if isinstance(stored, dict):
        return ("text" in stored and "spans" not in stored) or lacks_spans(list(stored.values()))
    return isinstance(stored, list) and any(map(lacks_spans, stored))


def with_marks(stored: Any, names: Collection[str]) -> Any:
    """`names` are those of the game's cards, which stay as they are whatever words they hold."""
    misread = sorted((n for n in names if re.search(_MEANINGS, n)), key=len, reverse=True)
    pattern = re.compile("|".join([*map(re.escape, misread), _MEANINGS]))

    def upgraded(part: Any, field: str = "") -> Any:
        if isinstance(part, dict):
            return {name: upgraded(each, name) for name, each in part.items()}
        if isinstance(part, list):
            return list(map(upgraded, part))
        return pattern.sub(_marked, part) if field in _WORDED and isinstance(part, str) else part

    return upgraded(stored)


def _marked(found: re.Match[str]) -> str:
    if found.lastgroup == "seat":
        return marks.mark(found[0], "seat", int(found["number"]) - 1)
    return marks.amount(found[0], found.lastgroup) if found.lastgroup else found[0]
