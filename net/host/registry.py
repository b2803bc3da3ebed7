"""All of a host's tables and guests, and how guests move between them."""

from __future__ import annotations

import contextlib
import logging
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from net import protocol
from net.host import closed_games, own_seats, placement, rate_limits
from net.host.closed_games import ClosedGame
from net.host.code_check import JoinCodeCheck
from net.host.guest import Guest
from net.host.table import Table, seats
from net.host.table.clocks import Clock
from net.host.table.info import table_info
from net.host.table.store import TableStore
from net.protocol import Problem, Refusal, Result, TableInfo
from net.protocol.club import AtTable
from net.storage.paths import FINISHED, SAVE_SUFFIX, saves_in
from net.storage.saves.save_file import SaveError
from net.storage.seating.seats import Seating
from net.storage.seating.setup import SetupError, TableSetup
from net.transport.interface import Incoming

_log = logging.getLogger(__name__)

AWAY_AFTER: Final = 8.0  # seconds of silence; clients ping every second
_RESULTS_STAY: Final = 120.0  # seconds that a finished table waits for a player who has dropped out
RESULTS_AT_ONCE: Final = 8  # that a guest is offered
CLOSED: Final = "the host has closed the table"


class ShelvedGame(NamedTuple):
    """A game that nobody is at, closed to make room. It is opened again when someone comes."""

    path: Path
    info: TableInfo
    people: list[str]


def short_id(table: str) -> str:
    """What the host's owner calls a table."""
    return table[:6]


