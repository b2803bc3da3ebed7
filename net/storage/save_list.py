"""Lists, renames and deletes saves that no host has open. Failures raise `SaveError`."""

import datetime
import os
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core import catalog
from net.input_limits import check_title
from net.storage import save_file
from net.storage.save_file import Save
from net.storage.seating import Seating


class SaveSummary(NamedTuple):
    path: Path
    seating: Seating
    played: datetime.datetime
    round: int
    scores: list[int]

    @property
    def title(self) -> str:
        return self.seating.title or catalog.game_info(self.seating.setup.game).title


def summary(path: Path) -> SaveSummary:
    """It is read from a copy, so a host in another process may have the save open."""
    text, game, _, _ = save_file.read_contents(path)
    seating = Seating.read(path, text, game)
    return SaveSummary(path, seating, save_file.last_played(path), game.round, game.scores())


def rename(path: Path, title: str) -> None:
    """An empty title is the game's own. The save keeps its date, and so its place in the lists."""
    played = save_file.last_played(path).timestamp()
    save, text, game = Save.open(path)
    with closing(save):
        seating = Seating.read(path, text, game)
        seating.title = check_title(title)
        save.write_seating(seating.model_dump_json())
    with save_file.explained(path, "written"):
        os.utime(path, (played, played))


def end(path: Path) -> None:
    """Move a game out of the way, as if it were over. It can still be replayed."""
    Save.open(path)[0].archive()


def delete(path: Path) -> None:
    """A damaged save can be deleted too."""
    try:
        Save.open(path)[0].close()
    except save_file.SaveInUse:
        raise
    except save_file.SaveError:
        pass
    with save_file.explained(path, "deleted"):
        path.unlink(missing_ok=True)
        Path(f"{path}-journal").unlink(missing_ok=True)
