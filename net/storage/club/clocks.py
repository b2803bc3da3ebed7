"""The club's clock as it is stored, and each member's own, which stops for their holidays."""

import math
from typing import Final

from net.protocol import Problem, Refusal
from net.storage.club.database import DAY, HOUR, Database

# After a holiday, the next must wait as long as that lasted, or this long. So every game goes on.
_LONGEST_GAP: Final = 7 * DAY


def stored_time(db: Database) -> float:
    return float(db.value("SELECT seconds FROM clock"))


def store_time(db: Database, now: float) -> None:
    db.run("UPDATE clock SET seconds = ?", now)


def time_of(db: Database, member: str, now: float) -> float:
    """Whoever is no member has the club's time."""
    query = "SELECT coalesce(holiday_since, ?) - holidays_taken FROM members WHERE key = ?"
    own: float | None = db.value(query, now, member)
    return now if own is None else own


def hours(seconds: float) -> int:
    return max(0, math.ceil(seconds / HOUR - 0.01))  # a few seconds over make no further hour


def holiday_hours(db: Database, member: str, now: float) -> int | None:
    """What is left of the member's holiday, if they are on one."""
    until = db.value("SELECT holiday_until FROM members WHERE key = ?", member)
    return None if until is None else hours(until - now)


def set_holiday(db: Database, member: str, days: int, now: float) -> None:
    with db.transaction():
        if days and holiday_hours(db, member, now) is not None:
            raise Refusal(Problem.NOT_ALLOWED, "you are on holiday already")
        wait = hours(db.value("SELECT next_holiday FROM members WHERE key = ?", member) - now)
        if days and wait:
            reason = f"you have only just had a holiday: the next can begin in {wait} h"
            raise Refusal(Problem.NOT_ALLOWED, reason)
        store_time(db, now)  # so that no holiday ever begins after the stored time
        if days:
            query = "UPDATE members SET holiday_since = ?, holiday_until = ? WHERE key = ?"
            db.run(query, now, now + days * DAY, member)
            return
        db.run(
            "UPDATE members SET holidays_taken = holidays_taken + ?1 - holiday_since,"
            " next_holiday = ?1 + min(?3, ?1 - holiday_since),"
            " holiday_since = NULL, holiday_until = NULL"
            " WHERE key = ?2 AND holiday_since IS NOT NULL",
            *(now, member, _LONGEST_GAP),
        )


def end_holidays_that_are_over(db: Database, now: float) -> None:
    for member in db.column("SELECT key FROM members WHERE holiday_until <= ?", now):
        set_holiday(db, member, 0, now)