@dataclass
class TableRegistry:
    default_setup: TableSetup  # for a table that is opened without a set-up of its own
    folder: Path
    clock: Clock = time.monotonic  # for the tables
    room_for_clients: int = rate_limits.MAX_CLIENTS  # less where few files may be open
    tables: dict[str, Table] = field(default_factory=dict)  # the oldest first
    shelved: dict[str, ShelvedGame] = field(default_factory=dict)  # likewise
    closed: dict[str, ClosedGame] = field(default_factory=dict)  # those that owe a result
    featured: str | None = None  # the id of the table that the host was started for
    guests: dict[str, Guest] = field(default_factory=dict)  # by device
    # Whose guests need an update. `None` stands for the hall.
    changed: set[Table | None] = field(default_factory=set)
    # A message for each save that could not be resumed.
    unopened: list[str] = field(default_factory=list)

    def resume_all(self) -> None:
        self.closed = closed_games.read(saves_in(self.folder / FINISHED))
        for path in reversed(saves_in(self.folder)):
            try:
                table = Table.resume(path, self.clock)
                if table.id in self.tables or table.id in self.shelved:
                    table.close(for_good=False)
                    raise SaveError(path, "can't be opened: a later save of that game is open")
            except SaveError as error:
                self.unopened.append(f"{error}. It is left as it is.")
                _log.warning("%s", self.unopened[-1])
                continue
            self.add(table)
            if len(self.tables) > rate_limits.MAX_TABLES:
                self._shelve(table)
            else:
                _log.info("Resumed the game of %s.", ", ".join(str(s.name) for s in table.seats))
        self.tables = dict(reversed(self.tables.items()))
        self.shelved = dict(reversed(self.shelved.items()))

    def add(self, table: Table) -> Table:
        self.tables[table.id] = table
        self.closed.pop(table.id, None)
        self._link_rematches()
        self.changed.add(None)
        return table

    def _link_rematches(self) -> None:
        for table in self.tables.values():
            following = self.tables.get(table.seating.rematch or "")
            if following is not table.rematch:
                table.rematch = following
                self.changed.add(table)

    def open(self, setup: TableSetup, seating: Seating | None = None) -> Table:
        """A lobby, with the set-up's own seating unless one is given."""
        self.make_room()
        table = Table.open(setup, self.new_store(), self.clock)
        table.seating = seating or table.seating
        return self.add(table)

    def new_store(self) -> TableStore:
        return TableStore(self.folder)

    def is_shelved(self, table_id: str) -> bool:
        return table_id in self.shelved

    def has_save(self, table_id: str) -> bool:
        """Whether a game with this id has begun here."""
        return any(self.folder.rglob(f"*-{table_id}{SAVE_SUFFIX}"))

    def make_room(self) -> None:
        if len(self.tables) < rate_limits.MAX_TABLES:
            return
        attended = {guest.table for guest in self.guests.values()}
        deserted = [t for t in self.tables.values() if t.game and t not in attended]
        if not deserted:
            raise Refusal(Problem.FULL, f"the host has its {rate_limits.MAX_TABLES} tables open")
        self._shelve(min(deserted, key=lambda table: table.played))

    def _shelve(self, table: Table) -> None:
        done = table.over or table.abandoned
        if table.path is not None and not done:
            self.shelved[table.id] = ShelvedGame(
                table.path, table_info(table), table.seating.people
            )
        self.close(table, for_good=done)

    def table(self, table_id: str) -> Table:
        """The table with an id. It is opened if it was shelved, or has a result to collect."""
        finished = self.closed.get(table_id)
        finished = finished if finished and finished.has_scores_to_show else None
        if closed := self.shelved.get(table_id) or finished:
            self.make_room()
            try:
                self.add(Table.resume(closed.path, self.clock))
            except SaveError as error:
                self.closed.pop(table_id, None)  # until the next start
                raise Refusal(Problem.CLOSED, f"the game's save {error.cause}") from None
            self.shelved.pop(table_id, None)
        if table_id not in self.tables:
            raise Refusal(Problem.CLOSED, CLOSED)
        return self.tables[table_id]

    def results_for(self, key: str) -> list[Result]:
        """Those that are uncollected, the oldest first."""
        seatings = (table.seating for table in self.tables.values())
        results = [each.results[key] for each in seatings if key in each.uncollected]
        results += [game.results[key] for game in self.closed.values() if key in game.results]
        return sorted(results, key=lambda result: result.ended.timestamp() if result.ended else 0)

    def may_fetch(self, guest: Guest, table_id: str) -> bool:
        """The save of a finished game, from wherever the guest is."""
        return any(each.table == table_id for each in self.results_for(guest.key))

    def collect(self, guest: Guest, table_id: str) -> None:
        """The guest has its result. A repeat does nothing."""
        table, closed = self.tables.get(table_id), self.closed.get(table_id)
        if table is not None and guest.key in table.seating.uncollected:
            with table.noting() as seating:
                seating.uncollected.remove(guest.key)
        elif closed is not None and guest.key in closed.results:
            closed.collect(guest.key)
            if not closed.results:
                del self.closed[table_id]
        self.changed.add(guest.table)

    def games_of(self, key: str) -> list[str]:
        """The ids of the tables where a key has a seat, the oldest first."""
        shelved = [each for each, game in self.shelved.items() if key in game.people]
        return shelved + [each for each, t in self.tables.items() if key in t.seating.people]

    def admit(
        self, incoming: Incoming, request: protocol.Join, code_check: JoinCodeCheck, now: float
    ) -> Guest:
        """The guest who asks to join, once they have given the code. It may be a new one."""
        key = incoming.key
        owed = (game for game in self.closed.values() if key in game.results)
        if not (key in self.guests or self.games_of(key) or any(key in g.people for g in owed)):
            code_check.check(request.code, incoming.peer, now)
        return self.guests.get(key) or Guest(key, key, request.name)

    def code_for(self, request: protocol.Verify) -> str | None:
        """The code that a client is about to prove, unless that is the host's own."""
        return None

    def own_seats(self, device: str) -> protocol.OwnSeats:
        for table_id in self.games_of(device):
            with contextlib.suppress(Refusal):  # a shelved game that can't be opened has no seat
                self.table(table_id)
        seats = own_seats.of(device, self.results_for(device), self.tables.values())
        return protocol.OwnSeats(seats=seats)

    def check_request(self, guest: Guest, request: protocol.Request) -> None:
        """Refuse what this kind of host doesn't allow."""
        if isinstance(request, protocol.ClubRequest) or getattr(request, "days", None):
            raise Refusal(Problem.NOT_ALLOWED, "that needs a club's host: uc-host --club")

    def rename(self, guest: Guest, name: str) -> None:
        if guest.table is not None:
            seats.rename(guest.table, guest.key, name)
            self.changed |= {guest.table, None}
        guest.name = name

    def guests_at(self, table: Table) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.table is table]

    def take_outdated(self) -> list[Guest]:
        """The guests whose table, or the hall, has changed since this was last called."""
        changed, self.changed = self.changed, set()
        return (
            [guest for guest in self.guests.values() if guest.table in changed] if changed else []
        )

    def take_expelled(self) -> list[tuple[Guest, Refusal]]:
        """Those who have lost the right to be here, each with what to tell them."""
        return []

    def hall_for(self, guest: Guest) -> protocol.Tables:
        """Without its serial number and its results."""
        yours = self.games_of(guest.key)
        infos = [self.shelved[each].info for each in yours if each in self.shelved]
        infos += map(table_info, self.tables.values())
        removed = [id for id, table in self.tables.items() if guest.key in table.seating.removed]
        return protocol.Tables(serial=0, tables=infos, yours=yours, removed=removed, uncollected=[])

    def club_at_table(self, guest: Guest, table: Table) -> AtTable | None:
        return None

    def discount(self, seconds: float) -> None:
        """Nobody loses time because the host has stood still for so long."""
        for table in self.tables.values():
            table.timing.running_time.discount(seconds)

    def join(self, guest: Guest, request: protocol.Join, now: float) -> None:
        most, key = min(rate_limits.MAX_CLIENTS, self.room_for_clients), guest.key
        is_new = guest.device not in self.guests
        if is_new and len(self.guests) >= most:
            raise Refusal(Problem.FULL, f"the host has its {most} clients")
        table = guest.table if request.table is None else self.table(request.table)
        if table is None and is_new:
            table = self.table_for(guest, request)
        if table is None and is_new:
            _log.info("%s came in, and is at no table.", guest.name)
        if table is not guest.table:
            seatless = table is not None and table.seating.place_for(key) is None
            late = request.watch_if_late or (table is not None and key in table.seating.former)
            watch = request.watch or (seatless and late)
            self.move_guest(guest, table, now, watch, in_person=not request.automatic)
        elif table is not None and request.table and not request.watch and guest.seat is None:
            self.sit_down(guest, table)
        self.guests[guest.device] = guest
        guest.forget_updates()
        self.changed.add(table)

    def sit_down(self, onlooker: Guest, table: Table) -> None:
        """An onlooker in a lobby takes a seat, if there is one."""
        if table.seating.place_for(onlooker.key) is not None:
            seats.sit(table, onlooker.key, onlooker.name, onlooker.marks_ready)
            table.attendance.forget(onlooker.key)
            self.changed.add(None)

    def table_for(self, guest: Guest, request: protocol.Join) -> Table | None:
        """For a guest who has named none. `None` means the hall."""
        for result in reversed(self.results_for(guest.key) if guest.collects_results else []):
            with contextlib.suppress(Refusal):  # a save that has gone keeps nobody out
                if not result.gave_up:
                    return self.table(result.table)
        for latest in self.games_of(guest.key)[-1:]:
            self.table(latest)  # in case it is shelved
        table = placement.choose([*self.tables.values()], guest, request, self.featured)
        if table is not None or request.watch or not guest.is_bot:
            return table
        if len(self.default_setup.bots) >= self.default_setup.seats:
            raise Refusal(Problem.FULL, "the host has no seat for a player")
        return self.open(self.default_setup)

    def move_guest(
        self,
        guest: Guest,
        table: Table | None,
        now: float,
        watch: bool = False,
        in_person: bool = True,
    ) -> None:
        if table is not None and watch and guest.key not in table.seating.people:
            table.attendance.onlookers[guest.key] = guest.name
            _log.info("%s is watching table %s.", guest.name, short_id(table.id))
        elif table is not None:
            seat = seats.sit(table, guest.key, guest.name, guest.marks_ready, in_person)
            if guest.is_bot != table.seats[seat].is_program:
                with table.noting() as seating:
                    seating.seats[seat].is_program = guest.is_bot
            if guest.key in table.seating.went_home:
                with table.noting() as seating:
                    seating.went_home.remove(guest.key)
            _log.info("%s sat down at table %s.", table.seats[seat].name, short_id(table.id))
        is_leaving = guest.table is not table and not self._has_another_device_there(guest)
        if guest.table is not None and is_leaving:
            seats.step_away(guest.table, guest.key, now)
        self.changed |= {guest.table, table, None}
        guest.table = table
        guest.forget_updates()

    def _has_another_device_there(self, guest: Guest) -> bool:
        others = (each for each in self.guests.values() if each is not guest)
        return any(each.key == guest.key and each.table is guest.table for each in others)

    def dismiss(self, guest: Guest, now: float, how: str) -> None:
        _log.info("%s %s.", guest.name_at_table, how)
        self.move_guest(guest, None, now)
        del self.guests[guest.device]

    def setup_for(self, plan: protocol.Plan) -> TableSetup:
        """The set-up for a client's plan.

        A client can't choose the seed: it would know every card.
        """
        fields = plan.model_dump(include={"game", "seats", "bots", "options", "clock", "days"})
        fields |= self.default_setup.model_dump(include={"pace", "hints", "talk"})
        same = plan.game == self.default_setup.game
        setup = TableSetup(**fields, rivals=self.default_setup.rivals if same else [])
        return (
            setup.with_pack(self.default_setup.pack_name, self.default_setup.pack)
            if same
            else setup
        )

    def open_for(self, guest: Guest, setup: TableSetup, now: float) -> Table:
        if len(setup.bots) >= setup.seats:
            raise SetupError("the bots leave no seat for you")
        table = self.open(setup)
        self.move_guest(guest, table, now)
        return table

    def leave(self, guest: Guest, request: protocol.Leave, now: float) -> None:
        table = guest.table
        if table is not None and table.over and guest.seat is not None:
            self.stop_waiting_for(guest, table, now)
            if not table.store.in_club:  # where a rematch is an invitation, for another day
                with table.noting() as seating:
                    seating.went_home.append(guest.key)
        elif table is not None and request.for_good:
            seats.give_up(table, guest.key)
            if not guest.collects_results:
                self.collect(guest, table.id)
        if request.to_hall:
            self.move_guest(guest, None, now)
        else:
            self.dismiss(guest, now, "left")

    def stop_waiting_for(self, guest: Guest, table: Table, now: float) -> None:
        """The guest leaves a finished table by choice, so it need not stay open for them."""
        table.attendance.away[guest.key] = now - _RESULTS_STAY
        if not guest.collects_results:
            self.collect(guest, table.id)

    def tidy(self, now: float) -> None:
        """Notice who is silent or idle, let bots stand in, and put away tables that are done."""
        for guest in [g for g in self.guests.values() if now - g.heard >= AWAY_AFTER]:
            if guest.keeps_seat and guest.table is not None:
                seats.keep_in_lobby(guest.table, guest.key, now)
            self.dismiss(guest, now, "dropped out")
        for table in self.tables.values():
            if seats.release_kept_seats(table, now):
                self.changed |= {table, None}
            table.save_notes()
        attended = {guest.table for guest in self.guests.values()}
        for table in list(self.tables.values()):
            if table in attended:
                self._watch_clocks(table, now)
            elif self.is_done(table, now):
                self.close(table, for_good=True)

    def _watch_clocks(self, table: Table, now: float) -> None:
        before = len(table.attendance.idle), table.timing.running
        table.set_clocks()
        if before != (len(table.attendance.idle), table.timing.running):
            self.changed.add(table)
        with contextlib.suppress(Refusal):  # a full disk: it is tried again
            if seats.stand_in_for_absent(table, now):
                self.changed.add(table)

    def is_done(self, table: Table, now: float) -> bool:
        if table.game is None and table.attendance.kept_since:
            return False
        if table.game is None:  # one lobby with the default set-up stays open
            default_setup = (
                t
                for t in self.tables.values()
                if not t.game and t.seating.setup == self.default_setup and not t.seating.tally
            )
            return table is not next(default_setup, None)
        if table.over:
            return all(now - since >= _RESULTS_STAY for since in table.attendance.away.values())
        return table.abandoned

    def stop(self) -> None:
        for table in list(self.tables.values()):
            self.close(table, for_good=table.over or table.abandoned)

    def close(self, table: Table, for_good: bool) -> None:
        del self.tables[table.id]
        self.changed.discard(table)
        self.changed.add(None)
        self._link_rematches()
        for guest in self.guests_at(table):
            guest.table, guest.shown = None, None
        try:
            table.close(for_good)
        except SaveError as error:
            _log.warning("%s.", error)
        self.keep_results(table, for_good)

    def keep_results(self, table: Table, for_good: bool) -> None:
        """Those of a table that has just been closed, until they are collected."""
        if table.path and table.seating.uncollected and (for_good or table.id in self.shelved):
            self.closed[table.id] = ClosedGame.of(table.path, table.seating)
