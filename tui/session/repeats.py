"""Tells a double click, or a key that was pressed once too often, from one that was meant."""

from typing import Final, NamedTuple

REFUSAL: Final = "That can't be undone, so a quick second press doesn't count. Choose it again."
SECONDS = 0.5  # the usual limit of a double click
_NEAR: Final = 2  # cells


class Press(NamedTuple):
    """A key, or a click at a place."""

    key: str
    time: float
    x: int = 0
    y: int = 0


class Repeats:
    def __init__(self) -> None:
        self._last: Press | None = None

    def is_repeat(self, press: Press | None) -> bool:
        """A repeat is not remembered, so that whoever keeps pressing gets through."""
        last = self._last
        if press and last and _alike(press, last) and 0 < press.time - last.time < SECONDS:
            return True
        self.note(press)
        return False

    def note(self, press: Press | None) -> None:
        self._last = press or self._last


def _alike(one: Press, other: Press) -> bool:
    return one.key == other.key and max(abs(one.x - other.x), abs(one.y - other.y)) <= _NEAR
