"""One person's data folder, and their settings as they stand."""

from pathlib import Path
from typing import Any

from tui.storage import settings


class Profile:
    def __init__(self, folder: Path | None = None, **overrides: Any) -> None:
        """By default it is that of the user. `overrides` are settings for this run alone."""
        self.folder = folder
        stored, self.problems = settings.load(folder)
        self.settings = stored._replace(**overrides)

    def change_settings(self, **changes: Any) -> str:
        """Returns a warning if they could not be stored."""
        self.settings = self.settings._replace(**changes)
        try:
            settings.store(changes, self.folder)
        except ValueError as error:
            return f"That holds only until you quit. {error}"
        return ""
