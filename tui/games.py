"""Finds a game's screens: `LOOK` in the package `tui.<name>`."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources

from textual.theme import Theme

from tui.screens.sheet import Seated
from tui.session import Session


@dataclass(frozen=True)
class Look:
    theme: Theme
    table: Callable[[Session], Seated]


def look(game: str) -> Look:
    found: Look = importlib.import_module(f"tui.{game}").LOOK
    return found


def manual(game: str, page: str) -> str:
    """A Markdown page from the game's folder."""
    return (resources.files("tui") / game / f"{page}.md").read_text("utf-8")
