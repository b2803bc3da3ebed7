"""What every move and every step back must do: check the table, and store the decision."""

from collections.abc import Iterable

import core
from net.host.table.table import Table
from net.host.table.time_limits import TIMEOUTS_BEFORE_STAND_IN
from net.protocol import Problem, Refusal
from net.storage.seating import stand_ins
from net.storage.seating.seats import STAND_IN, Seat, Seating


def refuse_if_paused(table: Table) -> None:
    if table.seating.paused:
        raise Refusal(Problem.OUT_OF_TURN, "the game is paused")


def store(
    table: Table,
    index: int,
    move: core.Move | None,
    game: core.Game,
    timed_out: bool = False,
    by_bot: bool = False,
    in_person: bool = True,
) -> None:
    """Make `game` the table's, as what a seat's move has led to. `None` is an undo."""
    with table.changing(game, (index, move)) as seating:
        seat = seating.seats[index]
        seat.decision += 1
        seat.last_move = move
        seat.played_by_others |= by_bot
        seat.seconds += table.timing.seat_clock.elapsed(index)
        if move is None:
            stand_ins.cut(seating.stand_ins, game)
        else:
            mark_stand_ins(table, seating, game, index if timed_out else None)
        if in_person and table.store.in_club:
            seating.mark_seen(index, game)
        if timed_out:
            _count_timeout(seating, seat)


def _count_timeout(seating: Seating, seat: Seat) -> None:
    """A deadline is missed once, however many decisions the turn has."""
    if seating.setup.days:
        if seat.wait is None or seat.wait.missed:
            return
        seat.wait.missed = True
    elif not seating.setup.clock:
        return
    seat.timeouts += 1
    seat.level = STAND_IN if seat.timeouts >= TIMEOUTS_BEFORE_STAND_IN else None


def mark_stand_ins(table: Table, seating: Seating, after: core.Game, timed_out: int | None) -> None:
    """Note for whom a bot played in the lines of the log that `after` adds."""
    assert table.game is not None
    if seats := [i for i, seat in enumerate(table.seats) if seat.stood_in or i == timed_out]:
        stand_ins.extend(seating.stand_ins, seats, table.game, after)


def withdraw(seating: Seating, seats: Iterable[int]) -> None:
    """End these seats' decisions unanswered, so that a move that is on its way is stale."""
    for seat in (seating.seats[index] for index in seats):
        seat.decision, seat.last_move = seat.decision + 1, None


def restart_limits(table: Table, seats: Iterable[int]) -> None:
    for index in seats:
        table.timing.limits.decided(index)
    table.set_clocks()
