"""All that the description of a table and its lessons are made from."""

from dataclasses import dataclass

from core.undermined.view.schema import UnderminedView
from tui.present.people import People
from tui.undermined.present.picker import Picker


@dataclass(frozen=True)
class Situation:
    view: UnderminedView
    picker: Picker
    people: People
    may_hold: bool  # there is a beat, in which somebody at this keyboard is to pass
    holds_next: bool  # the player has asked for the next one to be held
    held_elsewhere: bool  # somebody at another keyboard holds the table

    @property
    def fresh(self) -> bool:
        """Whether the seat's turn has only just begun."""
        return self.picker.topic == "menu" and self.view.tool is None
