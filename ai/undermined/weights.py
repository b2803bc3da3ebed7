"""How much each part of a standing counts, as `scripts/train_undermined.py` fitted it.

`card_values` guesses each part in points, and a weight corrects that guess. Each weight has one
value for the last turn of a game and one for its start.
"""

import json
from importlib import resources
from typing import Final

PARTS: Final = (
    "points", "dollars", "savings", "treasure value", "tools", "protection", "perks", "crowding",
    "ongoing", "hand", "sway", "threat", "wait",
)  # fmt: skip
POINTS: Final = 0
DOLLARS: Final = 1
_EARLY: Final = 12  # turns to go

_by_turns: Final[list[list[float]]] = []


def earliness(turns: int) -> float:
    return (min(turns, _EARLY) - 1) / (_EARLY - 1)


def use(fitted: dict[str, list[float]]) -> None:
    _by_turns.clear()
    for turns in range(_EARLY + 1):
        share = earliness(turns)
        _by_turns.append([fitted[p][0] * (1 - share) + fitted[p][1] * share for p in PARTS])


def at(turns: int) -> list[float]:
    if not _by_turns:
        use(json.loads((resources.files("ai") / "undermined" / "weights.json").read_text("utf-8")))
    return _by_turns[min(turns, _EARLY)]
