"""Limits on names, chat and the bots' pace. It is quick to import."""

import getpass
import re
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
MOST_DAYS: Final = 30  # for a turn, a holiday or a tournament
MOST_DEALS: Final = 5  # in a tournament
LONGEST_NOTES: Final = 500
LONGEST_HANDLE: Final = 64
# It goes into a service's address, so it holds nothing that could end its part of that.
_HANDLE: Final = re.compile(r"(?!.*\.\.)-?[A-Za-z0-9][A-Za-z0-9_.+@-]*")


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


def check_notes(text: str) -> str:
    """A member's own, on a game. They may be empty."""
    if len(text.strip()) > LONGEST_NOTES:
        raise ValueError(f"notes have at most {LONGEST_NOTES} characters")
    return printable(text.strip())


def check_handle(handle: str) -> str:
    """What a member is called at a service for notices. It may be empty."""
    handle = handle.strip().removeprefix("@")
    if handle and (len(handle) > LONGEST_HANDLE or not _HANDLE.fullmatch(handle)):
        raise ValueError(
            f"a handle has at most {LONGEST_HANDLE} letters, digits and signs of _.+@-, "
            "and is never a link"
        )
    return handle


def default_name() -> str:
    try:
        return check_name(getpass.getuser()[:LONGEST_NAME])
    except (OSError, KeyError, ValueError):
        return "Player"
