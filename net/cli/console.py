"""The commands that whoever runs `uc-host` can type, and the same for a host that isn't running."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from core import catalog
from core.text.english import printable
from net.cli import club
from net.host import closed_games, seat_requests
from net.host.club.registry import ClubRegistry
from net.host.loop import Host
from net.host.process.startup import take_standard_input
from net.host.registry import TableRegistry, short_id
from net.host.table import Table
from net.host.table.info import table_info
from net.protocol import Problem, Refusal, SeatInfo, TableInfo
from net.storage.club import database, lists, tables
from net.storage.club.database import Database
from net.storage.paths import hosted_folder, saves_in
from net.storage.saves import save_file, save_list
from net.storage.saves.save_file import SaveError
from net.storage.saves.table_info import saved_table_info

HELP: Final = """\
list          the tables, with their players and scores
end TABLE     close a table for good; its save is kept for replays
delete TABLE  close a table, and delete its save
admit NUMBER  grant a request for a seat, as `list` numbers them"""

CLUB_HELP: Final = """\
list          the lobbies and the running games
end TABLE     close a table for good, without a result
delete TABLE  close a table, and delete its save
members       the members, with their devices
remove NAME   shut a member out; bots take their seats
restore NAME  drop a member's devices, and print a code for a new one"""


def describe(table: TableInfo) -> str:
    def player(index: int, seat: SeatInfo) -> str:
        notes = [note for note, holds in (("bot", seat.bot), ("away", seat.away)) if holds]
        score = f" {table.scores[index]}" if table.scores else ""
        return f"{seat.name or '(empty)'}{score}" + (f" ({', '.join(notes)})" if notes else "")

    state = "over" if table.over else f"round {table.round}" if table.started else "lobby"
    facts = [table.title or catalog.game_info(table.game).title, f"{table.played:%d %b %Y}", state]
    facts += ["paused"] if table.paused else []
    lines = [f"{short_id(table.id)}  {', '.join(facts)}"]
    lines.append(", ".join(player(index, seat) for index, seat in enumerate(table.seats)))
    lines += [f"watching: {', '.join(table.onlookers)}"] if table.onlookers else []
    lines += [
        f"request {each.number}: {each.name} asks for {table.seats[each.seat].name}'s seat"
        for each in table.requests
    ]
    return "\n        ".join(lines)


def find(start: str, ids: Iterable[str]) -> str:
    """The one id that begins so. Raises `ValueError`."""
    matching = [each for each in ids if start and each.startswith(start.lower())]
    if len(matching) != 1:
        many = "several tables have" if matching else "no table has"
        raise ValueError(f"{many} an id that begins with {start!r}")
    return matching[0]


def list_saves() -> str:
    def line(save: save_list.SaveSummary | SaveError) -> str:
        if isinstance(save, SaveError):
            return printable(str(save))
        day = save.played.date()
        return describe(saved_table_info(save.seating, save.over, save.round, save.scores, day))

    saves = save_list.summaries(saves_in(hosted_folder()))
    return "\n".join(map(line, saves.values())) or "There is no saved game."


def remove_save(start: str, delete: bool) -> str:
    """Raises `ValueError` or `SaveError`."""
    paths = {save_file.table_of(path): path for path in saves_in(hosted_folder())}
    table = find(start, paths)
    (save_list.delete if delete else save_list.end)(paths[table])
    return _removed(table, delete)


def remove_club_table(start: str, delete: bool) -> str:
    """While the club's host isn't running. Raises `ValueError` or `SaveError`."""
    with database.lock(), contextlib.closing(Database(database.path())) as db:
        table = find(start, [each.id for each in lists.unfinished(db)])
        (tables.delete if delete else tables.end)(db, table)
    return _removed(table, delete)


def _removed(table: str, delete: bool) -> str:
    return f"Table {short_id(table)} is {'deleted' if delete else 'ended'}."


