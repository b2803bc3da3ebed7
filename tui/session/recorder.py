"""Stores the results that a host offers, each with its save, and then tells the host so.

The host offers a result until it has been told, so nothing here needs to succeed at once.
"""

import base64
import math
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from core import catalog
from net.client.client import Client, News
from net.protocol import Collect, Fetch, Record, Result
from net.storage.paths import FINISHED, data_dir, replace_file
from net.storage.saves import save_file
from tui.session.live import LiveSession
from tui.storage.catch_up import CaughtUp, catch_up
from tui.storage.history import History, Played

AGAIN_AFTER: Final = 3.0  # seconds


class _Written(NamedTuple):
    stored: int  # how many of the game's results
    remarks: list[str]


@dataclass
class _Game:
    """A game that has ended for someone at this terminal, and how far storing it has got."""

    name: str
    results: dict[Client, Result] = field(default_factory=dict)
    stored: int = 0  # how many of those are in the history
    save: Path | None = None
    remarks: list[str] = field(default_factory=list)
    save_problem: str = ""
    writing: Future[_Written] | None = None
    tried: float = -math.inf  # when writing and collecting were last tried
    fetches: int = 0

    @property
    def in_history(self) -> bool:
        return self.stored == len(self.results)


class ResultRecorder:
    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._folder = f"saves/offline/{FINISHED}" if session.offline else "saves/joined"
        self._games: dict[str, _Game] = {}  # by table
        self._writer = ThreadPoolExecutor(1)
        self._fetched = -math.inf
        self.notices: list[str] = []  # on games other than the one that is on the screen

    def tick(self, news: list[News]) -> bool:
        """Call this after each poll. True if there is something new to show."""
        if news or not self._games:
            self._note_results()
        for record in news:
            if isinstance(record, Record) and record.table in self._games:
                self._store_save(record)
        for table, game in self._games.items():
            self._go_on_with(table, game)
        self._fetch_next()
        game = self._games.get(self._finished_table() or "") or _Game("")
        shown = self._session.save, self._session.remarks
        self._session.save = game.save
        remarks = [self._why_no_ordinary_result(), *game.remarks, game.save_problem]
        self._session.remarks = [remark for remark in remarks if remark]
        return shown != (self._session.save, self._session.remarks)

    def finish(self) -> list[str]:
        """Before the session closes, wait for what is being written. Returns the last notices."""
        self._note_results()
        for table, game in self._games.items():
            self._go_on_with(table, game)
        self._writer.shutdown()
        for table, game in self._games.items():
            self._take_written(table, game)
            self._collect(table, game)
        return self.notices

    def _finished_table(self) -> str | None:
        session = self._session
        over = session.client.hall is None and session.update.table.over
        return session.update.table.id if over else None

    def _why_no_ordinary_result(self) -> str:
        if self._finished_table() is None:
            return ""
        update = self._session.update
        if update.result is None:
            return "" if update.seat is None else "A bot played all of this game for you."
        return "You gave this game up earlier, and that stands." if update.result.gave_up else ""

    def _note_results(self) -> None:
        if table := self._finished_table():  # an onlooker gets the save too, for the review
            self._games.setdefault(table, _Game(self._session.update.table.game))
        for client in self._session.clients:
            results = list(client.uncollected)
            if client.hall is None and client.update.table.over and client.update.result:
                results.append(client.update.result)
            for result in (each for each in results if each.game in catalog.GAMES):
                game = self._games.setdefault(result.table, _Game(result.game))
                if client not in game.results:
                    game.results[client], game.tried = result, -math.inf

    def _go_on_with(self, table: str, game: _Game) -> None:
        now = time.monotonic()
        if self._take_written(table, game):
            self._collect(table, game)
        if game.writing is None and now - game.tried > AGAIN_AFTER:
            game.tried = now
            self._collect(table, game)  # again, in case it was lost on the way
            if not game.in_history:
                game.writing = self._writer.submit(
                    _write, [*game.results.values()], self._folder, self._session.in_club
                )

    def _fetch_next(self) -> None:
        """One save at a time, as the host limits that. One that keeps failing holds up no other."""
        if time.monotonic() - self._fetched < AGAIN_AFTER:
            return
        for table, game in sorted(self._games.items(), key=lambda item: item[1].fetches):
            askers = [client for client in _owed(table, game) if not game.results[client].gave_up]
            askers += [self._session.client] if table == self._finished_table() else []
            if askers and game.save is None:
                self._fetched, game.fetches = time.monotonic(), game.fetches + 1
                askers[0].send(Fetch(table=table))
                return

    def _take_written(self, table: str, game: _Game) -> bool:
        if game.writing is None or not game.writing.done():
            return False
        written, game.writing = game.writing.result(), None
        game.stored = written.stored
        is_news = table != self._finished_table() and written.remarks != game.remarks
        if is_news and not self._session.in_club:  # whose first page lists the games that ended
            self.notices.append(" ".join([_headline(game), *written.remarks]))
        game.remarks = written.remarks
        return True

    def _store_save(self, record: Record) -> None:
        game = self._games[record.table]
        path = data_dir() / self._folder / save_file.file_name(game.name, record.table)
        try:
            replace_file(path, base64.b64decode(record.save))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", "it arrived damaged")
            game.save_problem = f"The copy of this game is not stored yet: {cause}."
        else:
            game.save, game.save_problem = path, ""
            self._collect(record.table, game)

    def _collect(self, table: str, game: _Game) -> None:
        """The history can usually be made again from a save.

        But a game that was given up comes with none, and a club's save doesn't say which seat was
        this machine's.
        """
        for client in _owed(table, game):
            gave_up = game.results[client].gave_up
            needs_history = gave_up or client.is_member
            if (gave_up or game.save is not None) and (game.in_history or not needs_history):
                client.send(Collect(table=table))


