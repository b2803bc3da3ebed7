"""Chooses the table for a client that has named none.

A table of one's own comes first, then one where people are, then one with a free seat.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.text.english import visible
from net.host.guest import Guest
from net.host.table import Table
from net.protocol import Join


class _Fit(NamedTuple):
    """How well a table suits a guest. The fields are compared in this order."""

    expected: bool  # the guest has a seat there, or the host was started for it
    attended: bool
    own_seat: bool
    namesake: bool  # someone of that name is away: perhaps the guest, from another machine
    free_seat: bool


def choose(
    tables: Sequence[Table], guest: Guest, request: Join, featured: str | None
) -> Table | None:
    """`tables` are oldest first, and the host was started for `featured`. `None` is the hall."""
    fits = {table: fit for table in tables if (fit := _fit(table, guest, request, featured))}
    if not fits:
        return None
    best = max(fits.values())
    equals = [table for table in fits if fits[table] == best]
    if best.own_seat:
        return max(equals, key=lambda table: table.played)
    return equals[0] if best.free_seat or len(equals) == 1 else None


def _fit(table: Table, guest: Guest, request: Join, featured: str | None) -> _Fit | None:
    """`None` if it is no place for the guest."""
    seating, key = table.seating, guest.key
    if key in seating.removed or (table.over and not _dropped_out_at_the_scores(table, guest)):
        return None
    would_watch = request.watch or request.watch_if_late
    is_featured = would_watch and table.id == featured
    own_seat = key in seating.people or seating.keeps_seat_for(key)
    bots_alone = table.game is not None and not seating.people
    fit = _Fit(
        expected=own_seat or is_featured,
        attended=is_featured or bots_alone or bool(table.attendance.present(seating)),
        own_seat=own_seat,
        namesake=would_watch and _misses_namesake(table, guest),
        free_seat=not request.watch and seating.place_for(key) is not None,
    )
    can_sit = fit.own_seat or fit.free_seat
    return fit if can_sit or request.watch or (would_watch and any(fit)) else None


def _dropped_out_at_the_scores(table: Table, guest: Guest) -> bool:
    """Whether the guest was looking at this finished game, and the others haven't moved on."""
    seating, key = table.seating, guest.key
    stayed = key in table.attendance.stepped_away and key not in seating.went_home
    return guest.collects_results and stayed and key in seating.people and not seating.rematch


def _misses_namesake(table: Table, guest: Guest) -> bool:
    absent = (seat for seat in table.seats if seat.key in table.attendance.away)
    return visible(guest.name).casefold() in (visible(str(s.name)).casefold() for s in absent)
