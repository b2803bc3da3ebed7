"""Where the commands keep their files."""

import os
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    chosen = os.environ.get("UC_DATA_DIR")
    return (
        Path(chosen).expanduser() if chosen else platformdirs.user_data_path("undercities", False)
    )


def private_dir(*names: str) -> Path:
    """A folder inside the data folder that only the user can open; else a `ValueError`."""
    folder = data_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            folder /= name
            folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise ValueError(f"the folder {folder} can't be made: {error.strerror}") from None
    return folder
