"""Gets a review: the stored one, or else a new one from a process of its own, as it grows."""

import asyncio
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Final

from ai.coach.judgement import FORMAT
from ai.coach.review import Review
from net import review
from net.storage.saves import reviews
from tui.storage.history import History, Played

_LATEST: Final = 100


async def fetch(save: Path, table: str, seat: int, show: Callable[[Review], None]) -> None:
    """The last review that is shown is done, if only with a problem.

    One of an older format is made again. It stands if that fails, as it does without the save.
    """
    old = await asyncio.to_thread(stored, save, table, seat)
    if old and (old.format == FORMAT or not save.exists()):
        show(old)
        return
    command = [sys.executable, "-P", "-m", review.__name__, str(save), str(seat)]
    quiet, found = subprocess.DEVNULL, Review()
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as process:
        assert process.stdout is not None
        try:
            while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                if not (found := Review.model_validate_json(line)).problem:
                    show(found)
        finally:
            process.kill()
    if found.done < 1 or found.problem:
        show(old or Review(done=1, problem=found.problem or "The review failed."))


def stored(save: Path, table: str, seat: int) -> Review | None:
    found = reviews.stored(table, seat, save)
    return found if found and reviews.fits(found, save, seat) else None


class Reviewed:
    """The reviews of the user's latest games of one kind, as far as they are there."""

    def __init__(self, history: History, game: str) -> None:
        finished = [each for each in history.games if each.game == game and not each.gave_up]
        self.waiting = finished[-_LATEST:]
        self.done: list[tuple[Played, Review]] = []  # the latest game first

    async def fetch(self, on_each: Callable[[], object]) -> None:
        """Those that are not stored yet are worked out one by one."""
        while self.waiting:
            played, shown = self.waiting[-1], deque[Review](maxlen=1)
            await fetch(played.path, played.table, played.own[0], shown.append)
            self.done += [] if shown[0].problem else [(played, shown[0])]
            self.waiting.pop()
            on_each()
