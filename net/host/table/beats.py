"""The short pause at a moment when seats may react in secret. It never depends on a hand."""

from typing import Final

import core
from net.host.table.time_limits import is_secret
from net.protocol import Beat
from net.storage.seating.seats import Seating

# In seconds. Between these, a beat is as long as the bots' pace.
_SHORTEST_ALONE: Final = 0.8  # enough for the slowest bot to answer
_SHORTEST_IN_COMPANY: Final = 1.5
_LONGEST: Final = 3.0


def beat_of(game: core.Game | None, seating: Seating) -> Beat | None:
    if game is None or not is_secret(game):
        return None
    people = sum(seat.key is not None and not seat.is_program for seat in seating.seats)
    pace = seating.setup.pace
    if people == 0 or (people == 1 and pace == 0):
        return Beat(number=game.barriers, seconds=0)
    shortest = _SHORTEST_ALONE if people == 1 else _SHORTEST_IN_COMPANY
    return Beat(number=game.barriers, seconds=min(max(shortest, pace), _LONGEST))
