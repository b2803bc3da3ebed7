"""All that the table's panels draw from."""

from typing import Final

from tui.parts.effects import Animation
from tui.terminal.table.scene import TableScene
from tui.undermined.present.table import Roll, UnderminedTable

# In frames: a roll begins with tumbling dice, and then breaks one rock after another.
TUMBLE: Final = 6
PER_ROCK: Final = 5


class Scene(TableScene[UnderminedTable]):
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
        rocks = len(self.table.roll.rocks) if self.table.roll else 0
        return min(rocks, max(0, self.frame - TUMBLE) // PER_ROCK) if self.rolling else rocks

    @property
    def shown_roll(self) -> Roll | None:
        """The mine shows the last roll until there is a new one to prepare."""
        return self.table.roll if self.rolling or not self.table.preparing else None


def frames(scene: Scene, roll: Animation) -> int:
    """The roll that ends the game is dwelt on."""
    return TUMBLE + PER_ROCK * (roll.parts + (3 if roll.holds else 1))
