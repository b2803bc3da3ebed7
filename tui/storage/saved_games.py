"""What the home screen offers to go back to. It is read quickly, and checked only when chosen."""

import datetime
import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core import catalog
from core.text.english import printable
from net.storage.paths import data_dir, saves_in


def offline_saves() -> list[Path]:
    """The latest first."""
    return saves_in(data_dir() / "saves" / "offline")[::-1]


def hosted_saves() -> list[Path]:
    return saves_in(data_dir() / "saves" / "hosted")[::-1]


def latest_first(paths: list[Path]) -> list[Path]:
    """Without those that have gone meanwhile."""
    times = {}
    for path in paths:
        with suppress(OSError):
            times[path] = path.lstat().st_mtime
    return sorted(times, key=lambda path: -times[path])


def label(path: Path) -> str:
    """A save's title and date."""
    game = path.name.partition("-")[0]
    usual = catalog.game_info(game).short_title if game in catalog.GAMES else "a game"
    played = datetime.datetime.fromtimestamp(path.lstat().st_mtime)
    return f"{_own_title(path) or usual}, {played:%d %b %H:%M}"


def _own_title(path: Path) -> str:
    with suppress(sqlite3.Error, ValueError, LookupError, TypeError):
        if path.is_file():
            with closing(sqlite3.connect(path.absolute(), timeout=0)) as db:
                seating = db.execute("SELECT seating FROM latest").fetchone()[0]
            return printable(json.loads(seating)["title"])
    return ""


def last_host() -> str:
    """The address of the host that was joined last, if any."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        memory = json.loads((data_dir() / "memory.json").read_bytes())
        return printable(memory["last_host"]["address"])
    return ""
