"""Records a finished game: its line in the history, and a copy of its save."""

import base64
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from core.views import View
from net.client.client import News
from net.protocol import Fetch, Record, TableInfo
from net.storage import save_file
from net.storage.paths import data_dir, replace_file
from tui.session.live import LiveSession
from tui.storage import history
from tui.storage.json_file import JsonFileError

_ASK_AGAIN_AFTER: Final = 10.0


class ResultRecorder:
    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._table: str | None = None  # the last table that was seen to end
        self._asked = -math.inf

    def tick(self, news: list[News]) -> None:
        session = self._session
        if session.client.hall is not None or not session.update.table.over:
            return
        table = session.update.table
        if table.id != self._table:
            self._table, self._asked, session.save = table.id, -math.inf, None
            session.remarks = self._add_to_history(table)
        for record in news:
            if isinstance(record, Record) and record.table == table.id:
                self._asked = math.inf
                self._store(table, record)
        if time.monotonic() - self._asked > _ASK_AGAIN_AFTER:
            self._asked = time.monotonic()
            session.client.send(Fetch(format=save_file.FORMAT))

    def _place(self, table: TableInfo) -> Path:
        """Where the copy goes. Offline, that is where the host moves its own save when it stops."""
        archive = "offline/finished" if self._session.offline else "joined"
        return data_dir() / "saves" / archive / save_file.file_name(table.game, table.id)

    def _add_to_history(self, table: TableInfo) -> list[str]:
        if not (own := self._session.own_seats()):
            return []
        view = View.model_validate(self._session.update.view)
        played = history.Played.of(table, view, own, self._place(table))
        try:
            return list(_remarks(history.add(played), played))
        except JsonFileError as error:
            return [f"This result was not kept: {error}"]

    def _store(self, table: TableInfo, record: Record) -> None:
        try:
            replace_file(self._place(table), base64.b64decode(record.save))
            self._session.save = self._place(table)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", "it arrived damaged")
            self._session.remarks.append(f"The copy of this game was not kept: {cause}")


def _remarks(kept: history.History, played: history.Played) -> Iterator[str]:
    from tui.storage import rating  # a browser's guest keeps no records, and does without it

    if played.challenge:
        return
    if len(played.names) == 1:
        if best := kept.best_solo(played.game):
            yield f"Your best: {', '.join(map(str, best))}"
    elif cause := played.why_unrated:
        yield f"Not rated: {cause}."
    elif kept.games[-1].table == played.table:
        before, after = rating.ratings(kept, played.game)[-2:]
        yield f"Your rating: {after.value:.0f} ({after.value - before.value:+z.0f})"
