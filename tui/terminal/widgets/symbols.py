"""The resources' symbols. Each has one symbol and one colour, wherever it is drawn."""

import re
from functools import lru_cache
from typing import Final

SYMBOLS: Final = {
    "credits": "¢",
    "kelp": "♣",
    "steelplast": "▬",
    "science": "∆",
    "biomatter": "●",
    "points": "★",
}
# A group for each resource, with the long and short words that the games' texts use for it.
_WORDS: Final = (
    r"(?P<credits>credits?)|(?P<kelp>kelp)|(?P<steelplast>steel(?:plast)?)"
    r"|(?P<science>sci(?:ence)?)|(?P<biomatter>bio(?:matter)?)|(?P<points>points?|pts?)"
)
_IN_WORDS: Final = re.compile(rf"(\d+) (?:{_WORDS})\b")
_AMOUNT: Final = re.compile(
    rf"[+-]?(?:\d+ (?:{_WORDS})\b|(?P<money>\$\d+)|\d*(?P<symbol>[{''.join(SYMBOLS.values())}]))"
)
_NAMES: Final = {symbol: name for name, symbol in SYMBOLS.items()}


@lru_cache(maxsize=1024)
def with_symbols(text: str) -> str:
    """`gain 2 kelp` as `gain 2♣`."""
    return _IN_WORDS.sub(lambda found: found[1] + SYMBOLS[str(found.lastgroup)], text)


@lru_cache(maxsize=1024)
def coloured(text: str, style: str = "") -> list[tuple[str, str]]:
    """Runs of the text, with each amount in its resource's colour."""
    runs, start = [], 0
    for found in _AMOUNT.finditer(text):
        name = _NAMES.get(found["symbol"], found.lastgroup)
        runs += [(text[start : found.start()], style), (found[0], f"{style} ${name}")]
        start = found.end()
    return [run for run in (*runs, (text[start:], style)) if run[0]]
