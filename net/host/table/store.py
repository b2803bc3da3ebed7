"""Where a table is kept. A plain host keeps each game in a file of its own, and no lobby."""

from pathlib import Path

import core
from net.storage.paths import is_offline_folder
from net.storage.saves import save_file
from net.storage.saves.save_file import Save, SeatMove
from net.storage.seating.seats import Seating


class TableStore:
    """Failures raise `SaveError`, and leave what was stored as it was."""

    in_club = False

    def __init__(self, folder: Path, save: Save | None = None) -> None:
        self._folder = folder
        self.save = save  # from the game's start

    @property
    def offline(self) -> bool:
        return is_offline_folder(self._folder)

    def write(
        self,
        seating: Seating,
        game: core.Game | None,
        move: SeatMove | None = None,
        moves_kept: int | None = None,
    ) -> None:
        if game is not None and self.save is None:
            path = self._folder / save_file.file_name(game.name, seating.id)
            self.save = Save.create(path, seating.model_dump_json(), game)
        elif game is not None and self.save is not None:
            self.save.write(seating.model_dump_json(), game, move, moves_kept)

    def write_seating(self, seating: Seating, game: core.Game | None) -> None:
        """The game is as it was last written."""
        if self.save is not None:
            self.save.write_seating(seating.model_dump_json())

    def write_judgement(self, move: int, judgement: str) -> None:
        if self.save is not None:
            self.save.write_judgement(move, judgement)

    def time_of(self, key: str) -> float:
        """The person's own clock, by which a club's deadlines run."""
        raise NotImplementedError

    def is_on_holiday(self, key: str) -> bool:
        return False

    def close(self, for_good: bool) -> None:
        if self.save is not None:
            self.save.archive() if for_good else self.save.close()
