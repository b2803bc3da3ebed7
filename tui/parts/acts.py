"""What a player can do. A screen passes an act to its presenter, and carries out the effects."""

from dataclasses import dataclass, field
from typing import Final, Literal

from tui.parts.text import Text
from tui.parts.things import Spot


@dataclass(frozen=True)
class Act:
    verb: str
    on: Spot | None = None
    label: str = field(default="", compare=False)
    key: str = field(default="", compare=False)  # as people write it


@dataclass(frozen=True)
class Prompt:
    """What is wanted now, or who the table is waiting for."""

    text: Text
    urgent: bool
    acts: tuple[Act, ...] = ()  # the most needed first
    # While "holding", one half of a choice has been picked.
    step: Literal["", "waiting", "choosing", "holding"] = ""


def choosing(spot: Spot) -> Act:
    return Act("choose", spot)


BACK: Final = Act("back", label="back", key="esc")  # let go of a half-made choice
RETURN: Final = Act("return")  # from looking around to one's own decision
LEAVE: Final = Act("leave", label="leave", key="q")
SAY: Final = Act("say")  # its value is a line of chat
