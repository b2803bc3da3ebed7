"""What every game's picker does: it turns the things that a player picks into a move."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from core import Move
from core.views import BaseChoice
from tui.parts.things import Spot

C = TypeVar("C", bound=BaseChoice)


class BasePicker(ABC, Generic[C]):
    def __init__(self, choices: Sequence[C]) -> None:
        self.choices = choices
        self.held: Spot | None = None  # the first half of a choice

    @abstractmethod
    def spots(self, choice: C) -> list[Spot]:
        """What is picked for a choice."""

    @abstractmethod
    def leading_from(self, spot: Spot) -> list[C]:
        """The choices that are still possible once this spot is picked too."""

    @abstractmethod
    def targets(self) -> list[Spot]:
        """What can be picked next."""

    @abstractmethod
    def first(self) -> Spot | None:
        """Where a cursor starts."""

    def choice(self, move: Move | None) -> C | None:
        return next((choice for choice in self.choices if choice.move == move), None)

    def stop(self) -> Spot | None:
        """The choice that skips, passes or declines, if there is one."""
        return next((Spot("option", choice.move) for choice in self.choices if choice.stop), None)
