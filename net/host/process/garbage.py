"""Keeps Python's full collections, each of which stops every table, for the lulls."""

import gc
from typing import Final

# In seconds.
_LULL: Final = 5.0  # without a move at any table
_SOONEST: Final = 60.0  # after the last collection
_LATEST: Final = 300.0  # on a host that has no lull
_NEVER: Final = 1 << 30


class Collector:
    def __init__(self, now: float) -> None:
        self._collected = now
        gc.freeze()  # so that the pauses don't grow with all that has been imported
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)

    def tick(self, now: float, last_move: float) -> None:
        is_lull = self._collected < last_move <= now - _LULL
        if now - self._collected >= (_SOONEST if is_lull else _LATEST):
            gc.collect()
            self._collected = now
