"""The moments of Underwater Cities that a rival may remark on."""

from typing import Final

from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State
from core.cities.model.terms import FARM, LAB, TUNNEL

REPLIES: Final[tuple[str, ...]] = ()
NEVER_SKIPPED: Final[tuple[str, ...]] = ()
BIG_MOMENTS: Final = ("metropolis", "envy")
_FAVOURITE_PIECES: Final = {
    "farms": FARM,
    "tunnels and metropolises": TUNNEL,
    "labs and upgrades": LAB,
}
_FAVOURITE_DEEDS: Final = {
    "action cards": LogKind.USE,
    "the track": LogKind.ADVANCE,
    "Specials": LogKind.SPECIAL,
}
_MANY: Final = 4  # a favourite piece is remarked on at every so many
_EVERY: Final = 3  # rounds, for a favourite deed


def of(state: State, entry: LogEntry, styles: dict[int, str]) -> list[tuple[int, str, int]]:
    """For a public entry: each speaker, the occasion, and whom it is about."""
    seat = entry.seat
    if entry.what is LogKind.CONNECT_METROPOLIS:
        if seat in styles:
            return [(seat, "metropolis", seat)]
        return [(list(styles)[state.turn % len(styles)], "envy", seat)]
    if seat not in styles:
        return []
    piece = _FAVOURITE_PIECES.get(styles[seat])
    if entry.what is LogKind.BUILD and entry.details[0] == piece:
        proud = state.players[seat].built[entry.details[0]].bit_count() % _MANY == 0
    else:
        proud = entry.what is _FAVOURITE_DEEDS.get(styles[seat]) and state.round % _EVERY == 0
    return [(seat, "favourite", seat)] if proud else []
