"""Undoes a move, and takes back the turn of a person who is alone with bots."""

import core
from net.host.table import decisions
from net.host.table.table import Table
from net.host.table.undo import TurnStart, TurnStarts
from net.protocol import Problem, Refusal, TakeBackOffer
from net.storage.seating import stand_ins


def remember(table: Table, index: int, before: core.Game, seconds: float, undoable: bool) -> None:
    """A seat has moved from this position, after so many seconds."""
    if _alone(table, index) and before.active == index and not table.turn_starts.has(before.turn):
        table.turn_starts.add(TurnStart(before, table.move_count() - 1))
    if undoable:
        table.undo_stack.push(index, before, seconds)
        table.timing.limits.charge(index, table.undo_stack.seconds_used)
    else:
        table.undo_stack.clear()


def forget_earlier_positions(table: Table) -> None:
    table.undo_stack.clear()
    table.turn_starts = TurnStarts()


def undo(table: Table, index: int) -> None:
    stack, timing = table.undo_stack, table.timing
    if not stack.can_undo(index):
        reason = "nothing can be taken back: a card was revealed, or someone else has decided"
        raise Refusal(Problem.NOT_ALLOWED, reason)
    # Or else going back and forth could outrun the stand-in.
    if index in timing.out_of_time(table.game, table.seating):
        raise Refusal(Problem.NOT_ALLOWED, "your time for this decision is up")
    seconds = timing.limits.elapsed(index)
    decisions.store(table, index, None, stack.top())
    table.turn_starts.forget(stack.top())
    stack.pop(seconds)
    timing.limits.charge(index, stack.seconds_used)


def _alone(table: Table, index: int | None) -> bool:
    """Someone who was removed can be let back in, and must find the game as it went."""
    seating = table.seating
    if any(former.key in seating.removed for former in seating.former_players):
        return False
    if table.store.in_club and (seating.setup.contest or seating.former_players):
        return False  # its result is compared with other people's
    return index is not None and seating.people == [table.seats[index].key]


def take_back_offer(table: Table, index: int | None) -> TakeBackOffer | None:
    start = table.turn_starts.latest()
    if start is None or table.over or not _alone(table, index):
        return None
    return TakeBackOffer(turn=start.game.turn, reveals=not table.undo_stack.reaches(start.game))


def take_back(table: Table, index: int, turn: int) -> None:
    """Go back to the start of the seat's latest turn, whatever has happened since."""
    offer, start = take_back_offer(table, index), table.turn_starts.latest()
    if offer is None or start is None or offer.turn != turn:
        raise Refusal(Problem.NOT_ALLOWED, "that turn can't be taken back")
    decisions.refuse_if_paused(table)
    everyone = range(len(table.seats))
    with table.changing(start.game, moves_kept=start.moves) as seating:
        stand_ins.cut(seating.stand_ins, start.game)
        seating.taken_back = seating.taken_back or offer.reveals
        decisions.withdraw(seating, everyone)
    decisions.restart_limits(table, everyone)
    table.turn_starts.forget(start.game)
    table.undo_stack.clear()
