"""The browsers that have given the code. Each has a secret cookie, and a data folder of its own."""

import hashlib
import secrets
from pathlib import Path

from pydantic import BaseModel

from net.storage.paths import private_dir, replace_file


class Browser(BaseModel):
    name: str
    code: str  # the one that it gave; after the host's changes, it is asked again


def new_token() -> str:
    return secrets.token_urlsafe(24)


def folder_of(token: str) -> Path:
    """The folder's name doesn't give the token away. The folder need not exist."""
    digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
    return private_dir("browsers") / digest


def find(token: str) -> Browser | None:
    try:
        return Browser.model_validate_json((folder_of(token) / "browser.json").read_bytes())
    except (OSError, ValueError):
        return None


def store(token: str, browser: Browser) -> None:
    """Raises `OSError`."""
    replace_file(folder_of(token) / "browser.json", browser.model_dump_json().encode())
