"""Where a player's points came from, and what else of theirs can be counted."""

from collections.abc import Callable
from typing import Final

from core.log import all_entries
from core.text.english import Noun
from core.undermined.model.log import LogKind
from core.undermined.model.state import Player, State
from core.undermined.rules import mining

_ALONE, _HELPED, _BLASTED = "Dug up alone", "Dug up with help", "Blasted out"
_BOUGHT, _LOST = "Luxuries", "Sold or lost"

COUNTS: Final[dict[str, tuple[Noun, Callable[[Player], int]]]] = {
    "dollar": (("dollar", "dollars"), lambda player: player.dollars),
    "treasure": (("treasure", "treasures"), lambda player: len(player.treasures)),
    "item": (("item", "items"), lambda player: len(player.items)),
    "kept-promise": (("kept promise", "kept promises"), lambda player: player.kept),
}


def count(state: State, seat: int, what: str) -> int:
    return COUNTS[what][1](state.players[seat])


def point_sources(state: State, seat: int) -> dict[str, int]:
    sums, how = dict.fromkeys((_ALONE, _HELPED, _BLASTED), 0), _ALONE
    for entry in all_entries(state.log):
        if entry.what is LogKind.TURN:
            how = _ALONE
        elif entry.what is LogKind.PICK and mining.explosive(state, entry.details[0]):
            how = _BLASTED
        elif entry.what is LogKind.HELPER_ROLL:
            how = _HELPED
        elif entry.what is LogKind.TREASURE and entry.seat == seat:
            sums[how] += state.components.treasures[entry.details[0]].points
    sums[_BOUGHT] = sum(state.components.items[card].points for card in state.players[seat].items)
    sums[_LOST] = state.points(seat) - sum(sums.values())
    return {label: points for label, points in sums.items() if points}
