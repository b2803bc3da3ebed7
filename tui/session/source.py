"""The interface between a presenter and its game, which is played live or replayed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, TypeVar

from core.views import LogLine
from net.protocol import ChatLine, Update
from tui.parts.text import YOU
from tui.session.repeats import Repeats

T = TypeVar("T")


class GameSource(ABC):
    replaying = False  # whether it steps through turns that are past

    def __init__(self) -> None:
        self.save: Path | None = None  # the save of a finished game, once it has arrived
        # If so, its person may have no keys, and has no history or saves of their own.
        self.in_browser = False
        self.remarks: list[str] = []  # on a finished game, from the history
        self.repeats = Repeats()
        self._memos: dict[tuple[str, int | None, type], Any] = {}

    def memo(self, blank: T) -> T:
        """What a presenter keeps for a seat, while other people have the keyboard."""
        key = (self.update.table.id, self.update.seat, type(blank))
        kept: T = self._memos.setdefault(key, blank)
        return kept

    @property
    @abstractmethod
    def update(self) -> Update: ...

    @property
    @abstractmethod
    def log(self) -> list[LogLine]: ...

    @property
    @abstractmethod
    def pack(self) -> str | None: ...

    @property
    def you(self) -> int | None:
        """The seat that the screens call "You"."""
        return None

    @property
    def busy(self) -> bool:
        """Whether a move is on its way to the host."""
        return False

    @property
    def trouble(self) -> str:
        """What is wrong with the connection, if anything."""
        return ""

    @property
    def chat(self) -> list[ChatLine]:
        return []

    @property
    def seconds_left(self) -> int | None:
        """Of the seat's decision, or else of the table's wait, if there is a limit."""
        return None

    def names(self) -> list[str]:
        names = [seat.name or "" for seat in self.update.table.seats]
        names = [f'"{name}"' if name == YOU else name for name in names]
        return [YOU if index == self.you else name for index, name in enumerate(names)]

    def open_hands(self) -> dict[int, list[dict[str, Any]]]:
        """The other seats' hands, where they are no secret."""
        return {}

    def before_leaving(self) -> str | None:
        """The question to ask before leaving, unless leaving is harmless."""
        return None
