"""Brings the history up to date from the saves, which are the truth.

It reads files and may wait for a lock, so it is not for the screen's thread.
"""

import datetime
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from net.storage.paths import replace_file
from net.storage.saves.save_file import SaveError
from net.transport import keys
from tui.storage import given_up, own_results
from tui.storage.history import History, Played
from tui.storage.json_file import DamagedFile, JsonFileError

_ROW_START: Final = re.compile(r'\{\s*"table"')


class CaughtUp(NamedTuple):
    history: History  # up to date, even if its file could not be brought that far
    stored: bool
    problem: str = ""


def catch_up(fresh: Sequence[Played] = ()) -> CaughtUp:
    """The history, with the `fresh` results and any others that only a save has had so far."""
    for played in (each for each in fresh if each.gave_up):
        given_up.keep(played)
    fresh = [*fresh, *given_up.kept()]
    try:
        on_disk, damaged = _read()
    except JsonFileError as error:
        return CaughtUp(_with(History(), [*own_results.other_than(()), *fresh]), False, str(error))
    known = {played.table for played in on_disk.games if not played.gave_up}
    missing = [*own_results.other_than(known), *fresh]
    if not missing and not damaged and on_disk.format == History().format:
        return CaughtUp(on_disk, True)
    wanted = _with(on_disk.model_copy(deep=True), missing)
    if wanted == on_disk and not damaged:
        return CaughtUp(on_disk, True)
    try:
        with History.locked():
            latest, damaged = _read()
            if latest != on_disk:  # another copy of the app has written meanwhile
                wanted = _with(latest, missing)
            problem = _set_aside() if damaged else ""
            wanted.write()
    except JsonFileError as error:
        return CaughtUp(wanted, False, str(error))
    return CaughtUp(wanted, True, problem)


def _read() -> tuple[History, bool]:
    """The history, or what is left of it, and whether the file is damaged."""
    try:
        return History.read(), False
    except DamagedFile:
        text = History.path().read_text("utf-8", errors="replace")
    rows = History(format=1)  # the format is not known, and upgrading twice does no harm
    for start in _ROW_START.finditer(text):
        with suppress(ValueError, RecursionError):
            rows.add(Played.model_validate(json.JSONDecoder().raw_decode(text, start.start())[0]))
    return rows, True


def _set_aside() -> str:
    path = History.path()
    copy = path.with_name(f"history.damaged-{datetime.datetime.now():%Y%m%d-%H%M%S}.json")
    replace_file(copy, path.read_bytes())
    return f"{path} was damaged, and has been made again from the saves. {copy.name} is the old one"


def _with(history: History, missing: Sequence[Played]) -> History:
    if history.format == 1:
        _add_facts_from_saves(history)
    for played in missing:
        history.add(played)
    _mark_second_tries(history)
    history.format = History().format
    return history


def _add_facts_from_saves(history: History) -> None:
    """Fill in what format 1 lacks. A game whose save is gone stays as it was."""
    own_keys = keys.player_keys()
    for played in history.games:
        with suppress(SaveError):
            for result in own_results.in_save(played.path, own_keys):
                if result.seat == played.own[0]:
                    played.played_by_others = result.played_by_others
                    played.known_deal, played.people_left = result.known_deal, result.people_left


def _mark_second_tries(history: History) -> None:
    """Older saves don't say whether the deal of the day had been tried before."""
    days = set()
    for played in history.games:
        if played.day is not None:
            played.known_deal |= (played.game, played.day) in days
            days.add((played.game, played.day))
