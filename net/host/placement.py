"""Chooses the table for a client that has named none. `None` stands for the hall."""

import math
from collections.abc import Sequence
from typing import Final

from core.text.english import visible
from net.host.guest import Guest
from net.host.table import Table

_JUST_DROPPED_OUT: Final = 1800.0  # seconds


def own_or_free(tables: Sequence[Table], guest: Guest) -> Table | None:
    """The guest's latest game, or else the oldest lobby with a seat. Tables are oldest first."""
    own = [table for table in reversed(tables) if guest.key in table.seating.people]
    own += [table for table in tables if table.seating.keeps_seat_for(guest.key)]
    return next(iter(own + [table for table in tables if _has_room(table, guest)]), None)


def with_the_others(
    tables: Sequence[Table], guest: Guest, featured: Table | None, now: float
) -> Table | None:
    """The table where the guest's friends are, or are likely to come, even if it has no seat.

    `featured` is the table that the host was started for.
    """
    tables = [table for table in reversed(tables) if guest.key not in table.seating.removed]
    own = [table for table in tables if guest.key in table.seating.people]
    attended = [table for table in tables if table.attendance.present(table.seating)]
    friends = {key for table in own for key in table.seating.people}
    namesakes = [table for table in tables if _misses_namesake(table, guest)]
    running = [t for t in tables if t.game and (t in attended or not t.seating.people)]

    def last_seen(table: Table) -> float:
        return table.attendance.seen.get(guest.key, -math.inf)

    def has_a_friend(table: Table) -> bool:
        return any(table.seats[i].key in friends for i in table.attendance.present(table.seating))

    lately = [table for table in own if now - last_seen(table) < _JUST_DROPPED_OUT]
    best_first = [
        *[table for table in tables if table.seating.keeps_seat_for(guest.key)],
        *[table for table in own if table in attended],
        *[table for table in tables if table is featured],
        *sorted(lately, key=last_seen, reverse=True),
        *filter(has_a_friend, attended),
        *[table for table in namesakes if table in attended],
        *own,
        *[table for table in reversed(attended) if _has_room(table, guest)],
        *(running if len(running) == 1 else []),
        *([] if running else namesakes),
        *[table for table in attended if not table.game and not running],
        *[table for table in reversed(tables) if _has_room(table, guest) and not running],
    ]
    return next(iter(best_first), None)


def dropped_out_at_the_scores(tables: Sequence[Table], guest: Guest) -> Table | None:
    """The finished game that the guest was looking at, unless the others have moved on."""
    for table in reversed(tables):
        seating = table.seating
        stayed = guest.key in table.attendance.seen and guest.key not in seating.went_home
        if table.over and stayed and guest.key in seating.people and seating.rematch is None:
            return table
    return None


def _has_room(table: Table, guest: Guest) -> bool:
    removed = guest.key in table.seating.removed
    return not removed and table.seating.place_for(guest.key) is not None


def _misses_namesake(table: Table, guest: Guest) -> bool:
    """Perhaps the guest has changed machines. The name only earns them an onlooker's place."""
    absent = (seat for seat in table.seats if seat.key in table.attendance.away)
    return visible(guest.name).casefold() in (visible(str(s.name)).casefold() for s in absent)
