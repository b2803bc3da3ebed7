"""Changes who plays a table's seats."""

from typing import Final

from net.host.table import going_back
from net.host.table.table import Table
from net.protocol import SEAT_CHANGE, Problem, Refusal
from net.storage import results
from net.storage.seating.seats import STAND_IN, Reservation, Seat, Seating
from net.storage.seating.setup import TableSetup, check_level

SEAT_KEPT_FOR: Final = 600.0  # seconds, in a lobby
MOST_SEAT_CHANGES: Final = 200  # in a game; every update repeats them all


def sit(
    table: Table, key: str, name: str, marks_ready: bool = False, in_person: bool = True
) -> int:
    """Give a person an empty seat, or their own back. Returns its index.

    Only someone who comes `in_person`, and not by their client's own doing, ends a stand-in's play.
    Over days, not even that does.
    """
    index = table.seating.seat_of(key)
    if index is None:
        refuse_if_removed(table, key)
        if (index := table.seating.place_for(key)) is None:
            raise Refusal(Problem.FULL, "that table is full")
        with table.changing() as seating:
            seating.seat_person(index, key, name, marks_ready)
    elif in_person and table.seats[index].level and not (table.over or table.seating.setup.days):
        with table.changing() as seating:
            seating.seats[index].level, seating.seats[index].arrived = None, True
    table.attendance.away.pop(key, None)
    table.attendance.kept_since.pop(key, None)
    table.attendance.expected.discard(key)
    table.set_clocks()
    return index


def refuse_if_removed(table: Table, key: str) -> None:
    if key in table.seating.removed:
        raise Refusal(Problem.NOT_ALLOWED, "you were removed from that table")


def announce(table: Table, seating: Seating, by: int | None, text: str) -> None:
    """Tell the table who holds a seat now. `by` is the seat that did it, unless the host did."""
    name = "Whoever runs the host" if by is None else str(table.seats[by].name)
    seating.say(table.game, name, text, by, SEAT_CHANGE)


def refuse_too_many_changes(table: Table) -> None:
    if sum(line.kind == SEAT_CHANGE for line in table.seating.chat) >= MOST_SEAT_CHANGES:
        raise Refusal(Problem.FULL, f"this game has had its {MOST_SEAT_CHANGES} changes of seat")


def rename(table: Table, key: str, name: str) -> None:
    """The table is told. A finished game keeps its names."""
    index = table.seating.seat_of(key)
    if key in table.attendance.onlookers:
        table.attendance.onlookers[key] = name
    if index is None or table.over or table.seats[index].name == name:
        return
    refuse_too_many_changes(table)
    with table.changing() as seating:
        seat = seating.seats[index]
        before, seat.name = str(seat.name), None
        seat.name = seating.unique(name)
        if all(row.name != seat.name for row in seating.tally):
            for row in (row for row in seating.tally if row.name == before):
                row.name = seat.name
        seating.say(table.game, before, f"is now called {seat.name}", index, SEAT_CHANGE)


def step_away(table: Table, key: str, now: float) -> None:
    """Mark a person as gone. A plain host's lobby frees the seat. Any other seat waits."""
    table.attendance.forget(key)
    if table.game is None and not table.store.in_club:
        give_up(table, key)
    elif key in table.seating.people:
        table.attendance.away.setdefault(key, now)
        table.attendance.stepped_away.add(key)
        table.set_clocks()


def keep_in_lobby(table: Table, key: str, now: float) -> None:
    """Empty a person's seat in a lobby, and keep it for them, with their rank and ready mark."""
    index = table.seating.seat_of(key)
    if table.game is not None or index is None or table.store.in_club:
        return
    with table.changing() as seating:
        seat = seating.seats[index]
        seating.seniority = list(dict.fromkeys([*seating.seniority, *seating.people]))
        seating.people.remove(key)
        seating.seats[index] = Seat(
            kept_for=Reservation(key=key, name=str(seat.name), ready=seat.ready)
        )
    table.attendance.kept_since[key] = now


