"""Finds a game's screens, `UI` in the package `tui.<name>`, and its pages of the manual."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from textual.theme import Theme

from net.storage.seating import TableSetup
from tui.session.source import GameSource
from tui.terminal.screens.source_screen import SourceScreen


@dataclass(frozen=True)
class GameUI:
    theme: Theme
    table: Callable[[GameSource], SourceScreen]
    tutorial_setup: TableSetup  # the guided first game
    kind_marks: Mapping[str, str]  # the sign of each kind of card


def for_game(game: str) -> GameUI:
    found: GameUI = importlib.import_module(f"tui.{game}").UI
    return found


def keys(game: str) -> str:
    return (Path(__file__).parents[2] / game / "keys.md").read_text("utf-8")


def rules(game: str) -> str:
    """The game's rule book. A wheel holds a copy, and a checkout reads it from `docs`."""
    here = Path(__file__).parents[2]
    places = (here / game / "rules.md", here.parent / "docs" / f"{game}.md")
    return next(place for place in places if place.exists()).read_text("utf-8")
