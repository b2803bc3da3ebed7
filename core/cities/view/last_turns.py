"""What each player did on their latest turn, read from the log."""

from typing import Final

from core.cards import NO_CARD
from core.cities.model.board import CITY_NAMES
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State
from core.cities.rules.turn import matches
from core.cities.text import log_text
from core.cities.view.cards import card_view
from core.cities.view.schema import TurnView
from core.log import all_entries

_OPENINGS: Final = (LogKind.PLAY, LogKind.CLONE)
_ON_THE_BOARD: Final = (LogKind.BUILD, LogKind.UPGRADE)


def by_seat(state: State) -> dict[int, TurnView]:
    """The latest turn comes first."""
    turns: dict[int, TurnView] = {}
    entries = all_entries(state.log)
    end = len(entries)
    for start in reversed(range(end)):
        if entries[start].what in _OPENINGS:
            if entries[start].seat not in turns:
                turns[entries[start].seat] = _turn(state, entries[start], entries[start + 1 : end])
            if len(turns) == len(state.players):
                break
            end = start
    return turns


def _turn(state: State, opening: LogEntry, rest: list[LogEntry]) -> TurnView:
    (card, slot), board = opening.details, state.players[opening.seat].board
    built = [entry for entry in rest if entry.what in _ON_THE_BOARD]
    others = [entry for entry in rest if entry.what not in _ON_THE_BOARD]
    return TurnView(
        slot=state.components.slots[slot].name,
        cloned=opening.what is LogKind.CLONE,
        card=None if card == NO_CARD else card_view(state.components, card),
        match=matches(state.components, card, slot),
        deeds=[text for entry in built + others if (text := log_text.brief(state, entry))],
        sites=[board.sites[entry.details[0]].each[entry.details[1]].name for entry in built]
        + [CITY_NAMES[entry.details[0]] for entry in rest if entry.what is LogKind.SYMBIOTIC],
    )
