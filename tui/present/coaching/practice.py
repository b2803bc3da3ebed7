"""The list of puzzles: what is due first, and how each stands."""

import datetime
import math
from collections.abc import Sequence
from typing import NamedTuple

from core.text.english import listed, number
from tui.session.puzzles import Puzzle
from tui.storage.practice import Practice

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class Row(NamedTuple):
    puzzle: Puzzle
    standing: str
    due: bool


def rows(puzzles: Sequence[Puzzle], practice: Practice, now: datetime.datetime) -> list[Row]:
    """Those that have come back, the new ones, those that will come back, and the rest."""
    ranked = []
    for puzzle in puzzles:
        back = practice.comes_back(puzzle.id, puzzle.own)
        if not practice.tries.get(puzzle.id):
            ranked.append((1, now, Row(puzzle, "new", True)))
        elif back is None:
            ranked.append((3, now, Row(puzzle, "learnt" if puzzle.own else "solved", False)))
        elif back <= now:
            ranked.append((0, back, Row(puzzle, "due", True)))
        else:
            ranked.append((2, back, Row(puzzle, f"in {_wait(back - now)}", False)))
    return [row for *_, row in sorted(ranked, key=lambda each: each[:2])]


def _wait(time: datetime.timedelta) -> str:
    seconds = time.total_seconds()
    if seconds > _DAY - _HOUR:
        return number(round(seconds / _DAY), ("day", "days"))
    return (
        f"{math.ceil(seconds / _HOUR)} h"
        if seconds > _HOUR
        else f"{math.ceil(seconds / _MINUTE)} min"
    )


def summary(shown: Sequence[Row]) -> str:
    own, shipped = ([row for row in shown if row.puzzle.own is mine] for mine in (True, False))
    solved = sum(row.standing == "solved" for row in shipped)
    back = sum(row.standing == "due" for row in shown)
    new = sum(row.standing == "new" for row in own)
    parts = [f"{back} to repeat"] if back else []
    parts += [f"{new} new from your games"] if new else []
    later = sum(row.standing.startswith("in ") for row in shown)
    parts += [f"{later} to come back later"] if later else []
    rest = f"{listed(parts)}." if parts else "" if own else "Your own mistakes will be here too."
    return f"{solved} of the {len(shipped)} set puzzles solved.\n{rest}".strip()
