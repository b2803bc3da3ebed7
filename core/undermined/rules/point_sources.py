"""Where each player's points came from."""

from typing import Final

from core.log import all_entries
from core.undermined.model.log import LogKind
from core.undermined.model.state import State
from core.undermined.rules import mining

ROWS: Final = ("Dug up alone", "Dug up with help", "Blasted out", "Luxuries", "Sold or lost")
_ALONE: Final = 0
_HELPED: Final = 1
_BLASTED: Final = 2
_BOUGHT: Final = 3
_LOST: Final = 4


def by_seat(state: State) -> list[list[int]]:
    """Each seat's points in each of the rows."""
    sums, how = [[0] * len(ROWS) for _ in state.players], _ALONE
    for entry in all_entries(state.log):
        if entry.what is LogKind.TURN:
            how = _ALONE
        elif entry.what is LogKind.PICK and mining.explosive(state, entry.details[0]):
            how = _BLASTED
        elif entry.what is LogKind.HELPER_ROLL:
            how = _HELPED
        elif entry.what is LogKind.TREASURE:
            sums[entry.seat][how] += state.components.treasures[entry.details[0]].points
    for seat, player in enumerate(state.players):
        sums[seat][_BOUGHT] = sum(state.components.items[card].points for card in player.items)
        sums[seat][_LOST] = state.points(seat) - sum(sums[seat])
    return sums
