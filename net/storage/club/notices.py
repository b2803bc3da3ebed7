"""Members' handles, and the notices that wait to go out to them.

A notice is queued in the transaction that causes it, and deleted once it has been delivered.
"""

from typing import Final, NamedTuple

from net.storage.club.database import HOUR, Database

MOST_TRIES: Final = 80  # which take about three days
_FIRST_PAUSE: Final = 120.0  # seconds; longer than a try can take. It doubles, up to an hour


class Notice(NamedTuple):
    title: str
    body: str
    due: float  # by the member's clock
    lapses: bool = True  # it is dropped when the member's part in its table changes


class Outgoing(NamedTuple):
    number: int
    handle: str
    title: str
    body: str


def handles(db: Database, member: str) -> dict[str, str]:
    """By service."""
    return dict(db.rows("SELECT service, handle FROM handles WHERE member = ?", member))


def set_handle(db: Database, member: str, service: str, handle: str) -> None:
    """Notices that wait go to the new one. An empty one drops them."""
    if not handle:
        db.run("DELETE FROM handles WHERE member = ? AND service = ?", member, service)
        return
    db.run(
        "INSERT INTO handles VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET handle = excluded.handle",
        *(member, service, handle),
    )
    query = "UPDATE notices SET due = 0, tries = 0 WHERE member = ? AND service = ? AND tries"
    db.run(query, member, service)


def queue(
    db: Database, member: str, table: str | None, notice: Notice, service: str | None = None
) -> None:
    """For one service, or else for each at which the member has a handle."""
    db.run(
        "INSERT INTO notices (member, service, table_id, title, body, due, lapses)"
        " SELECT member, service, ?, ?, ?, ?, ? FROM handles"
        " WHERE member = ? AND service = coalesce(?, service)",
        *(table, *notice, member, service),
    )


def drop_lapsing(db: Database, member: str, table: str) -> None:
    db.run("DELETE FROM notices WHERE table_id = ? AND member = ? AND lapses", table, member)


def take_next(db: Database, service: str, now: float) -> Outgoing | None:
    """It is due again after a pause, unless `mark_sent` is called. So a crash loses none."""
    row = db.row(
        """SELECT number, handle, title, body, tries, holidays_taken
           FROM notices JOIN members ON key = member JOIN handles USING (member, service)
           WHERE service = ?1 AND due <= ?2 AND due + holidays_taken <= ?2
               AND holiday_since IS NULL
           ORDER BY tries, due LIMIT 1""",
        *(service, now),
    )
    if row is None:
        return None
    *fields, tries, holidays = row
    notice, again = Outgoing(*fields), now - holidays + min(HOUR, _FIRST_PAUSE * 2**tries)
    if tries + 1 < MOST_TRIES:
        db.run(
            "UPDATE notices SET tries = tries + 1, due = ? WHERE number = ?", again, notice.number
        )
    else:
        mark_sent(db, notice.number)
    return notice


def mark_sent(db: Database, number: int) -> None:
    db.run("DELETE FROM notices WHERE number = ?", number)


def failing(db: Database, member: str) -> list[str]:
    """The services at which a notice to the member has needed a second try."""
    return db.column("SELECT DISTINCT service FROM notices WHERE member = ? AND tries > 1", member)
