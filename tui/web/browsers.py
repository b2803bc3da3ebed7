"""The browsers that have given the code. Each has a secret cookie, and a data folder of its own."""

import hashlib
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Final

from pydantic import BaseModel

from net.storage.paths import private_dir, replace_file
from net.storage.saves.save_file import SaveError
from net.transport.keys import browser_identity
from tui.web import club_data, hosted_games

KEPT_FOR: Final = 90 * 86_400  # seconds after its last visit, unless it has a game


class Browser(BaseModel):
    name: str  # empty if it has only ever been the room's screen
    code: str  # the one that it gave; after the host's changes, it is asked again


def new_token() -> str:
    return secrets.token_urlsafe(24)


def folder_of(token: str) -> Path:
    """The folder's name doesn't give the token away. The folder need not exist."""
    digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
    return private_dir("browsers") / digest


def key_of(token: str) -> str:
    """The public one, which is made if need be. Raises `ValueError`."""
    return browser_identity(folder_of(token)).public


def find(token: str) -> Browser | None:
    try:
        return Browser.model_validate_json((folder_of(token) / "browser.json").read_bytes())
    except (OSError, ValueError):
        return None


def store(token: str, browser: Browser) -> None:
    """Raises `OSError`."""
    replace_file(folder_of(token) / "browser.json", browser.model_dump_json().encode())


def note_visit(token: str) -> None:
    with suppress(OSError):
        (folder_of(token) / "browser.json").touch()


def prune() -> None:
    """Delete the folders of browsers that are long gone, and have no part in a save or a club."""
    gone = [folder for folder in private_dir("browsers").iterdir() if _is_long_gone(folder)]
    if not gone or (players := hosted_games.players()) is None:
        return
    for folder in gone:
        with suppress(OSError, ValueError, SaveError):
            key = browser_identity(folder).public
            if key not in players and not club_data.has_device(key) and _is_long_gone(folder):
                shutil.rmtree(folder)


def _is_long_gone(folder: Path) -> bool:
    try:
        return time.time() - (folder / "browser.json").stat().st_mtime > KEPT_FOR
    except OSError:
        return False
