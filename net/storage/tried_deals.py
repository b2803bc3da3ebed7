"""Remembers which deals with a given seed have been begun here, so that no second try is rated.

Each is an empty file, since making one needs no lock and next to no room.
"""

from contextlib import suppress
from pathlib import Path

from net.storage.paths import data_dir
from net.storage.seating import TableSetup


def _path(setup: TableSetup) -> Path:
    # A deal's code holds only so much of its seed, and a file's name has a limit too.
    return data_dir() / "deals" / f"{setup.game}-{(setup.seed or 0) % (1 << 64)}"


def has(setup: TableSetup) -> bool:
    return setup.seed is not None and _path(setup).exists()


def add(setup: TableSetup) -> None:
    if setup.seed is not None:
        with suppress(OSError):  # a disk that is so full has refused the game's save already
            _path(setup).parent.mkdir(exist_ok=True)
            _path(setup).touch()
