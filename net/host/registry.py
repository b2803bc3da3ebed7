"""All of a host's tables and guests, and what each request does to them. No sockets, no clock."""

from __future__ import annotations

import contextlib
import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import core
from net import protocol
from net.host import rate_limits
from net.host.table import Table
from net.protocol import Problem, Refusal
from net.storage.paths import saves_in
from net.storage.save_file import SaveError
from net.storage.seating import STAND_IN, TableSetup

_log = logging.getLogger(__name__)

AWAY_AFTER: Final = 8.0  # seconds of silence; clients ping every second
_RESULTS_STAY: Final = 120.0  # for a player who dropped out just before the end
CLOSED: Final = "the host has closed the table"


@dataclass
class Guest:
    """A client that has joined: at a table, or in the hall."""

    key: str
    name: str
    is_bot: bool
    route: bytes = b""
    heard: float = 0.0
    table: Table | None = None
    serial: int = 0
    lines_sent: int = 0
    has_pack: bool = False
    shown: bytes = b""  # a digest of the last update

    def start_afresh(self) -> None:
        self.lines_sent, self.has_pack, self.shown = 0, False, b""

    @property
    def seat(self) -> int | None:
        return self.table.seating.seat_of(self.key) if self.table else None


@dataclass
class TableRegistry:
    default_setup: TableSetup  # for a table that is opened without a set-up of its own
    folder: Path
    tables: dict[str, Table] = field(default_factory=dict)
    guests: dict[str, Guest] = field(default_factory=dict)
    changed: set[Table | None] = field(default_factory=set)  # who needs an update; None is the hall
    unopened: list[str] = field(default_factory=list)  # why, for each save that was passed over

    def resume_all(self, now: float) -> None:
        for path in reversed(saves_in(self.folder)):
            try:
                if len(self.tables) >= rate_limits.MAX_TABLES:
                    raise SaveError(path, "can't be opened: the host has too many tables")
                table = Table.resume(path, now)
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
        return self.add(Table(setup, self.folder))

    def knows(self, key: str) -> bool:
        """Whether this client has given the code before: it has joined, or it has a seat."""
        return key in self.guests or any(key in t.seating.people for t in self.tables.values())

    def join(self, key: str, request: protocol.Join, now: float) -> Guest:
        if key not in self.guests and len(self.guests) >= rate_limits.MAX_CLIENTS:
            raise Refusal(Problem.FULL, f"the host has its {rate_limits.MAX_CLIENTS} clients")
        guest = self.guests.get(key) or Guest(key, request.name, request.samples)
        if request.table is not None and request.table not in self.tables:
            raise Refusal(Problem.CLOSED, CLOSED)
        table = self.tables.get(request.table or "") or guest.table
        if table is None and key not in self.guests:
            table = self._table_for(guest, request.watch)
        if table is not guest.table:
            self._move(guest, table, now, request.watch)
        self.guests[key] = guest
        guest.start_afresh()
        self.changed.add(table)
        return guest

    def _table_for(self, guest: Guest, watch: bool) -> Table | None:
        """Their own seat, or else a free one. A person with neither chooses in the hall."""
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

    def _move(self, guest: Guest, table: Table | None, now: float, watch: bool = False) -> None:
        if table is not None and watch and guest.key not in table.seating.people:
            table.onlookers[guest.key] = guest.name
        elif table is not None:
            table.sit(guest.key, guest.name)
            _log.info("%s sat down.", table.seats[table.own_seat(guest.key)].name)
        if guest.table is not None:
            guest.table.step_away(guest.key, now)
        self.changed |= {guest.table, table, None}
        guest.table = table
        guest.start_afresh()

    def dismiss(self, guest: Guest, now: float) -> None:
        self._move(guest, None, now)
        del self.guests[guest.key]

    def follow(self, guest: Guest, request: protocol.Request, now: float) -> bool:
        """Do what a guest asks. True if it was a move, and was played."""
        try:
            if isinstance(request, protocol.Leave):
                self._leave(guest, request, now)
            elif isinstance(request, protocol.Open):
                self._open_for(guest, self._setup(request), now)
            elif guest.table is None:
                raise Refusal(Problem.NOT_ALLOWED, "you are not at a table")
            elif isinstance(request, protocol.Play | protocol.Undo):
                return self._play(guest, guest.table, request)
            else:
                table = guest.table
                self._at_table(guest, table, request, now)
                self.changed |= {table, None}
        except core.IllegalMove as error:
            raise Refusal(Problem.ILLEGAL, str(error)) from None
        except ValueError as error:
            raise Refusal(Problem.MALFORMED, str(error)[:300]) from None
        return False

    def _play(self, guest: Guest, table: Table, request: protocol.Play | protocol.Undo) -> bool:
        move = request.move if isinstance(request, protocol.Play) else None
        played = table.play(table.own_seat(guest.key), request.decision, move)
        guest.shown = b""  # a repeat is answered too
        self.changed.add(table)
        if played and move is None and table.game is not None:
            for each in (each for each in self.guests.values() if each.table is table):
                each.lines_sent = min(each.lines_sent, len(table.game.log(each.seat)))
        return played

    def _setup(self, plan: protocol.Plan) -> TableSetup:
        """A client can't choose the seed: it would know every card."""
        fields = plan.model_dump(include={"game", "seats", "bots", "options"})
        setup = TableSetup(**fields, pace=self.default_setup.pace, hints=self.default_setup.hints)
        same = setup.game == self.default_setup.game
        return (
            setup.with_pack(self.default_setup.pack_name, self.default_setup.pack)
            if same
            else setup
        )

    def _open_for(self, guest: Guest, setup: TableSetup, now: float) -> Table:
        if len(setup.bots) >= setup.seats:
            raise ValueError("the bots leave no seat for you")
        table = self.open(setup)
        self._move(guest, table, now)
        return table

    def _leave(self, guest: Guest, request: protocol.Leave, now: float) -> None:
        table = guest.table
        if table is not None and table.over:
            table.away[guest.key] = now - _RESULTS_STAY
        elif table is not None and request.for_good:
            table.give_up(guest.key)
        if request.to_hall:
            self._move(guest, None, now)
        else:
            _log.info("%s left.", guest.name)
            self.dismiss(guest, now)

    def _at_table(self, guest: Guest, table: Table, request: protocol.Request, now: float) -> None:
        if isinstance(request, protocol.Start | protocol.Configure | protocol.Remove):
            table.require_owner(guest.key, lobby=True)
        elif isinstance(request, protocol.HandOver | protocol.BotAfter | protocol.Adjust):
            table.require_owner(guest.key, lobby=False)
        match request:
            case protocol.Start():
                table.fill(request.level)
            case protocol.Configure():
                table.configure(self._setup(request))
            case protocol.Remove():
                if removed := self.guests.get(table.remove(request.seat) or ""):
                    self._move(removed, None, now)
            case protocol.HandOver():
                table.hand_over(request.seat, request.level)
            case protocol.BotAfter():
                table.set_bot_after(request.seconds)
            case protocol.Adjust():
                table.adjust(request.pace, request.hints)
            case protocol.Ready():
                table.mark_ready(table.own_seat(guest.key), request.ready)
            case protocol.Signal():
                table.signal(table.own_seat(guest.key), request.signal)
            case protocol.Chat():
                name = guest.name if guest.seat is None else table.seats[guest.seat].name
                table.say(name or guest.name, request.text)
            case protocol.Rematch():
                self._rematch(guest, table, now)
            case _:
                raise Refusal(Problem.NOT_ALLOWED, f"'{request.type}' is not for this port")

    def _rematch(self, guest: Guest, table: Table, now: float) -> None:
        table.own_seat(guest.key)
        if not table.over:
            raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
        if following := self.tables.get(table.rematch or ""):
            self._move(guest, following, now)
        else:
            bots = [seat.level for seat in table.seats if seat.level and not seat.key]
            setup = table.seating.setup.model_copy(update={"bots": bots, "seed": None})
            table.rematch = self._open_for(guest, setup, now).id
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
        if table.game is None:  # one lobby of the host's own kind stays open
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
        for guest in self.guests.values():
            if guest.table is table:
                guest.table, guest.shown = None, b""
        try:
            table.close(for_good)
        except SaveError as error:
            _log.warning("%s.", error)
