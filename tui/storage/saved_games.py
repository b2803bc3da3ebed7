"""The offline games that can be continued."""

import datetime
from pathlib import Path

from core import catalog
from net.storage.paths import data_dir, saves_in


def saved_games() -> list[tuple[Path, str]]:
    """The saves, the latest first, each with a label of its game and date. None is opened."""
    found = []
    for path in reversed(saves_in(data_dir() / "saves" / "offline")):
        game = path.name.partition("-")[0]
        title = (
            catalog.game_info(game).title.partition("!")[0] if game in catalog.GAMES else "a game"
        )
        played = datetime.datetime.fromtimestamp(path.lstat().st_mtime)
        found.append((path, f"{title}, {played:%d %b %H:%M}"))
    return found
