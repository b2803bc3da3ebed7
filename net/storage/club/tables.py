"""Stores a club's tables. All that follows from a change is written in one transaction with it."""

from typing import Literal, NamedTuple

import core
from net.protocol.club import ClubGame, Role
from net.storage.club import clocks, contests, members, notice_text, notices, record
from net.storage.club.database import Database
from net.storage.seating.seats import Seat, Seating, Wait

Stage = Literal["lobby", "playing", "over", "ended"]


class Stored(NamedTuple):
    """It has either a save's contents, or a lobby's seating and pack."""

    stage: Stage
    save: bytes | None
    lobby: str | None
    pack: str | None


def load(db: Database, table: str) -> Stored | None:
    row = db.row(
        "SELECT stage, contents, seating, pack FROM tables"
        " LEFT JOIN saves USING (id) LEFT JOIN lobbies USING (id) WHERE id = ?",
        table,
    )
    return Stored(*row) if row else None


def stage_of(db: Database, table: str) -> Stage | None:
    stage: Stage | None = db.value("SELECT stage FROM tables WHERE id = ?", table)
    return stage


def contest_of(db: Database, table: str) -> str | None:
    """Empty for an ordinary table, and none if there is no such table."""
    contest: str | None = db.value("SELECT contest FROM tables WHERE id = ?", table)
    return contest


def is_called_off(seating: Seating) -> bool:
    """Bots finish a game that several people have left, since it counts. Any other just ends."""
    return seating.abandoned and (len(seating.former_players) < 2 or seating.paused)


def _needs_host_at(seating: Seating, game: core.Game | None, now: float) -> float | None:
    waits = [seat.wait for seat in seating.seats if not members.is_member_key(seat.key)]
    deadlines = [wait.due for wait in waits if wait and wait.due is not None]
    return now if needs_host(seating, game) else min(deadlines, default=None)


def needs_host(seating: Seating, game: core.Game | None) -> bool:
    """Whether the host can bring the game on while nobody is there."""
    if game is None or is_called_off(seating) or seating.paused:
        return False
    for index in game.waiting():
        seat = seating.seats[index]
        if seat.key is None:
            return True
        by_orders = seating.setup.days and game.standing_move(index, seat.orders) is not None
        if by_orders or (seating.setup.days and seat.level):
            return True
    return False


def write(
    db: Database, seating: Seating, game: core.Game | None, save: bytes | None, now: float
) -> set[str]:
    """A game comes with its save's contents. A lobby that no member sits in is deleted.

    Returns the members who have or had a part in the table.
    """
    if game is None and not any(map(members.is_member_key, seating.people)):
        concerned = set(db.column("SELECT member FROM seats WHERE table_id = ?", seating.id))
        delete(db, seating.id)
        return concerned
    stage, summary = _stage(seating, game), _summary(seating, game)
    has_room = any(not seating.seats[index].kept_for for index in seating.free())
    with db.transaction():
        clocks.store_time(db, now)
        before = stage_of(db, seating.id)
        db.run(
            "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE"
            " SET stage = ?2, summary = ?3, has_room = ?5, needs_host_at = ?6, changed = ?7",
            *(seating.id, stage, summary.model_dump_json(), seating.setup.contest),
            *(has_room, _needs_host_at(seating, game, now), now),
        )
        if game is None:
            lobby = seating.id, seating.model_dump_json(), seating.setup.pack
            db.run("REPLACE INTO lobbies VALUES (?, ?, ?)", *lobby)
        else:
            if before == "lobby":
                db.run("DELETE FROM lobbies WHERE id = ?", seating.id)
            query = "INSERT INTO saves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET contents = ?2"
            db.run(query, seating.id, save)
        concerned = _write_seats(db, seating, game, summary, now)
        _offer_results(db, seating)
        if game is not None and before in (None, "lobby") and seating.setup.contest:
            contests.note_try(db, seating)
        if game is not None and stage == "over" and before != "over":
            record.enter(db, seating, game)
            contests.enter(db, seating, game, now)
            _queue_results(db, seating, game, summary, now)
    return concerned


def _stage(seating: Seating, game: core.Game | None) -> Stage:
    if game is None:
        return "lobby"
    return "over" if not game.waiting() else "ended" if is_called_off(seating) else "playing"


