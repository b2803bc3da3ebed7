"""All that the table's panels draw from."""

from dataclasses import dataclass
from typing import Final

from core.undermined.view.schema import UnderminedView
from tui.terminal.table.scene import TableScene
from tui.undermined.present.picker import Picker
from tui.undermined.present.quiet_cards import QuietCards

# In frames: a roll begins with tumbling dice, and then breaks one rock after another.
TUMBLE: Final = 6
PER_ROCK: Final = 5


@dataclass(frozen=True, kw_only=True)
class Scene(TableScene):
    view: UnderminedView
    picker: Picker
    quiet: QuietCards
    area: str | None  # the area that the player has picked on a narrow screen

    @property
    def rolling(self) -> bool:
        """Whether the last roll is still being shown."""
        return self.during("roll") is not None

    @property
    def tumbling(self) -> bool:
        return self.rolling and self.frame < TUMBLE

    @property
    def rocks_broken(self) -> int:
        """How many of the last roll's rocks have been shown to break."""
        rocks = len(self.view.roll.rocks) if self.view.roll else 0
        return min(rocks, max(0, self.frame - TUMBLE) // PER_ROCK) if self.rolling else rocks

    @property
    def shows_roll(self) -> bool:
        """The mine shows the last roll until there is a new one to prepare."""
        view = self.view
        preparing = view.odds and (self.picker.topic == "menu" or view.tool is not None)
        return view.roll is not None and (self.rolling or not preparing)
