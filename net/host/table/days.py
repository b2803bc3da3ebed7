"""What is particular to a table that is played over days: changing to that, and standing orders."""

from core.text.english import listed, number
from net.host.table import going_back, seats
from net.host.table.table import Table
from net.protocol import Problem, Refusal


def set_days(table: Table, index: int, days: int | None) -> None:
    """Any player may go over to days, since the owner may have gone home.

    Live play has short limits, so it begins only when everyone is there.
    """
    before, game = table.seating.setup.days, table.game and table.running_game().copy()
    if days == before:
        return
    if index != table.owner and (game is None or (days and before)):
        raise Refusal(Problem.NOT_ALLOWED, "only the table's owner can do that")
    away = [str(s.name) for s in table.seats if s.key in table.attendance.away and not s.level]
    if game is not None and days is None and away:
        reason = f"live play needs everyone at the table, and {listed(away)} must come first"
        raise Refusal(Problem.NOT_ALLOWED, reason)
    if game is not None:
        seats.refuse_too_many_changes(table)
        game.play_over_days(days is not None)
    pace = f"gave each turn {number(days, ('day', 'days'))}" if days else "made the game live"
    with table.changing(game) as seating:
        seating.setup.days, seating.paused = days, False
        for seat in seating.seats if not (days and before) else ():
            seat.wait, seat.timeouts = None, 0
            if days and seat.key is not None:
                seat.level = None  # or else a stand-in would play the rest at once
        seats.announce(table, seating, index, pace)
    table.attendance.expected.clear()
    going_back.forget_earlier_positions(table)


def set_order(table: Table, index: int, id: str, value: str) -> None:
    """Those on cards that the seat no longer holds are forgotten."""
    seat = table.seats[index]
    offered = {order.id: order.values for order in table.running_game().orders(index, seat.orders)}
    if value not in offered.get(id, ()):
        raise Refusal(Problem.STALE, "that order can't be given now")
    with table.changing() as seating:
        held = {key: kept for key, kept in seat.orders.items() if key in offered}
        seating.seats[index].orders = held | {id: value}
