"""What people may type, and how long bots make them wait. It is quick to import."""

import getpass
import unicodedata
from typing import Final

LONGEST_NAME: Final = 24
LONGEST_CHAT: Final = 500
DEFAULT_PACE: Final = 0.6  # seconds
SLOWEST_PACE: Final = 60
PACES: Final = (0.0, 0.3, DEFAULT_PACE, 1.0, 2.0, 4.0)  # what the screens offer

# Line breaks, escapes, and the marks that would turn the text around a name back to front.
_UNPRINTABLE: Final = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS: Final = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _unprintable(character: str) -> bool:
    return unicodedata.category(character) in _UNPRINTABLE or character in _DIRECTION_MARKS


def printable(text: str) -> str:
    """Text from the other side, made safe for a terminal."""
    return "".join("?" if _unprintable(character) else character for character in text)


def check_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if printable(name) != name:
        raise ValueError("a name can't hold control characters")
    return name


def check_chat(text: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_CHAT:
        raise ValueError(f"a line of chat has 1 to {LONGEST_CHAT} characters")
    return printable(text.strip())


def usual_name() -> str:
    try:
        return check_name(getpass.getuser()[:LONGEST_NAME])
    except (OSError, KeyError, ValueError):
        return "Player"