def give_up(table: Table, key: str) -> None:
    """Leave for good. In a game that is a loss, and a bot plays on."""
    index = table.seating.seat_of(key)
    if index is None:
        return
    with table.changing() as seating:
        if table.game is None:
            _empty(seating, index)
        else:
            if seating.seats[index].gets_result:
                results.post(seating, key, results.given_up(seating, table.game, index))
            seating.vacate(index)
            announce(table, seating, index, "left for good, and a bot has the seat")
    table.attendance.away.pop(key, None)


def _empty(seating: Seating, index: int) -> None:
    """Free a seat in a lobby. Whoever had it, or was expected, is a newcomer from then on."""
    seat, seating.seats[index] = seating.seats[index], Seat()
    key = seat.kept_for.key if seat.kept_for else seat.key
    seating.people = [other for other in seating.people if other != key]
    seating.seniority = [other for other in seating.seniority if other != key]


def attend(table: Table, key: str) -> bool:
    """A person has done something, which ends a stand-in's play. True if that changed anything."""
    index, attendance = table.seating.seat_of(key), table.attendance
    missed = index is not None and bool(table.seats[index].level or table.seats[index].timeouts)
    if index is not None and missed and not table.over:
        with table.changing() as seating:
            seat = seating.seats[index]
            seat.level, seat.timeouts, seat.arrived = None, 0, True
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
        renamed = {str(seat.key): key for seat, key in zip(people, keys, strict=False)}
        for seat, key in zip(people, keys, strict=False):
            seat.key = key
        seating.people = keys[: len(people)]
        seating.results = {renamed.get(key, key): each for key, each in seating.results.items()}
        seating.uncollected = list(seating.results)
    return [str(seat.name) for seat in people]


def lay_out(table: Table, setup: TableSetup) -> None:
    with table.changing() as seating:
        kept = {"pace": seating.setup.pace, "hints": seating.setup.hints}
        seating.lay_out(setup.model_copy(update=kept))


def fill(table: Table, level: str, ready: list[int], by: int) -> None:
    """Give the empty seats to bots, and mark some seats as ready.

    A seat that is kept for someone stays theirs, and the bot stands in until they come. At a club
    it is an invitation, which the lobby goes on waiting for.
    """
    check_level(level)
    expected = {i: seat.kept_for for i, seat in enumerate(table.seats) if seat.kept_for}
    expected = {} if table.store.in_club else expected
    with table.changing() as seating:
        for index in set(ready) & set(seating.awaited()):
            seating.seats[index].ready = True
        for index, person in expected.items():
            seating.seat_person(index, person.key, person.name, marks_ready=False)
            seating.seats[index].level, seating.seats[index].arrived = level, False
            announce(table, seating, by, f"let a bot stand in until {person.name} comes")
        for index in [index for index in seating.free() if not seating.seats[index].kept_for]:
            seating.seat_bot(index, level)
    for person in expected.values():
        table.attendance.away[person.key] = table.clock()
    table.set_clocks()


def remove(table: Table, index: int, by: int) -> str | None:
    """Empty a seat in the lobby, or give it to a bot. Returns the key that had it."""
    seat = table.seat(index)
    if table.game is not None:
        table.running_game()
        if seat.key is None:
            raise Refusal(Problem.NOT_ALLOWED, "no person has that seat")
    if table.game is not None and index == by:
        give_up(table, str(seat.key))
        return seat.key
    with table.changing() as seating:
        if seat.key is not None:
            seating.removed[seat.key] = str(seat.name)
        if table.game is None:
            _empty(seating, index)
        else:
            seating.vacate(index)
            announce(table, seating, by, f"removed {seat.name}, and a bot has the seat")
    table.attendance.away.pop(seat.key or "", None)
    return seat.key


