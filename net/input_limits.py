"""Limits on names, chat and the bots' pace. It is quick to import."""

import getpass
import unicodedata
from typing import Final

from core.text.english import printable, visible

LONGEST_NAME: Final = 24
LONGEST_CHAT: Final = 500
LONGEST_TITLE: Final = 32
DEFAULT_PACE: Final = 0.6  # seconds
SLOWEST_PACE: Final = 60
PACES: Final = (0.0, 0.3, DEFAULT_PACE, 1.0, 2.0, 4.0)  # what the screens offer
DEFAULT_WEB_GUESTS: Final = 12
LONGEST_CLOCK: Final = 86_400  # seconds


def check_name(name: str) -> str:
    name = name.strip().rstrip("\u200d")  # a joiner would take hold of whatever follows the name
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if printable(name) != name:
        raise ValueError("a name can't hold control characters")
    if all(unicodedata.category(character)[0] in "MZ" for character in visible(name)):
        raise ValueError("a name needs a character that can be seen")
    return name


def check_chat(text: str) -> str:
    if not visible(text) or len(text.strip()) > LONGEST_CHAT:
        raise ValueError(f"a line of chat has 1 to {LONGEST_CHAT} characters")
    return printable(text.strip())


def check_title(title: str) -> str:
    """The name of a saved game. It may be empty."""
    if len(title.strip()) > LONGEST_TITLE:
        raise ValueError(f"a title has at most {LONGEST_TITLE} characters")
    return printable(title.strip())


def default_name() -> str:
    try:
        return check_name(getpass.getuser()[:LONGEST_NAME])
    except (OSError, KeyError, ValueError):
        return "Player"