def _owed(table: str, game: _Game) -> list[Client]:
    return [c for c in game.results if any(each.table == table for each in c.uncollected)]


def _headline(game: _Game) -> str:
    result, title = next(iter(game.results.values())), catalog.game_info(game.name).short_title
    if result.gave_up:
        return f"You gave up your game of {title}."
    verb = "won" if result.seat in result.winners else "lost"
    return f'A game of {title} has ended, and you {verb}: see "Your games".'


def _write(results: list[Result], folder: str, in_club: bool) -> _Written:
    try:
        rows = [Played.of(result, folder) for result in results]
    except (ValueError, OverflowError):
        return _Written(len(results), ["This result arrived damaged."])
    caught_up = catch_up(rows)
    return _Written(len(rows) if caught_up.stored else 0, _remarks(caught_up, rows[0], in_club))


def _remarks(caught_up: CaughtUp, fresh: Played, in_club: bool) -> list[str]:
    """At a club, a word on the player's own rating would be taken for one on the club's ladder."""
    remarks = [] if in_club else [_standing(caught_up.history, fresh)]
    if not caught_up.stored:
        remarks.append(f"This result will be added to your history later: {caught_up.problem}.")
    elif caught_up.problem:
        remarks.append(f"{caught_up.problem}.")
    return [remark for remark in remarks if remark]


def _standing(history: History, fresh: Played) -> str:
    from tui.storage import rating  # numpy is slow to import

    played = history.find(fresh.table, fresh.gave_up)
    if played is None or played.challenge:
        return ""
    if len(played.names) == 1:
        best = history.best_solo(played.game)
        return f"Your best: {', '.join(map(str, best))}" if best else ""
    if played.own[0] != fresh.own[0]:
        return f"This machine's history and rating follow {played.names[played.own[0]]}."
    if cause := played.why_unrated:
        return f"Not rated: {cause}."
    until_then = History(games=history.games[: history.games.index(played) + 1])
    return rating.remark(until_then, played.game)
