"""Gives things their keys, so that a key keeps its meaning."""

from collections.abc import Hashable, Sequence
from typing import Final, Generic, TypeVar

DIGITS: Final = "123456789"

T = TypeVar("T", bound=Hashable)


class StickyKeys(Generic[T]):
    def __init__(self, keys: str = DIGITS, reuse: bool = False) -> None:
        """With `reuse`, a new thing may get the key of one that has gone."""
        self._keys, self._reuse = keys, reuse
        self._given: dict[T, str] = {}

    def assign(self, things: Sequence[T]) -> dict[T, str]:
        """A thing keeps its key. New ones get the free keys in order, while any last."""
        new = [thing for thing in things if thing not in self._given]
        if new and self._reuse:
            self._given = {thing: key for thing, key in self._given.items() if thing in things}
        free = [key for key in self._keys if key not in self._given.values()]
        self._given.update(zip(new, free, strict=False))
        return {thing: self._given[thing] for thing in things if thing in self._given}
