"""A club's tables and guests. A table is open while someone is at it, or the host is to move."""

from __future__ import annotations

import logging
import math
from contextlib import suppress
from typing import Final

from net import protocol
from net.host import placement, rate_limits
from net.host.club import admission, fairness, shown
from net.host.club.clock import ClubClock
from net.host.club.courier import Courier
from net.host.club.store import ClubStore
from net.host.code_check import JoinCodeCheck
from net.host.guest import Guest
from net.host.registry import CLOSED, RESULTS_AT_ONCE, TableRegistry
from net.host.table import Table, seats
from net.host.table.clocks import Clock
from net.host.table.info import table_info
from net.protocol import Problem, Refusal, Result
from net.protocol.club import AtTable
from net.storage.club import clocks, contests, lists, members, tables
from net.storage.club.database import Database
from net.storage.club.members import is_member_key
from net.storage.saves.save_file import SaveError
from net.storage.seating.setup import TableSetup
from net.transport.interface import Incoming

_log = logging.getLogger(__name__)

MOST_SEATS: Final = 30  # lobbies and running games of one member
_MOST_UNATTENDED: Final = 16  # tables that are opened at once for the host to move at
_CHANGES_AT_ONCE: Final = 10
# In seconds.
_LOOK_EVERY: Final = 1.0  # at the deadlines, and at what a command may have changed
_REFRESH_EVERY: Final = 300.0  # of the hours that are left
_OPEN_AGAIN_AFTER: Final = 600.0  # a table that the host could not bring on
_COME_BACK_WITHIN: Final = 600.0  # after dropping out, to be taken to the same table