class Console:
    def __init__(self, registry: TableRegistry, tell_closed: Callable[[Table], None]) -> None:
        self._registry, self._tell_closed = registry, tell_closed
        self._to_delete: str | None = None  # the table that the last answer asked about

    def answer(self, line: str) -> str:
        to_delete, self._to_delete = self._to_delete, None
        try:
            match line.lower().split():
                case ["y" | "yes"] if to_delete:
                    return self._remove(self._find(to_delete), delete=True)
                case _ if to_delete:
                    return "Nothing was deleted."
                case ["list"]:
                    return self._list()
                case ["end", table]:
                    return self._remove(self._find(table), delete=False)
                case ["delete", table]:
                    self._to_delete = self._find(table)
                    return f"Delete table {short_id(self._to_delete)} and its save? Type y or n."
                case [word, *rest]:
                    return self._answer_other(word, " ".join(rest))
                case _:
                    return ""
        except (ValueError, Refusal, SaveError) as error:
            return printable(f"Not done: {error}.")

    def _answer_other(self, word: str, rest: str) -> str:
        return self._admit(rest) if word == "admit" and rest else HELP

    def _list(self) -> str:
        infos = [game.info for game in self._registry.shelved.values()]
        infos += map(table_info, self._registry.tables.values())
        return "\n".join(map(describe, infos)) or "There is no table."

    def _find(self, start: str) -> str:
        return find(start, [*self._registry.shelved, *self._registry.tables])

    def _remove(self, table_id: str, delete: bool) -> str:
        registry = self._registry
        if table := registry.tables.get(table_id):
            self._tell_closed(table)
            registry.close(table, for_good=False)
        path = table.path if table else registry.shelved.pop(table_id).path
        registry.closed.pop(table_id, None)
        registry.changed.add(None)
        if path is not None and delete:
            save_list.delete(path)
        elif path is not None:
            registry.closed |= closed_games.read([save_list.end(path)])
        return _removed(table_id, delete)

    def _admit(self, number: str) -> str:
        for table in self._registry.tables.values():
            for request in table.attendance.requests.values():
                if str(request.number) == number:
                    seat_requests.answer(self._registry, table, request.number, True, by=None)
                    return f"{request.name} is admitted."
        raise Refusal(Problem.NOT_ALLOWED, f"there is no request {number}")


class ClubConsole(Console):
    _registry: ClubRegistry

    def _answer_other(self, word: str, rest: str) -> str:
        db = self._registry.db
        if word == "members":
            return club.list_members(db)
        commands = {"remove": club.remove_member, "restore": club.restore_member}
        return commands[word](db, rest) if word in commands and rest else CLUB_HELP

    def _list(self) -> str:
        return club.list_tables(self._registry.db)

    def _find(self, start: str) -> str:
        return find(start, [each.id for each in lists.unfinished(self._registry.db)])

    def _remove(self, table_id: str, delete: bool) -> str:
        registry = self._registry
        if table := registry.tables.get(table_id):
            self._tell_closed(table)
            registry.close(table, for_good=True)
        registry.outdated |= {guest.key for guest in registry.guests.values()}
        (tables.delete if delete else tables.end)(registry.db, table_id)
        return _removed(table_id, delete)


def attach(host: Host) -> bool:
    """Take commands from standard input, unless that is a terminal and the output isn't."""
    if sys.stdin is None or (sys.stdin.isatty() and not sys.stdout.isatty()):
        return False
    if sys.platform != "win32":  # as a background job, a read must fail and not stop the host
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    kind = ClubConsole if isinstance(host.registry, ClubRegistry) else Console
    console, source = kind(host.registry, host.tell_closed), take_standard_input()

    def run(line: str) -> None:
        with contextlib.suppress(OSError):  # a closed output
            print(console.answer(line), flush=True)

    def read() -> None:
        with os.fdopen(source, errors="replace") as lines:
            while True:
                try:
                    for line in filter(str.strip, lines):
                        host.call_soon(partial(run, line))
                    return
                except OSError:
                    time.sleep(1)

    threading.Thread(target=read, daemon=True).start()
    return True
