"""The short animations of a table, played one after another."""

from time import monotonic
from typing import Final

from rich.cells import cell_len

from tui.parts.effects import Animation
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import wrap

FRAME: Final = 0.08  # seconds
USUAL_FRAMES: Final = 16
BANNER_ROWS: Final = 5
_OPENING: Final = 4  # the frames in which a banner unrolls


class Animations:
    """They go by the clock, because a busy machine drops a timer's ticks."""

    def __init__(self) -> None:
        self._queue: list[tuple[Animation, int]] = []  # each with its number of frames
        self._began = 0.0  # when the current one did
        self.frame = 0

    @property
    def current(self) -> Animation | None:
        return self._queue[0][0] if self._queue else None

    @property
    def frames(self) -> int:
        return self._queue[0][1] if self._queue else 0

    def add(self, animation: Animation, frames: int) -> None:
        if not self._queue:
            self._began = monotonic()
        self._queue.append((animation, frames))

    def drop(self, kind: str) -> None:
        if self.current is not None and self.current.kind == kind:
            self.frame, self._began = 0, monotonic()
        self._queue = [each for each in self._queue if each[0].kind != kind]

    def advance(self) -> None:
        """Go to the frame that is due now."""
        frame = int((monotonic() - self._began) / FRAME)
        while self._queue and frame >= (frames := self.frames):
            self._queue, frame = self._queue[1:], frame - frames
            self._began += frames * FRAME
        self.frame = max(0, frame) if self._queue else 0

    def skip(self) -> bool:
        """Skip them all. True if one of them holds."""
        skipped, self._queue, self.frame = self._queue, [], 0
        return any(animation.holds for animation, _ in skipped)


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
