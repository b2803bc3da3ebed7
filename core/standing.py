"""How a dumped game stands, for lists of saves. It takes a fraction of the time of loading it."""

import json
from typing import NamedTuple

from pydantic import PositiveInt, TypeAdapter

from core import catalog
from core.dumps import MISFIT

_PROGRESS = TypeAdapter(tuple[PositiveInt, list[int], bool])


class Standing(NamedTuple):
    name: str
    pack: str
    round: int
    scores: list[int]
    over: bool

    @property
    def players(self) -> int:
        return len(self.scores)


def standing(dump: str) -> Standing:
    """Of a text that `Game.dump` wrote. Only what it reads is checked. Raises `ValueError`."""
    head, _, pack = dump.removesuffix("}").partition(',"pack":')  # the pack is left unparsed
    try:
        data = json.loads(head + "}")
        info = catalog.game_info(data["game"])
        progress = _PROGRESS.validate_python(info.progress(data["state"], pack))
    except (LookupError, TypeError, ArithmeticError, RecursionError):
        raise ValueError(f"the save is damaged: {MISFIT}") from None
    return Standing(info.name, pack, *progress)
