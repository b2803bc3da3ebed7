"""All that the table's panels draw from."""

from typing import Final

from tui.parts.effects import Animation
from tui.terminal.table.animations import FRAME
from tui.terminal.table.scene import TableScene
from tui.undermined.present.table import Roll, UnderminedTable

# In frames: a roll begins with tumbling dice, and then breaks one rock after another.
TUMBLE: Final = 6
PER_ROCK: Final = 5


class Scene(TableScene[UnderminedTable]):
    @property
    def shaking(self) -> bool:
        """Whether the dice are being shaken, before they are thrown."""
        return self.during("shake") is not None and self.table.shaken is not None

    @property
    def rolling(self) -> bool:
        """Whether a roll is still being shown."""
        return self.during("roll") is not None or self.shaking

    @property
    def roll_frame(self) -> int:
        """Counted from the throw, though an animation may begin at a later part."""
        roll = self.during("roll")
        return 0 if roll is None else _frames_before(roll.first) + self.frame

    @property
    def tumbling(self) -> bool:
        return self.rolling and self.roll_frame < TUMBLE

    @property
    def rocks_broken(self) -> int:
        """How many of the last roll's rocks have been shown to break."""
        rocks = len(self.table.roll.rocks) if self.table.roll else 0
        return min(rocks, max(0, self.roll_frame - TUMBLE) // PER_ROCK) if self.rolling else rocks

    @property
    def shown_roll(self) -> Roll | None:
        """The mine shows the last roll until there is a new one to prepare."""
        if self.shaking:
            return self.table.shaken
        return self.table.roll if self.rolling or not self.table.preparing else None


def _frames_before(part: int) -> int:
    return TUMBLE + PER_ROCK * (part - 1) if part else 0


def frames(scene: Scene, animation: Animation) -> int:
    """A roll that stands is dwelt on, and longer if it ends the game."""
    if animation.kind == "shake":
        return round(animation.seconds / FRAME) + TUMBLE  # until the host has thrown them
    settled = scene.table.roll is not None and scene.table.roll.settled
    pause = 3 if animation.holds else 1 if settled else 0
    return _frames_before(animation.parts + pause) - _frames_before(animation.first)
