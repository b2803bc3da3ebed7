"""Remembers the closed games whose results someone has yet to collect. Their saves say who."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from net.protocol import Result
from net.storage import save_file
from net.storage.paths import FINISHED, saves_in
from net.storage.save_file import SaveError
from net.storage.seating import Seating


class ClosedGame(NamedTuple):
    path: Path
    results: dict[str, Result]  # by key, those that are uncollected
    rematch: str | None

    @classmethod
    def of(cls, path: Path, seating: Seating) -> "ClosedGame":
        results = {key: each for key, each in seating.results.items() if key in seating.uncollected}
        return cls(path, results, seating.rematch)


def among_finished(folder: Path) -> dict[str, ClosedGame]:
    """By the table's id. A save that can't be read owes nothing."""
    games = {}
    for path in saves_in(folder / FINISHED):
        with suppress(SaveError, ValueError):
            text = (save_file.peek(path) or save_file.read_contents(path))[0]
            seating = Seating.model_validate_json(text)
            if seating.uncollected:
                games[seating.id] = ClosedGame.of(path, seating)
    return games
