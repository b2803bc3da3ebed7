"""What the app remembers for convenience. Losing it is not worth a message."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from pydantic import Field

from net.seating import TableSetup
from tui.kept import Kept, KeptError


class Memory(Kept):
    FILE: ClassVar = "memory.json"

    last_setup: TableSetup | None = None
    company: list[str] = Field(default_factory=list)  # who last shared the terminal
    guided: dict[str, list[str]] = Field(default_factory=dict)  # by table, the lessons given


def recall() -> Memory:
    with suppress(KeptError):
        return Memory.read()
    return Memory()


def remember(change: Callable[[Memory], object]) -> None:
    with suppress(KeptError), Memory.changing() as memory:
        change(memory)