def readmit(table: Table, name: str, by: int) -> str:
    """Reverse a removal. If a bot still has the seat, it is theirs again. Returns their key."""
    keys = [key for key, removed in table.seating.removed.items() if removed == name]
    if not keys or table.over:
        raise Refusal(Problem.NOT_ALLOWED, "nobody of that name can be let back in")
    refuse_too_many_changes(table)
    key = keys[-1]
    with table.changing() as seating:
        del seating.removed[key]
        for former in [each for each in seating.former_players if each.key == key][-1:]:
            seat = seating.seats[former.seat]
            if seat.key is None and seat.name == former.name:
                level = seat.level
                seating.pass_seat(former.seat, key, former.name)
                seat.level = level
                announce(table, seating, by, f"gave {name} their seat back")
    if key in table.seating.people:
        table.attendance.away[key] = table.clock()
        table.set_clocks()
    return key


def hand_over(table: Table, index: int, level: str) -> None:
    """Let a bot play for a person, until they come back or press a key."""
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
    if limit is None or table.over or table.seating.setup.days or not table.timing.running:
        return []
    late = [key for key, since in table.attendance.away.items() if now - since >= limit]
    return [i for i, seat in enumerate(table.seats) if seat.key in late and seat.level is None]


def stand_in_for_absent(table: Table, now: float) -> bool:
    """True if a bot took a seat."""
    late = away_too_long(table, now)
    for index in late:
        hand_over(table, index, STAND_IN)
    return bool(late)


def admit(table: Table, key: str, by: int | None) -> str | None:
    """Grant an onlooker's request for a seat. Returns the key that has lost it."""
    table.running_game()
    refuse_too_many_changes(table)
    attendance, request = table.attendance, table.attendance.requests[key]
    former, former_name = table.seats[request.seat].key, table.seats[request.seat].name
    with table.changing() as seating:
        had_it = any((e.key, e.seat) == (key, request.seat) for e in seating.former_players)
        seating.pass_seat(request.seat, key, request.name)
        name = seating.seats[request.seat].name
        whose = "their own" if by == request.seat else f"{former_name}'s"
        whom = f"another device, which is called {name} too" if name == former_name else name
        text = f"gave {whose} seat {f'back to {name}' if had_it else f'to {whom}'}"
        announce(table, seating, by, text)
    # Whoever else asked for that seat meant its last holder's, not the newcomer's.
    attendance.requests = {k: r for k, r in attendance.requests.items() if r.seat != request.seat}
    attendance.forget(key)
    if former is not None:
        attendance.forget(former)
        attendance.away.pop(former, None)
    going_back.forget_earlier_positions(table)
    table.set_clocks()
    return former


def invite(table: Table, key: str, name: str) -> None:
    """Keep an empty seat of the lobby for someone."""
    seating = table.seating
    if key in seating.people or seating.keeps_seat_for(key):
        raise Refusal(Problem.NOT_ALLOWED, f"{name} has a seat here already")
    if (index := seating.place_for(key)) is None:
        raise Refusal(Problem.FULL, "no seat is free")
    with table.changing() as seating:
        seating.removed.pop(key, None)
        seating.seats[index].kept_for = Reservation(key=key, name=seating.unique(name))


def release_reservations(table: Table, keys: list[str]) -> bool:
    """Free the seats of a lobby that are kept for these people. True if there were any."""
    expected = [_expected_in(seat) for seat in table.seats]
    kept = [index for index, key in enumerate(expected) if key in keys and table.game is None]
    if kept:
        with table.changing() as seating:
            for index in kept:
                _empty(seating, index)
        for index in kept:
            table.attendance.away.pop(str(expected[index]), None)
    return bool(kept)


def _expected_in(seat: Seat) -> str | None:
    """The key that it is kept for, whether it is empty or has a stand-in."""
    if seat.kept_for:
        return seat.kept_for.key
    return None if seat.arrived else seat.key


def release_kept_seats(table: Table, now: float) -> bool:
    """Free the seats of those who fell silent in a lobby long ago. True if there were any."""
    kept_since = table.attendance.kept_since
    late = [key for key, since in kept_since.items() if now - since >= SEAT_KEPT_FOR]
    for key in late:
        del kept_since[key]
    return release_reservations(table, late)