def _summary(seating: Seating, game: core.Game | None) -> ClubGame:
    seats = seating.seats
    opener = seating.seat_of(seating.people[0]) if seating.people else None
    return ClubGame(
        id=seating.id,
        game=seating.setup.game,
        title=seating.title,
        names=[seat.name or (seat.kept_for.name if seat.kept_for else "") for seat in seats],
        opener="" if opener is None else str(seats[opener].name),
        waits_for=[str(seat.name) for seat in seats if seat.wait and not seat.level],
        scores=game.scores() if game else [],
        round=game.round if game else 0,
        days=seating.setup.days,
        options=seating.setup.options,
    )


def _role(seat: Seat, index: int, game: core.Game | None) -> Role | None:
    """None once its person has seen the end."""
    if seat.kept_for:
        return "invited"
    if game is not None and not game.waiting():
        return "ended" if seat.lines_seen < game.log_length(index) else None
    return "stood-in" if seat.level else "turn" if seat.wait else "waiting"


def _write_seats(
    db: Database, seating: Seating, game: core.Game | None, summary: ClubGame, now: float
) -> set[str]:
    """A member's notices are queued when their part changes, and so only once."""
    rows = db.rows("SELECT member, role, wait FROM seats WHERE table_id = ?", seating.id)
    before = {member: (role, wait) for member, role, wait in rows}
    concerned = set(before)
    for index, seat in enumerate(seating.seats):
        key, wait = str(seat.kept_for.key if seat.kept_for else seat.key), seat.wait
        if not members.is_member_key(key) or (role := _role(seat, index, game)) is None:
            continue
        concerned.add(key)
        if before.pop(key, None) == (role, wait and wait.number):
            continue
        times = (wait.number, wait.since, wait.due) if wait else (None, None, None)
        db.run("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", seating.id, key, role, *times)
        notices.drop_lapsing(db, key, seating.id)
        is_own_wish = role == "stood-in" and seating.setup.days and not seat.timeouts
        is_alone = not seating.setup.days and len(seating.people) == 1 and role != "invited"
        if not (is_own_wish or is_alone):
            own_time, name = clocks.time_of(db, key, now), summary.names[index]
            for notice in notice_text.for_role(role, summary, name, wait, own_time):
                notices.queue(db, key, seating.id, notice)
    for key in before:
        db.run("DELETE FROM seats WHERE table_id = ? AND member = ?", seating.id, key)
        notices.drop_lapsing(db, key, seating.id)
    return concerned


def queue_open_waits(db: Database, member: str, service: str, now: float) -> None:
    """For a member who has just turned a service on, in the middle of some turns."""
    own_time, name = clocks.time_of(db, member, now), str(members.name_of(db, member))
    for summary, since, due in db.rows(
        "SELECT summary, since, due FROM seats JOIN tables ON id = table_id"
        " WHERE member = ? AND role = 'turn' AND due IS NOT NULL",
        member,
    ):
        table = ClubGame.model_validate_json(summary)
        wait = Wait(number=0, turn=0, since=since, due=due, in_sight=True)
        for notice in notice_text.for_role("turn", table, name, wait, own_time):
            notices.queue(db, member, table.id, notice, service)


def _offer_results(db: Database, seating: Seating) -> None:
    for key in filter(members.is_member_key, seating.uncollected):
        result = seating.results[key].model_dump_json()
        db.run("INSERT OR IGNORE INTO offered_results VALUES (?, ?, ?)", seating.id, key, result)


def _queue_results(
    db: Database, seating: Seating, game: core.Game, summary: ClubGame, now: float
) -> None:
    """At the end of a live game, those who have played it themselves are there."""
    for index, seat in enumerate(seating.seats):
        if seat.key is not None and (seating.setup.days or seat.level):
            own_time = clocks.time_of(db, seat.key, now)
            notice = notice_text.for_result(summary, index, game.winners(), own_time)
            notices.queue(db, seat.key, seating.id, notice)


def end(db: Database, table: str) -> None:
    """Close a game for good, without a result. A lobby is deleted."""
    with db.transaction():
        db.run("DELETE FROM tables WHERE id = ? AND stage = 'lobby'", table)
        db.run(
            "UPDATE tables SET stage = 'ended', needs_host_at = NULL "
            "WHERE id = ? AND stage != 'over'",
            table,
        )
        db.run("DELETE FROM seats WHERE table_id = ?", table)
        db.run("DELETE FROM notices WHERE table_id = ? AND lapses", table)


def delete(db: Database, table: str) -> None:
    if stage_of(db, table) is not None:
        db.run("DELETE FROM tables WHERE id = ?", table)
