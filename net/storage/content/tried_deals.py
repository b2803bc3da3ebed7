"""Remembers which deals with a given seed have been begun here, so that no second try is rated.

Each is an empty file, since making one needs no lock and next to no room.
"""

from contextlib import suppress
from pathlib import Path

from net.storage.paths import data_dir
from net.storage.seating.setup import TableSetup


def _path(setup: TableSetup, again: bool) -> Path:
    # A deal's code holds only so much of its seed, and a file's name has a limit too.
    name = f"{setup.game}-{(setup.seed or 0) % (1 << 64)}"
    return data_dir() / "deals" / (f"{name}-again" if again else name)


def add(setup: TableSetup) -> None:
    """A try at this deal begins."""
    if setup.seed is not None:
        with suppress(OSError):  # a disk that is so full will refuse the game's save too
            first = _path(setup, again=False)
            first.parent.mkdir(exist_ok=True)
            _path(setup, again=first.exists()).touch()


def begun(setup: TableSetup) -> bool:
    return _path(setup, again=False).exists()


def begun_again(setup: TableSetup) -> bool:
    """From then on the deal is known, also in a first try that is still going on."""
    return _path(setup, again=True).exists()
