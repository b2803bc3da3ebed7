"""Small pieces of English."""

from collections.abc import Sequence
from fractions import Fraction

Noun = tuple[str, str]  # one, and several


def number(count: int, noun: Noun) -> str:
    return f"{count} {noun[abs(count) != 1]}"


def one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is exactly that."""
    rounded = round(chance * 100)
    return f"{rounded if chance in (0, 1) else min(99, max(1, rounded))}%"


def player(seat: int) -> str:
    """How a game's text names a seat. A screen puts the person's name in its place."""
    return f"player {seat + 1}"
