"""What the app remembers for convenience: `memory.json`. A failure to keep it is not reported."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from pydantic import BaseModel, Field

from net.storage.seating.setup import TableSetup
from tui.storage.json_file import JsonFile, JsonFileError


class LastHost(BaseModel):
    address: str
    code: str = ""
    name: str
    watch: bool = False
    also: tuple[str, ...] = ()


class AppState(JsonFile):
    FILE: ClassVar = "memory.json"

    last_setup: TableSetup | None = None
    company: list[str] = Field(default_factory=list)  # who last shared the terminal
    guided: dict[str, list[str]] = Field(default_factory=dict)  # by table, the lessons given
    known: list[str] = Field(default_factory=list)  # the games that need no offer of lessons
    browsers: bool = False  # whether the last game that was hosted served them
    last_host: LastHost | None = None
    # By address, the name whose key is a member there. Under another, one would join anew.
    club_names: dict[str, str] = Field(default_factory=dict)


def load(folder: Path | None = None) -> AppState:
    with suppress(JsonFileError):
        return AppState.read(folder)
    return AppState()


def update(change: Callable[[AppState], object], folder: Path | None = None) -> None:
    with suppress(JsonFileError), AppState.changing(folder) as state:
        change(state)
