"""Lists, renames and deletes saves that no host has open. Failures raise `SaveError`."""

import datetime
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, cast
from urllib.parse import quote

from core import Game, catalog
from core.standing import Standing, standing
from net.input_limits import check_title
from net.storage import save_file
from net.storage.save_file import Save, SaveError
from net.storage.seating import Seating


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
    text, game = _read_in_place(path) or _read_whole(path)
    seating = Seating.read(path, text, cast("Game", game))  # it needs the name, players and pack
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


def _read_in_place(path: Path) -> tuple[str, Standing] | None:
    """The seating and the standing, unless the save has a journal or something is wrong with it."""
    with suppress(SaveError), save_file.explained(path, "opened"):
        if not path.is_file() or Path(f"{path}-journal").exists():
            return None
        # As immutable, since even a reader's lock would keep a host from opening it.
        uri = f"file:{quote(os.fsencode(path), safe='')}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] <= save_file.FORMAT:
                seating, packed = db.execute("SELECT seating, game FROM latest").fetchone()
                return seating, standing(save_file._inflated(packed).decode())
    return None


def _read_whole(path: Path) -> tuple[str, Standing]:
    """This rolls back an unfinished write, and names what is wrong with a save."""
    seating, game, _, _ = save_file.read_contents(path)
    return seating, standing(game.dump())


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
