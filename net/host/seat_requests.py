"""Who may let a person into a running game, and what follows when they do."""

import logging

from net.host.registry import TableRegistry, short_id
from net.host.table import Table, seats
from net.protocol import Problem, Refusal

_log = logging.getLogger(__name__)


def answer(registry: TableRegistry, table: Table, number: int, allow: bool, by: int | None) -> None:
    """`by` is the seat that answers, or `None` for whoever runs the host.

    Whoever had the seat looks on from then on.
    """
    key = table.attendance.asker(number)
    index = table.attendance.requests[key].seat
    if by not in (None, index, table.owner):
        raise Refusal(Problem.NOT_ALLOWED, "only the seat's player or the table's owner can answer")
    registry.changed |= {table, None}
    if not allow:
        del table.attendance.requests[key]
        return
    if by != index:
        _refuse_without_consent(registry, table, index)
    former = registry.guests.get(seats.admit(table, key, by) or "")
    _log.info("%s got a seat at table %s.", registry.guests[key].name, short_id(table.id))
    registry.guests[key].forget_updates()
    if former is not None and former.table is table:
        table.attendance.onlookers[former.key] = former.name
        former.forget_updates()


def _refuse_without_consent(registry: TableRegistry, table: Table, index: int) -> None:
    """Removing a person first must not be a way round this, since a removal can be reversed."""
    seat, seating = table.seats[index], table.seating
    if seat.key in registry.guests:
        reason = f"{seat.name} is connected, so only they can give their seat away"
        raise Refusal(Problem.NOT_ALLOWED, reason)
    for former in seating.former_players:
        if former.seat == index and former.key in seating.removed.keys() & registry.guests.keys():
            reason = f"{former.name} was removed from that seat, and is still connected"
            raise Refusal(Problem.NOT_ALLOWED, reason)


def readmit(registry: TableRegistry, table: Table, name: str, by: int, now: float) -> None:
    """Reverse a removal. Someone who waits in the hall, or looks on, is seated again at once."""
    guest = registry.guests.get(seats.readmit(table, name, by))
    if guest is None or guest.table not in (None, table):
        return
    if guest.key in table.seating.people or table.seating.place_for(guest.key) is not None:
        registry.move_guest(guest, None, now)
        registry.move_guest(guest, table, now, in_person=False)
