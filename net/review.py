"""Reviews one seat's play in a finished game, and stores the review.

It runs as a process of its own, which prints a `Review` as a line of JSON as that grows.
"""

import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from ai.coach import review as coach
from ai.coach.review import Review
from core.text.english import printable
from net.storage.saves import reviews
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame

_REPORT_EVERY: Final = 0.2  # seconds


def review(saved_game: SavedGame, seat: int) -> Iterator[Review]:
    """Yield the review as it grows."""
    if not saved_game.over:  # it would show the hands, and give advice
        raise SaveError(saved_game.path, "can't be reviewed: the game is not over")
    steps = [saved_game.at(step) for step in range(saved_game.steps)]
    moves, not_own = list(saved_game.moves()), saved_game.stand_ins_moves(seat)
    challenge, judged = saved_game.seating.setup.challenge, saved_game.judgements()
    for found in coach.review(steps, moves, seat, not_own, challenge, judged):
        if found.done == 1:
            reviews.store(saved_game.seating.id, seat, found)
        yield found


def _send(found: Review) -> None:
    """As UTF-8, whatever the system's encoding. This fails once the app is gone."""
    sys.stdout.buffer.write(f"{found.model_dump_json()}\n".encode())
    sys.stdout.buffer.flush()


def _main(path: Path, seat: int) -> None:
    sent = -math.inf
    try:
        for found in review(SavedGame(path), seat):
            if found.done == 1 or time.monotonic() - sent >= _REPORT_EVERY:
                _send(found)
                sent = time.monotonic()
    except SaveError as error:
        _send(Review(done=1, problem=printable(str(error))))


if __name__ == "__main__":
    _main(Path(sys.argv[1]), int(sys.argv[2]))
