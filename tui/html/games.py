"""Finds how a game is drawn in a browser: `HTML` in the module `tui.<name>.html.ui`.

Beside that module lie `style.css`, `icons.svg`, and in `templates/` the game's `table.html`,
`room.html`, `report.html` and `figures.html`.
"""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tui.parts.colours import Colours
from tui.parts.things import Spot, Thing


class Area(NamedTuple):
    """A part of the table that a small screen shows alone."""

    name: str
    label: str
    icon: str


@dataclass(frozen=True)
class GameHtml:
    colours: Colours
    motif: str  # of the picture that stands for the game
    scenery: str  # the drawing behind that
    areas: tuple[Area, ...]
    area_for: Callable[[Any], str | None]  # the one that a table's moment is about, if any is
    cards_at: Callable[[Any, Spot], list[Thing]]  # to show with the details of a table's spot
    helpers: Mapping[str, object] = field(default_factory=dict)  # for its templates


def for_game(game: str) -> GameHtml:
    found: GameHtml = importlib.import_module(f"tui.{game}.html.ui").HTML
    return found


def folder_of(game: str) -> Path:
    return Path(__file__).parents[1] / game / "html"
