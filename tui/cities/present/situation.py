"""All that the description of a table and its lessons are made from."""

from dataclasses import dataclass

from core.cities.view.schema import CitiesView, PlayerView
from tui.cities.present.picker import Picker
from tui.present.people import People


@dataclass(frozen=True)
class Situation:
    view: CitiesView
    picker: Picker
    people: People
    shown: int  # the seat whose sea floor, stock and cards are up
    marked: list[int]  # the cards to discard when the time comes
    marking: bool  # whether that can be done now
    in_challenge: bool  # its goals stand in for those of a solo game

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.shown]

    @property
    def own_board_shown(self) -> bool:
        return self.shown == self.view.seat
