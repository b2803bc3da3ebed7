"""Finds a game's presenter: `GAME` in the module `tui.<name>.present.presenter`."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from net.storage.seating.setup import TableSetup
from tui.present.presenter import Presenter
from tui.session.source import GameSource
from tui.storage.profile import Profile


@dataclass(frozen=True)
class Presentation:
    presenter: Callable[[GameSource, Profile], Presenter[Any]]
    tutorial_setup: TableSetup  # the guided first game
    kind_marks: Mapping[str, str]  # the sign of each kind of card


def for_game(game: str) -> Presentation:
    found: Presentation = importlib.import_module(f"tui.{game}.present.presenter").GAME
    return found


def presenter_for(source: GameSource, profile: Profile) -> Presenter[Any]:
    return for_game(source.update.table.game).presenter(source, profile)
