"""The log and the chat, as a seat reads them."""

from typing import NamedTuple

from tui.parts.text import Text


class Entry(NamedTuple):
    """Its text follows the seat's name. With no seat it is a heading, and chat names its author."""

    seat: int | None
    text: Text
    cause: str = ""
    stand_in: bool = False  # a bot was playing for the seat's person
    chat: bool = False


class Summary(NamedTuple):
    """What one player did."""

    seat: int
    text: Text
    stand_in: bool


class Log(NamedTuple):
    entries: tuple[Entry, ...]
    since: int | None  # where the others' turns since the seat's last one begin, if there are any
    recap: tuple[Summary, ...]  # of those turns
