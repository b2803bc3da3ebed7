"""All that the table's surfaces draw from."""

from dataclasses import dataclass

from core.undermined.view.schema import UnderminedView
from tui.table.scene import TableScene
from tui.undermined.picker import Picker


@dataclass(frozen=True)
class Scene(TableScene):
    view: UnderminedView
    picker: Picker
    tumble: int | None  # the animation's frame, while the dice are still rolling
    rolling: bool  # the last roll is still being shown
    rocks_shown: int  # how many of the last roll's rocks are shown so far
