"""All of a host's tables and guests, and how guests move between them."""

from __future__ import annotations

import contextlib
import logging
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from net import protocol
from net.host import rate_limits
from net.host.guest import Guest
from net.host.seat_clock import Clock
from net.host.table import Table
from net.protocol import Problem, Refusal
from net.storage.paths import saves_in
from net.storage.save_file import SaveError
from net.storage.seating import STAND_IN, SetupError, TableSetup

_log = logging.getLogger(__name__)

AWAY_AFTER: Final = 8.0  # seconds of silence; clients ping every second
_RESULTS_STAY: Final = 120.0  # seconds that a finished table waits for a player who has dropped out
CLOSED: Final = "the host has closed the table"


@dataclass
class TableRegistry:
    default_setup: TableSetup  # for a table that is opened without a set-up of its own
    folder: Path
    clock: Clock = time.monotonic  # for the tables
    room_for_clients: int = rate_limits.MAX_CLIENTS  # less where few files may be open
    tables: dict[str, Table] = field(default_factory=dict)
    guests: dict[str, Guest] = field(default_factory=dict)
    # Whose guests need an update. `None` stands for the hall.
    changed: set[Table | None] = field(default_factory=set)
    # A message for each save that could not be resumed.
    unopened: list[str] = field(default_factory=list)

    def resume_all(self) -> None:
        for path in reversed(saves_in(self.folder)):
            try:
                if len(self.tables) >= rate_limits.MAX_TABLES:
                    raise SaveError(path, "can't be opened: the host has too many tables")
                table = Table.resume(path, self.clock)
                if table.id in self.tables:
                    table.close(for_good=False)
                    raise SaveError(path, "can't be opened: a later save of that game is open")
                self.add(table)
            except SaveError as error:
                self.unopened.append(f"{error}. It is left as it is.")
                _log.warning("%s", self.unopened[-1])
            else:
                _log.info("Resumed the game of %s.", ", ".join(str(s.name) for s in table.seats))
        self.tables = dict(reversed(self.tables.items()))

    def add(self, table: Table) -> Table:
        self.tables[table.id] = table
        self.changed.add(None)
        return table

    def open(self, setup: TableSetup) -> Table:
        if len(self.tables) >= rate_limits.MAX_TABLES:
            raise Refusal(Problem.FULL, f"the host has its {rate_limits.MAX_TABLES} tables open")
        return self.add(Table(setup, self.folder, self.clock))

    def knows(self, key: str) -> bool:
        """Whether this client has given the code before: it has joined, or it has a seat."""
        return key in self.guests or any(key in t.seating.people for t in self.tables.values())

    def guests_at(self, table: Table) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.table is table]

    def join(self, key: str, request: protocol.Join, now: float) -> Guest:
        most = min(rate_limits.MAX_CLIENTS, self.room_for_clients)
        if key not in self.guests and len(self.guests) >= most:
            raise Refusal(Problem.FULL, f"the host has its {most} clients")
        guest = self.guests.get(key) or Guest(key, request.name, request.samples)
        if request.table is not None and request.table not in self.tables:
            raise Refusal(Problem.CLOSED, CLOSED)
        table = self.tables.get(request.table or "") or guest.table
        if table is None and key not in self.guests:
            table = self._table_for(guest, request.watch)
        if table is not guest.table:
            self.move_guest(guest, table, now, request.watch)
        self.guests[key] = guest
        guest.forget_updates()
        self.changed.add(table)
        return guest

    def _table_for(self, guest: Guest, watch: bool) -> Table | None:
        """The table with the guest's own seat, or else with a free one. `None` means the hall."""
        live = [table for table in reversed(self.tables.values()) if not table.over]
        if watch:
            return live[0] if len(live) == 1 else None
        own = [table for table in live if guest.key in table.seating.people]
        free = [t for t in reversed(live) if t.seating.free() and guest.key not in t.removed]
        if own or free:
            return (own or free)[0]
        fits = guest.is_bot and len(self.default_setup.bots) < self.default_setup.seats
        if guest.is_bot and not fits:
            raise Refusal(Problem.FULL, "the host has no seat for a player")
        return self.open(self.default_setup) if fits else None

    def move_guest(
        self, guest: Guest, table: Table | None, now: float, watch: bool = False
    ) -> None:
        if table is not None and watch and guest.key not in table.seating.people:
            table.onlookers[guest.key] = guest.name
        elif table is not None:
            seat = table.sit(guest.key, guest.name)
            _log.info("%s sat down.", table.seats[seat].name)
        if guest.table is not None:
            guest.table.step_away(guest.key, now)
        self.changed |= {guest.table, table, None}
        guest.table = table
        guest.forget_updates()

    def dismiss(self, guest: Guest, now: float) -> None:
        self.move_guest(guest, None, now)
        del self.guests[guest.key]

    def setup_for(self, plan: protocol.Plan) -> TableSetup:
        """The set-up for a client's plan.

        A client can't choose the seed: it would know every card.
        """
        fields = plan.model_dump(include={"game", "seats", "bots", "options"})
        setup = TableSetup(**fields, pace=self.default_setup.pace, hints=self.default_setup.hints)
        same = setup.game == self.default_setup.game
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
        if table is not None and table.over:
            table.away[guest.key] = now - _RESULTS_STAY
        elif table is not None and request.for_good:
            table.give_up(guest.key)
        if request.to_hall:
            self.move_guest(guest, None, now)
        else:
            _log.info("%s left.", guest.name)
            self.dismiss(guest, now)

    def rematch(self, guest: Guest, table: Table, now: float) -> None:
        if not table.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        if following := self.tables.get(table.rematch or ""):
            self.move_guest(guest, following, now)
        else:
            bots = [seat.level for seat in table.seats if seat.level and not seat.key]
            setup = table.seating.setup.model_copy(update={"bots": bots, "seed": None})
            table.rematch = self.open_for(guest, setup, now).id
        table.away[guest.key] = now - _RESULTS_STAY

    def tidy(self, now: float) -> None:
        """Notice who has gone silent, let bots stand in, and put away tables that are done."""
        for guest in [g for g in self.guests.values() if now - g.heard >= AWAY_AFTER]:
            self.dismiss(guest, now)
        attended = {guest.table for guest in self.guests.values()}
        for table in list(self.tables.values()):
            for index in table.overdue(now):
                with contextlib.suppress(Refusal):  # a full disk: it is tried again
                    table.hand_over(index, STAND_IN)
                    self.changed.add(table)
            if table not in attended and self._done(table, now):
                self.close(table, for_good=True)

    def _done(self, table: Table, now: float) -> bool:
        if table.game is None:  # one lobby with the default set-up stays open
            default_setup = (
                t
                for t in self.tables.values()
                if not t.game and t.seating.setup == self.default_setup
            )
            return table is not next(default_setup, None)
        if table.over:
            return all(now - since >= _RESULTS_STAY for since in table.away.values())
        return table.abandoned

    def close(self, table: Table, for_good: bool) -> None:
        del self.tables[table.id]
        self.changed.discard(table)
        self.changed.add(None)
        for guest in self.guests_at(table):
            guest.table, guest.shown = None, b""
        try:
            table.close(for_good)
        except SaveError as error:
            _log.warning("%s.", error)
