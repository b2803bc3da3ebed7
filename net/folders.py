"""Where the commands keep their files."""

import os
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    chosen = os.environ.get("UC_DATA_DIR")
    return (
        Path(chosen).expanduser() if chosen else platformdirs.user_data_path("undercities", False)
    )
