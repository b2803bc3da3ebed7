"""Gets a review: the stored one, or else a new one from a process of its own, as it grows."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from ai.coach.review import Review
from net import review
from net.storage.saves import reviews


async def fetch(save: Path, table: str, seat: int, show: Callable[[Review], None]) -> None:
    """The last review that is shown is done, if only with a problem."""
    if found := await asyncio.to_thread(stored, save, table, seat):
        show(found)
        return
    command = [sys.executable, "-P", "-m", review.__name__, str(save), str(seat)]
    quiet, found = subprocess.DEVNULL, Review()
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as process:
        assert process.stdout is not None
        try:
            while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                show(found := Review.model_validate_json(line))
        finally:
            process.kill()
    if found.done < 1:
        show(Review(done=1, problem="The review failed."))


def stored(save: Path, table: str, seat: int) -> Review | None:
    found = reviews.stored(table, seat, save)
    return found if found and reviews.fits(found, save, seat) else None
