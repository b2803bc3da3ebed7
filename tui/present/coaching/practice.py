"""The list of puzzles: what is due first, and how each stands."""

import datetime
import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from core.text.english import listed, number
from tui.session.puzzles import Puzzle
from tui.storage.practice import Practice

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class Stage(IntEnum):
    """In the order of the list."""

    BACK = 0
    NEW = 1
    WAITING = 2
    DONE = 3


class Row(NamedTuple):
    puzzle: Puzzle
    stage: Stage
    standing: str  # the same in words
    when: datetime.datetime  # it is due

    @property
    def due(self) -> bool:
        return self.stage in (Stage.BACK, Stage.NEW)


def rows(puzzles: Sequence[Puzzle], practice: Practice, now: datetime.datetime) -> list[Row]:
    found = [_row(puzzle, practice, now) for puzzle in puzzles]
    return sorted(found, key=lambda row: (row.stage, row.when))


def _row(puzzle: Puzzle, practice: Practice, now: datetime.datetime) -> Row:
    if not practice.tries.get(puzzle.id):
        return Row(puzzle, Stage.NEW, "new", now)
    if (back := practice.comes_back(puzzle.id, puzzle.own)) is None:
        return Row(puzzle, Stage.DONE, "learnt" if puzzle.own else "solved", now)
    if back <= now:
        return Row(puzzle, Stage.BACK, "due", back)
    return Row(puzzle, Stage.WAITING, f"in {_wait(back - now)}", back)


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
    solved = sum(row.stage is Stage.DONE for row in shipped)
    back = sum(row.stage is Stage.BACK for row in shown)
    new = sum(row.stage is Stage.NEW for row in own)
    parts = [f"{back} to repeat"] if back else []
    parts += [f"{new} new from your games"] if new else []
    later = sum(row.stage is Stage.WAITING for row in shown)
    parts += [f"{later} to come back later"] if later else []
    rest = f"{listed(parts)}." if parts else "" if own else "Your own mistakes will be here too."
    return f"{solved} of the {len(shipped)} set puzzles solved.\n{rest}".strip()
