"""Plays a seat's moves, signals and interruptions at a table."""

import core
from net.host.table import decisions, going_back
from net.host.table.table import Table, Unjudged
from net.host.table.time_limits import is_secret
from net.protocol import Problem, Refusal


def play(
    table: Table,
    index: int,
    decision: int,
    move: core.Move | None,
    timed_out: bool = False,
    careful: bool = False,
    by_orders: bool = False,
) -> bool:
    """Play a move; `None` takes one back. A repeat does nothing, and returns False."""
    seat, before = table.seats[index], table.game
    if (decision, move) == (seat.decision - 1, seat.last_move):
        return False
    if decision != seat.decision:
        reason = f"that move answers decision {decision}, but the next is {seat.decision}"
        raise Refusal(Problem.STALE, reason)
    if before is None or table.owed(index) is None:
        raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
    decisions.refuse_if_paused(table)
    if move is None:
        going_back.undo(table, index)
        return True
    after, seconds = before.copy(), table.timing.limits.elapsed(index)
    after.apply(index, move)
    if after.turn != before.turn and table.seating.people:
        after.bring_to_table()  # only between turns, since a turn is replayed from its start
    in_person = seat.level is None and not (timed_out or by_orders)
    undoable = in_person and before.reversible(index, move)
    if careful and not undoable:
        raise Refusal(Problem.FINAL, "that move can't be undone")
    by_bot = seat.stood_in or (timed_out and move != before.passing_move(index))
    # Nothing may show that a secret question has timed out.
    decisions.store(
        table, index, move, after, timed_out and not is_secret(before), by_bot, in_person
    )
    going_back.remember(table, index, before, seconds, undoable)
    if (
        seat.gets_result
        and not (by_bot or by_orders)
        and len(before.choices(index)) > 1
        and not table.over
    ):
        number, position = table.move_count() - 1, before.copy(log=False)
        table.unjudged.append(Unjudged(number, position, index, move, table.clock()))
    return True


def signal(table: Table, index: int, given: core.Move) -> None:
    if table.game is None:
        raise Refusal(Problem.NOT_ALLOWED, "the game has not started")
    game = table.game.copy()
    game.signal(index, given)
    with table.changing(game):
        pass
    table.undo_stack.drop_positions()  # going back would drop the signal


def interrupt(table: Table, index: int, interruption: core.Move) -> None:
    game = table.running_game().copy()
    decisions.refuse_if_paused(table)
    if game.interruption(index) != interruption:
        raise Refusal(Problem.STALE, "that question is no longer open")
    asked = game.waiting()
    game.interrupt(index, interruption)
    with table.changing(game) as seating:
        decisions.mark_stand_ins(table, seating, game, None)
        decisions.withdraw(seating, asked)
    decisions.restart_limits(table, asked)
    table.undo_stack.clear()
