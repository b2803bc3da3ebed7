"""Keeps a small file for each result of a game that was given up, which may have no save here."""

from contextlib import suppress
from pathlib import Path

from net.storage.paths import data_dir, replace_file
from tui.storage.history import Played


def _folder() -> Path:
    return data_dir() / "saves" / "given-up"


def keep(played: Played) -> None:
    """If that fails, the history's own row is all there is."""
    path = _folder() / f"{played.table}-{played.own[0]}.json"
    if not path.exists():
        with suppress(OSError):
            replace_file(path, played.model_dump_json().encode())


def kept() -> list[Played]:
    rows = []
    for path in sorted(_folder().glob("*.json")):
        with suppress(OSError, ValueError):
            rows.append(Played.model_validate_json(path.read_bytes()))
    return rows
