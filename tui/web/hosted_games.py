"""Finds a guest's games among the host's saves. It reads files, so it is not for the event loop."""

from pathlib import Path

from net.protocol import Result
from net.storage.paths import FINISHED, hosted_folder, saves_in
from net.storage.saves import save_file, save_list
from net.storage.saves.save_list import SaveSummary
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.seats import Seating


def _paths() -> list[Path]:
    return saves_in(hosted_folder()) + saves_in(hosted_folder() / FINISHED)


def _keys_of(seating: Seating) -> set[str]:
    return {*seating.people, *seating.results, *seating.former}


def own_seat(seating: Seating, key: str) -> int | None:
    """Saves of the first formats hold no results."""
    result: Result | None = seating.results.get(key)
    return seating.seat_of(key) if result is None else result.seat


def finished_by(key: str) -> list[SaveSummary]:
    """The latest first."""
    found = [s for s in save_list.summaries(_paths()).values() if isinstance(s, SaveSummary)]
    own = [each for each in found if each.over and own_seat(each.seating, key) is not None]
    return sorted(own, key=lambda each: each.played, reverse=True)


def open_finished(table: str, key: str | None) -> SavedGame | None:
    """Only if that key played in it, unless there is none. Raises `SaveError`."""
    for path in (path for path in _paths() if save_file.table_of(path) == table):
        saved = SavedGame(path)
        if saved.over and (key is None or own_seat(saved.seating, key) is not None):
            return saved
    return None


def players() -> set[str] | None:
    """The keys of all who have a part in any save. None if a save can't be read."""
    keys = set[str]()
    for found in save_list.summaries(_paths()).values():
        if not isinstance(found, SaveSummary):
            return None
        keys |= _keys_of(found.seating)
    return keys
