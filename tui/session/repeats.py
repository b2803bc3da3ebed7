"""Tells a double click, or a key that was pressed once too often, from one that was meant."""

from typing import Final, NamedTuple

REFUSAL: Final = (
    "That can't be undone, so a quick repeat doesn't count. Pause, and choose it again."
)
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
        self._repeated = False  # whether that was a repeat

    def is_repeat(self, press: Press | None) -> bool:
        """Every press of a key that is held down counts as one, however long that lasts."""
        self.note(press)
        return press is not None and self._repeated

    def note(self, press: Press | None) -> None:
        last = self._last
        if press is not None and press != last:
            self._repeated = (
                last is not None and _alike(press, last) and 0 <= press.time - last.time < SECONDS
            )
            self._last = press


def _alike(one: Press, other: Press) -> bool:
    return one.key == other.key and max(abs(one.x - other.x), abs(one.y - other.y)) <= _NEAR
