"""Changes who plays a table's seats."""

from collections.abc import Callable
from typing import Final

from net.host.table.table import Table
from net.protocol import Problem, Refusal
from net.storage.seating import STAND_IN, Reservation, Seat, TableSetup, check_level

SEAT_KEPT_FOR: Final = 600.0  # seconds, in a lobby


def sit(table: Table, key: str, name: str, marks_ready: bool = False) -> int:
    """Give a person an empty seat, or their own back, also from a bot. Returns its index."""
    index = table.seating.seat_of(key)
    if index is None:
        if key in table.attendance.removed:
            raise Refusal(Problem.NOT_ALLOWED, "you were removed from that table")
        if (index := table.seating.place_for(key)) is None:
            raise Refusal(Problem.FULL, "that table is full")
        kept_for = table.seats[index].kept_for
        with table.changing() as seating:
            seating.seat_person(index, key, kept_for.name if kept_for else name, marks_ready)
    elif table.seats[index].level is not None:
        with table.changing() as seating:
            seating.seats[index].level = None
    table.attendance.away.pop(key, None)
    table.attendance.kept_since.pop(key, None)
    table.set_clocks()
    return index


def step_away(table: Table, key: str, now: float) -> None:
    """Mark a person as gone. In a lobby this frees the seat; in a game, the seat waits for them."""
    table.attendance.forget(key)
    if table.game is None:
        give_up(table, key)
    elif key in table.seating.people:
        table.attendance.away.setdefault(key, now)
        table.attendance.seen[key] = now
        table.set_clocks()


def keep_in_lobby(table: Table, key: str, now: float) -> None:
    """Empty a person's seat in a lobby, and keep it for them."""
    index = table.seating.seat_of(key)
    if table.game is not None or index is None:
        return
    with table.changing() as seating:
        person = Reservation(key=key, name=str(seating.seats[index].name))
        seating.people.remove(key)
        seating.seats[index] = Seat(kept_for=person)
    table.attendance.kept_since[key] = now


def give_up(table: Table, key: str) -> None:
    """Leave for good. In a game, a bot plays on."""
    index = table.seating.seat_of(key)
    if index is None:
        return
    with table.changing() as seating:
        if table.game is None:
            seating.people.remove(key)
            seating.seats[index] = Seat()
        else:
            seating.vacate(index)
    table.attendance.away.pop(key, None)


def attend(table: Table, key: str) -> bool:
    """A person has done something, which ends a stand-in's play. True if that changed anything."""
    index, attendance = table.seating.seat_of(key), table.attendance
    missed = index is not None and bool(table.seats[index].level or table.seats[index].timeouts)
    if index is not None and missed and not table.over:
        with table.changing() as seating:
            seating.seats[index].level, seating.seats[index].timeouts = None, 0
    changed = missed or key in attendance.idle or key in attendance.back_soon
    attendance.attend(key, index)
    return changed


def adopt(table: Table, keys: list[str]) -> list[str]:
    """Give an offline game's people new keys, and return their names."""
    if not table.seating.offline:
        raise Refusal(Problem.NOT_ALLOWED, "that is a LAN game: only a host can resume it")
    table.attendance.away = {}
    with table.changing() as seating:
        people = [seat for seat in seating.seats if seat.key]
        for seat, key in zip(people, keys, strict=False):
            seat.key = key
        seating.people = keys[: len(people)]
    return [str(seat.name) for seat in people]


def lay_out(table: Table, setup: TableSetup) -> None:
    with table.changing() as seating:
        kept = {"pace": seating.setup.pace, "hints": seating.setup.hints}
        seating.lay_out(setup.model_copy(update=kept))


def fill(table: Table, level: str, ready: list[int]) -> None:
    """Give the empty seats to bots, and mark some seats as ready."""
    check_level(level)
    with table.changing() as seating:
        for index in seating.free():
            seating.seat_bot(index, level)
        for index in set(ready) & set(seating.awaited()):
            seating.seats[index].ready = True


def remove(table: Table, index: int) -> str | None:
    """Empty a seat in the lobby, or give it to a bot for good. Returns the key that had it."""
    key = table.seat(index).key
    if table.game is not None:
        table.running_game()
        if key is None:
            raise Refusal(Problem.NOT_ALLOWED, "no person has that seat")
    if key is None:
        with table.changing() as seating:
            seating.seats[index] = Seat()
    else:
        give_up(table, key)
        table.attendance.removed.add(key)
    return key


def hand_over(table: Table, index: int, level: str) -> None:
    """Let a bot play for a person, until they join again or press a key."""
    check_level(level)
    if table.seat(index).key is None:
        raise Refusal(Problem.NOT_ALLOWED, "no person has that seat")
    table.running_game()
    table.attendance.end_gathering()
    with table.changing() as seating:
        seating.seats[index].level = level


def away_too_long(table: Table, now: float) -> list[int]:
    """The seats that a bot should take over now. While the clocks stand, the game just waits."""
    limit = table.seating.bot_after
    if limit is None or table.over or not table.running_time.running:
        return []
    late = [key for key, since in table.attendance.away.items() if now - since >= limit]
    return [i for i, seat in enumerate(table.seats) if seat.key in late and seat.level is None]


def stand_in_for_absent(table: Table, now: float) -> bool:
    """True if a bot took a seat."""
    late = away_too_long(table, now)
    for index in late:
        hand_over(table, index, STAND_IN)
    return bool(late)


def admit(table: Table, key: str) -> str | None:
    """Grant an onlooker's request for a seat. Returns the key that has lost it."""
    table.running_game()
    attendance, request = table.attendance, table.attendance.requests[key]
    former = table.seats[request.seat].key
    with table.changing() as seating:
        seating.pass_seat(request.seat, key, request.name)
    # Whoever else asked for that seat meant its last holder's, not the newcomer's.
    attendance.requests = {k: r for k, r in attendance.requests.items() if r.seat != request.seat}
    attendance.forget(key)
    if former is not None:
        attendance.forget(former)
        attendance.away.pop(former, None)
    table.forget_earlier_positions()
    table.set_clocks()
    return former


def release_reservations(table: Table, still_coming: set[str]) -> bool:
    """Free the seats of a rematch that are kept for anyone else. True if there were any."""
    return _release(table, lambda key: key not in still_coming | {*table.attendance.kept_since})


def release_kept_seats(table: Table, now: float) -> bool:
    """Free the seats of those who fell silent in a lobby long ago. True if there were any."""
    kept_since = table.attendance.kept_since
    late = {key for key, since in kept_since.items() if now - since >= SEAT_KEPT_FOR}
    for key in late:
        del kept_since[key]
    return _release(table, lambda key: key in late)


def _release(table: Table, is_gone: Callable[[str], bool]) -> bool:
    gone = [
        index
        for index, seat in enumerate(table.seats)
        if seat.kept_for and is_gone(seat.kept_for.key)
    ]
    for index in gone:
        remove(table, index)
    return bool(gone)
