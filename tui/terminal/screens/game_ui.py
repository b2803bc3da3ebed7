"""Finds a game's screens: `UI` in the module `tui.<name>.terminal.ui`."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from textual.theme import Theme

from tui.present.presenter import Presenter
from tui.terminal.screens.source_screen import SourceScreen


@dataclass(frozen=True)
class GameUI:
    theme: Theme
    table: Callable[[Presenter[Any]], SourceScreen]


def for_game(game: str) -> GameUI:
    found: GameUI = importlib.import_module(f"tui.{game}.terminal.ui").UI
    return found


def keys(game: str) -> str:
    return (Path(__file__).parents[2] / game / "keys.md").read_text("utf-8")
