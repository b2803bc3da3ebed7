"""Finds a game's screens, `LOOK` in the package `tui.<name>`, and its pages of the manual."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from textual.theme import Theme

from net.seating import TableSetup
from tui.screens.seated import Seated
from tui.sitting import Sitting


@dataclass(frozen=True)
class Look:
    theme: Theme
    table: Callable[[Sitting], Seated]
    first_game: TableSetup  # the guided one


def look(game: str) -> Look:
    found: Look = importlib.import_module(f"tui.{game}").LOOK
    return found


def keys(game: str) -> str:
    return (Path(__file__).parent / game / "keys.md").read_text("utf-8")


def rules(game: str) -> str:
    """A wheel has a copy of the page in `docs`."""
    here = Path(__file__).parent
    places = (here / game / "rules.md", here.parent / "docs" / f"{game}.md")
    return next(place for place in places if place.exists()).read_text("utf-8")