class ClubRegistry(TableRegistry):
    def __init__(
        self, default_setup: TableSetup, db: Database, courier: Courier, clock: Clock
    ) -> None:
        super().__init__(default_setup, db.path.parent, clock)
        self.db, self.courier, self.club_clock = db, courier, ClubClock(db, clock)
        self.outdated: set[str] = set()  # the members who need an update, wherever they are
        self._changes = rate_limits.RateLimiter(_CHANGES_AT_ONCE, 1 / 600)
        self._expelled: list[tuple[Guest, Refusal]] = []
        self._dropped_out: dict[str, tuple[str, float]] = {}  # by device, from which table and when
        self._stuck: dict[str, float] = {}  # by table, when it was closed in need of the host
        self._looked = self._refreshed = -math.inf

    # Tables

    def new_store(self) -> ClubStore:
        return ClubStore(self.db, self.club_clock, self._note_write)

    def _note_write(self, concerned: set[str], is_lobby: bool) -> None:
        self.outdated.update(concerned)
        if is_lobby:
            self.outdated |= {guest.key for guest in self.guests.values() if guest.table is None}

    def make_room(self) -> None:
        """There is always room, since tables that nobody is at are closed."""

    def table(self, table_id: str) -> Table:
        if table_id not in self.tables:
            try:
                stored = tables.load(self.db, table_id)
                if stored is None or stored.stage == "ended":
                    raise Refusal(Problem.CLOSED, CLOSED)
                self.add(self.new_store().reopen(stored, self.clock))
            except SaveError as error:
                _log.warning("The save of table %s %s.", table_id, error.cause)
                raise Refusal(Problem.CLOSED, f"the game's save {error.cause}") from None
        return self.tables[table_id]

    def is_shelved(self, table_id: str) -> bool:
        return tables.stage_of(self.db, table_id) not in (None, "ended")

    def has_save(self, table_id: str) -> bool:
        """No lobby is ever lost, so none has to be opened anew."""
        return True

    def is_done(self, table: Table, now: float) -> bool:
        is_due = bool(table.seating.setup.days) and table.timing.waits_for_host
        is_busy = is_due or tables.needs_host(table.seating, table.game)
        return tables.is_called_off(table.seating) or not (is_busy or table.has_unsaved_notes)

    def close(self, table: Table, for_good: bool) -> None:
        if not for_good:
            self._stuck[table.id] = self.clock()
        self.outdated |= {guest.key for guest in self.guests_at(table)}
        super().close(table, for_good)

    def keep_results(self, table: Table, for_good: bool) -> None:
        """They are in the database."""

    def results_for(self, key: str) -> list[Result]:
        return lists.uncollected(self.db, key, RESULTS_AT_ONCE)

    def collect(self, guest: Guest, table_id: str) -> None:
        lists.collect(self.db, guest.key, table_id)
        self.outdated.add(guest.key)

    def may_fetch(self, guest: Guest, table_id: str) -> bool:
        contest = tables.contest_of(self.db, table_id)
        return is_member_key(guest.key) and contest is not None and self._may_see(guest, contest)

    def _may_see(self, guest: Guest, contest: str) -> bool:
        return contests.may_see(self.db, guest.key, contest, self.club_clock())

    # Guests

    def admit(
        self, incoming: Incoming, request: protocol.Join, code_check: JoinCodeCheck, now: float
    ) -> Guest:
        device, known = incoming.key, self.guests.get(incoming.key)
        member = members.of_device(self.db, device)
        if known and known.key == (member.key if member else device):
            return known
        if known:  # a command has just shut the device out
            self.dismiss(known, now, "was shut out")
        member = admission.member_for(self.db, incoming, request, code_check, now)
        return Guest(device, *member) if member else Guest(device, device, request.name)

    def code_for(self, request: protocol.Verify) -> str | None:
        return members.device_code(self.db, request.link)

    def own_seats(self, device: str) -> protocol.OwnSeats:
        return protocol.OwnSeats(seats=[], is_member=members.of_device(self.db, device) is not None)

    def check_request(self, guest: Guest, request: protocol.Request) -> None:
        if reason := fairness.why_not(guest, request):
            raise Refusal(Problem.NOT_ALLOWED, reason)

    def join(self, guest: Guest, request: protocol.Join, now: float) -> None:
        super().join(guest, request, now)
        self.outdated.add(guest.key)

    def table_for(self, guest: Guest, request: protocol.Join) -> Table | None:
        """A member is shown their games, unless their connection has only just failed."""
        last, when = self._dropped_out.pop(guest.device, ("", -math.inf))
        if self.clock() - when < _COME_BACK_WITHIN and self.is_shelved(last):
            return self.table(last)
        if not guest.is_bot or is_member_key(guest.key):
            return None
        lobbies = [self.table(each.id) for each in lists.open_tables(self.db, guest.key)]
        if table := placement.choose(lobbies[::-1], guest, request, None):
            return table
        raise Refusal(Problem.FULL, "no table of the club has an open seat")

    def move_guest(
        self,
        guest: Guest,
        table: Table | None,
        now: float,
        watch: bool = False,
        in_person: bool = True,
    ) -> None:
        if table is not None and guest.key not in table.seating.people:
            watch = watch or not (is_member_key(guest.key) or guest.is_bot)
            if not watch:
                self._refuse_too_many_seats(guest)
            if table.game is not None and not self._may_see(guest, table.seating.setup.contest):
                raise Refusal(Problem.NOT_ALLOWED, "that deal is a secret until you have played it")
        if guest.table is not None and guest.table.over:
            self._mark_seen(guest)
        super().move_guest(guest, table, now, watch, in_person)
        self.outdated.add(guest.key)

    def sit_down(self, onlooker: Guest, table: Table) -> None:
        if is_member_key(onlooker.key) and table.game is None:
            self._refuse_too_many_seats(onlooker)
            super().sit_down(onlooker, table)

    def _refuse_too_many_seats(self, guest: Guest) -> None:
        if lists.seats_held(self.db, guest.key) >= MOST_SEATS:
            reason = f"you have {MOST_SEATS} tables open: finish or leave one first"
            raise Refusal(Problem.FULL, reason)

    def _mark_seen(self, guest: Guest) -> None:
        table, seat = guest.table, guest.seat
        if table is not None and table.game is not None and seat is not None:
            with table.noting() as seating:
                seating.mark_seen(seat, table.game)

    def leave(self, guest: Guest, request: protocol.Leave, now: float) -> None:
        """Whoever leaves has seen the table. A tab that drops out may have been idle."""
        self._mark_seen(guest)
        table = guest.table
        super().leave(guest, request, now)
        self._dropped_out.pop(guest.device, None)
        if table is not None and request.for_good:
            for other in [each for each in self.guests_at(table) if each.key == guest.key]:
                self.move_guest(other, None, now)

    def dismiss(self, guest: Guest, now: float, how: str) -> None:
        if guest.table is not None and guest.seat is not None and not guest.table.over:
            self._dropped_out[guest.device] = guest.table.id, now
        super().dismiss(guest, now, how)

    def rename(self, guest: Guest, name: str) -> None:
        """It opens all the member's games, so it is limited."""
        if not is_member_key(guest.key):
            super().rename(guest, name)
            return
        self.spend_change(guest)
        members.rename(self.db, guest.key, name)
        for each in (each for each in self.guests.values() if each.key == guest.key):
            each.name = name
        for game in lists.games_of(self.db, guest.key, self.club_clock()):
            with suppress(Refusal):  # that table keeps the old one
                seats.rename(table := self.table(game.id), guest.key, name)
                self.changed.add(table)
        self.outdated.add(guest.key)

    def spend_change(self, guest: Guest) -> None:
        """Of a name or a handle."""
        if not self._changes.left(guest.key, self.clock()):
            raise Refusal(Problem.NOT_ALLOWED, "you have made many changes: wait ten minutes")
        self._changes.spend(guest.key)

    def take_expelled(self) -> list[tuple[Guest, Refusal]]:
        expelled, self._expelled = self._expelled, []
        return expelled

    def expel_those_shut_out(self, now: float) -> None:
        dropped = members.dropped_among(self.db, list(self.guests))
        for guest in [self.guests[device] for device in dropped]:
            self._expelled.append((guest, members.why_shut_out(self.db, guest.device)))
            self.dismiss(guest, now, "was shut out")

    # What guests are shown

    def take_outdated(self) -> list[Guest]:
        """A member's hall changes only with their own games, and with the lobbies."""
        changed, outdated = self.changed, self.outdated
        self.changed, self.outdated = set(), set()
        return [
            guest
            for guest in (self.guests.values() if changed or outdated else ())
            if guest.key in outdated
            or (guest.table in changed and (guest.table is not None or guest.key == guest.device))
        ]

    def hall_for(self, guest: Guest) -> protocol.Tables:
        hall = protocol.Tables(serial=0, tables=[], yours=[], removed=[], uncollected=[])
        if not is_member_key(guest.key):
            listed = (table for table in self.tables.values() if not table.seating.setup.contest)
            return hall.model_copy(update={"tables": list(map(table_info, listed))})
        services = self.courier.services.keys()
        own = shown.hall(self.db, guest, self.default_setup, services, self.club_clock())
        return hall.model_copy(update={"club": own})

    def club_at_table(self, guest: Guest, table: Table) -> AtTable | None:
        return shown.at_table(self.db, guest, table) if is_member_key(guest.key) else None

    # Time

    def discount(self, seconds: float) -> None:
        super().discount(seconds)
        self.club_clock.discount(seconds)

    def tidy(self, now: float) -> None:
        with suppress(SaveError):
            self.club_clock.store_if_due()
        super().tidy(now)
        with suppress(SaveError, Refusal):  # a full disk: all of it is tried again
            if now - self._looked >= _LOOK_EVERY:
                self._looked = now
                self._keep_the_club(now)
            self.courier.tick(self.club_clock())
        if now - self._refreshed >= _REFRESH_EVERY:
            self._refreshed = now
            self.outdated |= {guest.key for guest in self.guests.values()}
            recent = now - max(_COME_BACK_WITHIN, _OPEN_AGAIN_AFTER)
            self._dropped_out = {k: v for k, v in self._dropped_out.items() if v[1] > recent}
            self._stuck = {table: when for table, when in self._stuck.items() if when > recent}

    def _keep_the_club(self, now: float) -> None:
        self.expel_those_shut_out(now)
        for table_id, member in lists.seats_of_the_removed(self.db):
            if table := self._open_unless_stuck(table_id, now):
                seats.release_reservations(table, [member])
                seats.give_up(table, member)
                self.changed.add(table)
        attended = {guest.table for guest in self.guests.values()}
        room = _MOST_UNATTENDED - sum(table not in attended for table in self.tables.values())
        due = lists.in_need_of_the_host(self.db, self.club_clock())
        for table_id in (each for each in due if each not in self.tables):
            if room <= 0:
                break
            room -= self._open_unless_stuck(table_id, now) is not None
        clocks.end_holidays_that_are_over(self.db, self.club_clock())

    def _open_unless_stuck(self, table_id: str, now: float) -> Table | None:
        if now - self._stuck.get(table_id, -math.inf) < _OPEN_AGAIN_AFTER:
            return None
        try:
            return self.table(table_id)
        except Refusal:
            self._stuck[table_id] = now
            return None

    def stop(self) -> None:
        super().stop()
        with suppress(SaveError):
            self.club_clock.store()
        self.db.close()
