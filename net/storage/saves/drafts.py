"""Clears away the half-written files that killed processes leave in the data folder."""

import shutil
import time
from contextlib import suppress
from typing import Final

from net.storage.paths import data_dir

_STALE_AFTER: Final = 60.0  # seconds; a younger draft may still be being written
# The data folder may be one that holds other files too, so only our own names are matched.
_PATTERNS: Final = (
    "history.*.tmp",
    "memory.json.*.tmp",
    "settings.toml.*.tmp",
    "keys/*.tmp",
    "reviews/*.tmp",
    "packs/.*.tmp",
    "saves/**/*.tmp",
    "saves/**/*.tmp-journal",
    "browsers/**/*.tmp",
)


def remove_stale() -> None:
    for pattern in _PATTERNS:
        with suppress(OSError):
            for draft in list(data_dir().glob(pattern)):
                if time.time() - draft.lstat().st_mtime > _STALE_AFTER:
                    shutil.rmtree(draft) if draft.is_dir() else draft.unlink()
