"""Lists, renames and deletes saves that no host has open. Failures raise `SaveError`."""

import datetime
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from core import catalog
from core.standing import Standing, standing
from net.input_limits import check_title
from net.storage.saves import save_file
from net.storage.saves.reading import read_seating
from net.storage.saves.save_file import Save, SaveError
from net.storage.seating.seats import Seating


class SaveSummary(NamedTuple):
    path: Path
    seating: Seating
    played: datetime.datetime
    round: int
    scores: list[int]
    over: bool

    @property
    def title(self) -> str:
        return self.seating.title or catalog.game_info(self.seating.setup.game).title


def summary(path: Path) -> SaveSummary:
    """It takes no lock, so a host in another process may have the save open.

    The game is not loaded, so damage to its cards shows only when it is opened.
    """
    text, game = _read(path)
    seating = read_seating(path, text, game)
    played = save_file.last_played(path)
    return SaveSummary(path, seating, played, game.round, game.scores, game.over)


def summaries(paths: list[Path]) -> dict[Path, SaveSummary | SaveError]:
    """In the same order. A save that can't be read has its error."""
    found: dict[Path, SaveSummary | SaveError] = {}
    for path in paths:
        try:
            found[path] = summary(path)
        except SaveError as error:
            found[path] = error
    return found


def _read(path: Path) -> tuple[str, Standing]:
    with suppress(SaveError), save_file.explained(path, "opened"):
        if (peeked := save_file.peek(path)) is not None:
            return peeked[0], standing(save_file.inflated(peeked[1]).decode())
    # This rolls back an unfinished write, and names what is wrong with a save.
    seating, game, *_ = save_file.read_contents(path)
    return seating, standing(game.dump())


def rename(path: Path, title: str) -> None:
    """An empty title is the game's own. The save keeps its date, and so its place in the lists."""
    played = save_file.last_played(path).timestamp()
    save, text, game = Save.open(path)
    with closing(save):
        seating = read_seating(path, text, game)
        seating.title = check_title(title)
        save.write_seating(seating.model_dump_json())
    with save_file.explained(path, "written"):
        os.utime(path, (played, played))


def end(path: Path) -> Path:
    """Move a game out of the way, as if it were over. It can still be replayed from there."""
    save = Save.open(path)[0]
    save.archive()
    return save.path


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
