"""Where a player's points came from, and what else of theirs can be counted."""

from collections.abc import Callable
from typing import Final

from core.text.english import Noun
from core.undermined.model.state import Player, State
from core.undermined.rules.point_sources import ROWS, by_seat

COUNTS: Final[dict[str, tuple[Noun, Callable[[Player], int]]]] = {
    "dollar": (("dollar", "dollars"), lambda player: player.dollars),
    "treasure": (("treasure", "treasures"), lambda player: len(player.treasures)),
    "item": (("item", "items"), lambda player: len(player.items)),
    "kept-promise": (("kept promise", "kept promises"), lambda player: player.kept),
}


def count(state: State, seat: int, what: str) -> int:
    return COUNTS[what][1](state.players[seat])


def point_sources(state: State, seat: int) -> dict[str, int]:
    return {
        label: points for label, points in zip(ROWS, by_seat(state)[seat], strict=True) if points
    }
