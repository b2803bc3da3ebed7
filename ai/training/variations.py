"""Random variations of a pack, so that a network learns what cards do and not which they are."""

import json
from collections.abc import Collection
from random import Random
from typing import Any, Final

from core import catalog

_CHANGED: Final = 0.35  # the share of the numbers that change
_TRIES: Final = 20


def _varied(value: Any, numbers: Collection[str], random: Random) -> Any:
    if isinstance(value, list):
        return [_varied(each, numbers, random) for each in value]
    if not isinstance(value, dict):
        return value
    varied = {key: _varied(each, numbers, random) for key, each in value.items()}
    for key, number in value.items():
        if key in numbers and type(number) is int and number > 0 and random.random() < _CHANGED:
            step = max(1, round(number * random.random() / 3))
            varied[key] = max(1, number + random.choice((-step, step)))
    return varied


def variation(game: str, pack: str, numbers: Collection[str], random: Random) -> str:
    """The pack with some of these fields raised or lowered, or as it is if that breaks it."""
    for _ in range(_TRIES):
        varied = json.dumps(_varied(json.loads(pack), numbers, random))
        try:
            catalog.game_info(game).deal(2, 0, {}, varied)
        except ValueError:
            continue
        return varied
    return pack
