"""Finds, in the saves of the data folder, the results of the people who play from here."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from net.protocol import Result
from net.storage import results
from net.storage.paths import data_dir, saves_in
from net.storage.saves import save_file, save_list
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.seats import Seating
from net.transport import keys
from tui.storage.history import SAVE_FOLDERS, Played


def other_than(tables: Collection[str]) -> list[Played]:
    """A row for each seat, in the order in which the games ended."""
    own_keys, found = keys.player_keys(), list[tuple[float, Played]]()
    for folder in SAVE_FOLDERS:
        for path in saves_in(data_dir() / folder):
            if save_file.table_of(path) not in tables:
                with suppress(SaveError, ValueError, OverflowError):  # it is damaged
                    found += [
                        (result.ended.timestamp() if result.ended else 0, Played.of(result, folder))
                        for result in in_save(path, own_keys)
                    ]
    return [played for _, played in sorted(found, key=lambda pair: pair[0])]


def in_save(path: Path, own_keys: Collection[str]) -> list[Result]:
    """Raises `SaveError`."""
    summary = save_list.summary(path)
    seating = summary.seating
    if summary.over and not seating.results and _own(seating, seating.people, own_keys):
        results.post_all(seating, SavedGame(path).latest, summary.played)  # older saves hold none
    return [seating.results[key] for key in _own(seating, seating.results, own_keys)]


def _own(seating: Seating, among: Collection[str], own_keys: Collection[str]) -> list[str]:
    """An offline game's keys are made anew each time, and are all from here."""
    return [key for key in among if seating.offline or key in own_keys]


def if_given_up(path: Path) -> list[Played]:
    """What it would mean to end an unfinished game in which nobody from elsewhere plays.

    Raises `SaveError`.
    """
    saved = SavedGame(path)
    seating = saved.seating
    if saved.over or _own(seating, seating.people, keys.player_keys()) != seating.people:
        return []
    people = [index for index, seat in enumerate(seating.seats) if seat.gets_result]
    folder = path.parent.relative_to(data_dir()).as_posix()
    return [Played.of(results.given_up(seating, saved.latest, i), folder) for i in people]
