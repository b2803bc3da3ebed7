"""All that the description of a table and its lessons are made from."""

from dataclasses import dataclass

from core.undermined.view.schema import UnderminedView
from tui.present.people import People
from tui.undermined.present.picker import Picker
from tui.undermined.present.quiet_cards import QuietCards


@dataclass(frozen=True)
class Situation:
    view: UnderminedView
    picker: Picker
    people: People
    quiet: QuietCards

    @property
    def fresh(self) -> bool:
        """Whether the seat's turn has only just begun."""
        return self.picker.topic == "menu" and self.view.tool is None
