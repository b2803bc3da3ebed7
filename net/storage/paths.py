"""Where the commands keep their files."""

import os
from pathlib import Path
from typing import Final

import platformdirs

SAVE_SUFFIX: Final = ".ucsave"
FINISHED: Final = "finished"  # beside the saves, the folder for those that are over


def data_dir() -> Path:
    chosen = os.environ.get("UC_DATA_DIR")
    return typed_path(chosen) if chosen else platformdirs.user_data_path("undercities", False)


def private_dir(*names: str) -> Path:
    """Make a folder in the data folder that only the user can open. Raises `ValueError`."""
    folder = data_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            folder /= name
            folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise ValueError(f"the folder {folder} can't be made: {error.strerror}") from None
    return folder


def offline_folder() -> Path:
    return private_dir("saves", "offline")


def hosted_folder() -> Path:
    return private_dir("saves", "hosted")


def is_offline_folder(folder: Path) -> bool:
    return folder.resolve() == (data_dir() / "saves" / "offline").resolve()


def typed_path(text: str) -> Path:
    """A path as a user typed it. A `~` that names nobody stays as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises an error then


def saves_in(folder: Path) -> list[Path]:
    """The saves in a folder, the most recently played last."""
    try:
        return sorted(folder.glob(f"*{SAVE_SUFFIX}"), key=lambda path: path.lstat().st_mtime)
    except OSError:
        return []


def replace_file(path: Path, contents: bytes) -> None:
    """Write a file atomically, readable by its user alone. Raises `OSError`."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
