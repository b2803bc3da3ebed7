"""The closed games whose results someone has yet to collect. Their saves say who."""

from __future__ import annotations

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from net.protocol import Result
from net.storage.saves import save_file
from net.storage.saves.reading import read_seating
from net.storage.saves.save_file import Save, SaveError
from net.storage.seating.seats import Seating


class ClosedGame(NamedTuple):
    path: Path
    results: dict[str, Result]  # by key, those that are uncollected
    people: list[str]
    rematches: list[str]

    @classmethod
    def of(cls, path: Path, seating: Seating) -> ClosedGame:
        results = {key: each for key, each in seating.results.items() if key in seating.uncollected}
        return cls(path, results, seating.people, seating.rematches)

    @property
    def has_scores_to_show(self) -> bool:
        """Only then is it opened again. A game that was merely given up may have been ended."""
        return any(not result.gave_up for result in self.results.values())

    def collect(self, key: str) -> None:
        """If the save can't be written, the result is offered once more after a restart."""
        del self.results[key]
        with suppress(SaveError):
            save, text, game = Save.open(self.path)
            with closing(save):
                seating = read_seating(self.path, text, game)
                seating.uncollected = list(self.results)
                save.write_seating(seating.model_dump_json())


def read(paths: list[Path]) -> dict[str, ClosedGame]:
    """By the table's id. A save that can't be read owes nothing."""
    games = {}
    for path in paths:
        with suppress(SaveError, ValueError):
            text = (save_file.peek(path) or save_file.read_contents(path))[0]
            seating = Seating.model_validate_json(text)
            if seating.uncollected:
                games[seating.id] = ClosedGame.of(path, seating)
    return games
