"""A game's log: a list that only grows and costs nothing to copy, and who may read an entry."""

from __future__ import annotations

from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Audience(StrEnum):
    EVERYONE = "everyone"
    OWNER = "owner"
    OTHERS = "others"

    def includes(self, reader: int | None, owner: int) -> bool:
        return self is Audience.EVERYONE or (reader == owner) == (self is Audience.OWNER)


class Log(Generic[T]):
    """Copies share one list, each owning a prefix of it, until their entries part ways."""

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

    def entries(self) -> list[T]:
        return self._entries[: self._length]
