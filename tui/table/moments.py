"""The short animations of a table, played one after another."""

from dataclasses import dataclass
from typing import Final

from rich.cells import cell_len

from tui.widgets.canvas import Canvas, wrap

FRAME: Final = 0.08  # seconds
BANNER_ROWS: Final = 5
_OPENING: Final = 4  # the frames in which a banner unrolls


@dataclass(frozen=True)
class Moment:
    kind: str
    frames: int = 16
    seat: int | None = None  # whom it is about
    banner: str = ""
    holds: bool = False  # the key that skips it does nothing else


class Moments:
    def __init__(self) -> None:
        self._queue: list[Moment] = []
        self.frame = 0

    @property
    def current(self) -> Moment | None:
        return self._queue[0] if self._queue else None

    def add(self, moment: Moment) -> None:
        self._queue.append(moment)

    def drop(self, kind: str) -> None:
        if self.current is not None and self.current.kind == kind:
            self.frame = 0
        self._queue = [moment for moment in self._queue if moment.kind != kind]

    def advance(self) -> None:
        self.frame += 1
        if self.frame >= self._queue[0].frames:
            self._queue, self.frame = self._queue[1:], 0

    def skip(self) -> bool:
        """Skip them all. True if one of them holds."""
        skipped, self._queue, self.frame = self._queue, [], 0
        return any(moment.holds for moment in skipped)


def draw_banner(canvas: Canvas, text: str, colour: str, frame: int) -> None:
    """It unrolls from the middle, between two rows of running stars."""
    width, style = canvas.width * min(frame + 1, _OPENING) // _OPENING, f"$background on {colour}"
    x, stars = (canvas.width - width) // 2, ("★   " * canvas.width)[frame % 4 :]
    for y in range(canvas.height):
        canvas.write(x, y, stars[:width] if y in (0, canvas.height - 1) else " " * width, style)
    lines = wrap(text, canvas.width - 2, canvas.height - 2)
    for y, line in enumerate(lines, start=(canvas.height - len(lines)) // 2):
        if cell_len(line) <= width:
            canvas.write((canvas.width - cell_len(line)) // 2, y, line, f"bold {style}")
