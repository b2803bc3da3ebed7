"""Lists a club's tables without opening them: a member's own, and those that need the host."""

import typing
from typing import Final

from net.protocol import Result
from net.protocol.club import ClubGame, Role
from net.storage.club import clocks
from net.storage.club.database import PAGE, Database, page_of

_ROLES: Final = typing.get_args(Role)
_MOST_ENDED: Final = 5  # games whose end the member has yet to see
_MOST_INVITATIONS: Final = 20


def games_of(db: Database, member: str, now: float) -> list[ClubGame]:
    """Those that wait for the member come first, by their deadlines."""
    own_time = clocks.time_of(db, member, now)
    rows = db.rows(
        "SELECT summary, role, due FROM seats JOIN tables ON id = table_id WHERE member = ?"
        " ORDER BY due IS NULL, due, since, changed DESC",
        member,
    )
    games = []
    for role in _ROLES:
        most = {"ended": _MOST_ENDED, "invited": _MOST_INVITATIONS}.get(role)
        for summary, _, due in [row for row in rows if row[1] == role][:most]:
            game = ClubGame.model_validate_json(summary)
            game.role, game.hours_left = role, None if due is None else clocks.hours(due - own_time)
            games.append(game)
    return games


def waiting_for(db: Database, member: str) -> list[str]:
    return db.column(
        "SELECT table_id FROM seats WHERE member = ? AND role = 'turn'"
        " ORDER BY due IS NULL, due, since",
        member,
    )


def seats_held(db: Database, member: str) -> int:
    query = "SELECT count(*) FROM seats WHERE member = ? AND role NOT IN ('invited', 'ended')"
    return int(db.value(query, member))


def open_tables(db: Database, member: str) -> list[ClubGame]:
    """The latest lobbies that have a seat for anyone."""
    summaries = db.column(
        "SELECT summary FROM tables WHERE stage = 'lobby' AND has_room"
        " AND id NOT IN (SELECT table_id FROM seats WHERE member = ?)"
        " ORDER BY changed DESC LIMIT ?",
        *(member, PAGE),
    )
    return list(map(ClubGame.model_validate_json, summaries))


def running(db: Database, page: int) -> tuple[list[ClubGame], bool]:
    """Those that anyone may watch, the latest move first."""
    rows = db.rows(
        "SELECT summary FROM tables WHERE stage = 'playing' AND contest = ''"
        " ORDER BY changed DESC LIMIT ? OFFSET ?",
        *(PAGE + 1, page * PAGE),
    )
    rows, more = page_of(rows)
    return [ClubGame.model_validate_json(summary) for (summary,) in rows], more


def unfinished(db: Database) -> list[ClubGame]:
    query = "SELECT summary FROM tables WHERE stage IN ('lobby', 'playing') ORDER BY changed"
    return list(map(ClubGame.model_validate_json, db.column(query)))


def in_need_of_the_host(db: Database, now: float) -> list[str]:
    """The tables at which a bot is to move, or a deadline has passed."""
    overdue = db.column(
        "SELECT table_id FROM seats JOIN members ON key = member"
        " WHERE due <= ?1 AND due + holidays_taken <= coalesce(holiday_since, ?1) ORDER BY due",
        now,
    )
    query = "SELECT id FROM tables WHERE needs_host_at <= ? ORDER BY needs_host_at"
    return db.column(query, now) + overdue


def seats_of_the_removed(db: Database) -> list[tuple[str, str]]:
    """Each as its table and its member."""
    query = (
        "SELECT table_id, member FROM members CROSS JOIN seats ON key = member"
        " WHERE removed AND role != 'ended'"
    )
    return [(table, member) for table, member in db.rows(query)]


def uncollected(db: Database, member: str, most: int) -> list[Result]:
    """The latest, the oldest of them first."""
    results = db.column(
        "SELECT result FROM offered_results WHERE member = ? AND result IS NOT NULL"
        " ORDER BY rowid DESC LIMIT ?",
        *(member, most),
    )
    return list(map(Result.model_validate_json, reversed(results)))


def collect(db: Database, member: str, table: str) -> None:
    query = "UPDATE offered_results SET result = NULL WHERE table_id = ? AND member = ?"
    db.run(query, table, member)


def notes(db: Database, member: str, table: str) -> str:
    return db.value("SELECT text FROM notes WHERE table_id = ? AND member = ?", table, member) or ""


def set_notes(db: Database, member: str, table: str, text: str) -> None:
    """They are no part of the save, of which every player gets a copy."""
    db.run("REPLACE INTO notes VALUES (?, ?, ?)", table, member, text)
