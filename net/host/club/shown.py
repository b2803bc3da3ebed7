"""What a member is sent besides what any guest is: in the hall, and at a table."""

from collections.abc import Set

from net.host.guest import Guest
from net.host.table import Table
from net.protocol import Plan
from net.protocol.club import AtTable, ClubHall
from net.storage.club import clocks, contests, lists, members, notices
from net.storage.club.database import Database
from net.storage.seating.setup import TableSetup


def hall(db: Database, guest: Guest, usual: TableSetup, services: Set[str], now: float) -> ClubHall:
    return ClubHall(
        name=guest.name,
        games=lists.games_of(db, guest.key, now),
        open_tables=lists.open_tables(db, guest.key),
        tournaments=contests.tournaments_running(db, now),
        holiday_hours=clocks.holiday_hours(db, guest.key, now),
        lacks_handle=bool(services) and services.isdisjoint(notices.handles(db, guest.key)),
        usual=Plan.model_validate(usual.model_dump()),
    )


def at_table(db: Database, guest: Guest, table: Table) -> AtTable:
    game, seating, index = table.game, table.seating, guest.seat
    seat = None if index is None else table.seats[index]
    has_orders = seating.setup.days and not table.over
    invites = game is None and index == table.owner and seating.place_for("") is not None
    names = members.others(db, guest.key) if invites else []
    return AtTable(
        notes=lists.notes(db, guest.key, table.id),
        orders=game.orders(index or 0, seat.orders) if game and seat and has_orders else [],
        lines_seen=seat.lines_seen if seat else 0,
        chat_seen=seat.chat_seen if seat else -1,
        waiting=[each for each in lists.waiting_for(db, guest.key) if each != table.id],
        invitable=[name for name in names if name not in seating.names()],
    )
