"""A game's log: a list that only grows and costs nothing to copy, and who may read an entry."""

from __future__ import annotations

from enum import StrEnum
from typing import Generic, TypeVar

from mypy_extensions import mypyc_attr

T = TypeVar("T")


class Audience(StrEnum):
    EVERYONE = "everyone"
    OWNER = "owner"
    OTHERS = "others"


@mypyc_attr(acyclic=True)
class BaseEntry:
    """What every game's log entry has: the seat that it is about, and who may read it."""

    seat: int
    audience: Audience
    dumped: str = ""  # its JSON, once it has been in a dump

    def seen_by(self, reader: int | None) -> bool:
        if self.audience is Audience.EVERYONE:
            return True
        return (reader == self.seat) == (self.audience is Audience.OWNER)


E = TypeVar("E", bound=BaseEntry)


class Log(Generic[T]):
    """A list whose copies share their entries, until one of them appends a different one."""

    __slots__ = ("_entries", "_length")

    def __init__(self, entries: list[T]) -> None:
        self._entries = entries
        self._length = len(entries)

    def copy(self) -> Log[T]:
        copied = Log(self._entries)
        copied._length = self._length
        return copied

    def append(self, entry: T) -> None:
        if len(self._entries) != self._length:
            self._entries = self._entries[: self._length]
        self._entries.append(entry)
        self._length += 1

    def entries(self, start: int = 0) -> list[T]:
        return self._entries[start : self._length]


def all_entries(log: Log[E] | None) -> list[E]:
    """The log's entries, or none for a game that keeps no log."""
    return [] if log is None else log.entries()


def entries_seen_by(log: Log[E] | None, reader: int | None) -> list[E]:
    return [entry for entry in all_entries(log) if entry.seen_by(reader)]
