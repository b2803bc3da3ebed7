"""A club's members and their devices. What can't be done raises `Refusal`."""

import datetime
import json
import secrets
from typing import Final, NamedTuple

from net import codes
from net.protocol import Problem, Refusal
from net.protocol.club_pages import Device
from net.storage.club.database import Database
from net.storage.seating.seats import as_read

MOST_MEMBERS: Final = 1000
MOST_DEVICES: Final = 10  # of one member
CODE_HOLDS: Final = datetime.timedelta(minutes=15)
RESTORING_CODE_HOLDS: Final = datetime.timedelta(days=3)  # it may have to go by letter or message
_SUGGESTED: Final = 8
_KEY_PREFIX: Final = "member-"  # no client's public key is as short
_HOW_TO_ADD: Final = (
    "join with a device code, from another of your devices or whoever runs the club"
)


class Member(NamedTuple):
    key: str
    name: str


def is_member_key(key: str | None) -> bool:
    return key is not None and key.startswith(_KEY_PREFIX) and len(key) < 40


def of_device(db: Database, device: str) -> Member | None:
    row = db.row(
        "SELECT m.key, name FROM devices d JOIN members m ON m.key = member"
        " WHERE d.key = ? AND NOT dropped",
        device,
    )
    return Member(*row) if row else None


def has_device(db: Database, device: str) -> bool:
    """Also one that was dropped."""
    return db.row("SELECT 1 FROM devices WHERE key = ?", device) is not None


def dropped_among(db: Database, devices: list[str]) -> list[str]:
    query = "SELECT devices.key FROM json_each(?) JOIN devices ON devices.key = value WHERE dropped"
    return db.column(query, json.dumps(devices))


def why_shut_out(db: Database, device: str) -> Refusal:
    """For a device that was a member's."""
    removed = db.value(
        "SELECT removed FROM devices d JOIN members m ON m.key = member WHERE d.key = ?", device
    )
    if removed:
        return Refusal(Problem.CODE, "you were removed from this club")
    return Refusal(Problem.CODE, f"this device was dropped from the club: {_HOW_TO_ADD}")


def named(db: Database, name: str, removed_too: bool = False) -> Member:
    row = db.row(
        "SELECT key, name FROM members WHERE name_as_read = ? AND (? OR NOT removed)",
        as_read(name),
        removed_too,
    )
    if row is None:
        raise Refusal(Problem.NOT_ALLOWED, f"the club has no member called {name}")
    return Member(*row)


def name_of(db: Database, key: str) -> str | None:
    name: str | None = db.value("SELECT name FROM members WHERE key = ?", key)
    return name


def _is_taken(db: Database, name: str, by_other_than: str = "") -> bool:
    query = "SELECT 1 FROM members WHERE name_as_read = ? AND key != ?"
    return db.row(query, as_read(name), by_other_than) is not None


def enrol(db: Database, device: str, kind: str, name: str) -> Member:
    """For a device that has given the club's code."""
    with db.transaction():
        if has_device(db, device):
            raise why_shut_out(db, device)
        if _is_taken(db, name):
            reason = f"the club has a member called {name}. If that is you, {_HOW_TO_ADD}"
            raise Refusal(Problem.NOT_ALLOWED, f"{reason}. If not, take another name")
        if db.value("SELECT count(*) FROM members WHERE NOT removed") >= MOST_MEMBERS:
            raise Refusal(Problem.FULL, f"the club has its {MOST_MEMBERS} members")
        member = Member(_KEY_PREFIX + secrets.token_hex(6), name)
        db.run(
            "INSERT INTO members (key, name, name_as_read) VALUES (?, ?, ?)", *member, as_read(name)
        )
        _add_device(db, device, kind, member.key)
    return member


def _add_device(db: Database, device: str, kind: str, member: str) -> None:
    today = db.today().isoformat()
    db.run(
        "REPLACE INTO devices (key, member, kind, added, seen) VALUES (?, ?, ?, ?, ?)",
        *(device, member, kind, today, today),
    )


def note_visit(db: Database, device: str) -> None:
    today = db.today().isoformat()
    if db.value("SELECT seen FROM devices WHERE key = ?", device) != today:
        db.run("UPDATE devices SET seen = ? WHERE key = ?", today, device)


def rename(db: Database, member: str, name: str) -> None:
    with db.transaction():
        if _is_taken(db, name, member):
            raise Refusal(Problem.NOT_ALLOWED, f"the club has a member called {name}")
        db.run(
            "UPDATE members SET name = ?, name_as_read = ? WHERE key = ?",
            *(name, as_read(name), member),
        )


def new_device_code(db: Database, member: str, holds: datetime.timedelta = CODE_HOLDS) -> str:
    """It takes the place of the member's last."""
    now = db.calendar()
    with db.transaction():
        query = "SELECT count(*) FROM devices WHERE member = ? AND NOT dropped"
        if db.value(query, member) >= MOST_DEVICES:
            raise Refusal(Problem.FULL, f"you have {MOST_DEVICES} devices: drop one first")
        db.run("DELETE FROM device_codes WHERE member = ? OR expires <= ?", member, now.timestamp())
        taken = db.column("SELECT number FROM device_codes")
        number = min(set(range(1, len(taken) + 2)) - set(taken))
        code, expires = codes.new_device_code(number), (now + holds).timestamp()
        db.run("INSERT INTO device_codes VALUES (?, ?, ?, ?)", number, member, code, expires)
    return code


def device_code(db: Database, number: int | None) -> str | None:
    """The one with this number, while it holds."""
    query = "SELECT code FROM device_codes WHERE number = ? AND expires > ?"
    code: str | None = db.value(query, number, db.calendar().timestamp())
    return code


def use_device_code(db: Database, device: str, kind: str, code: str) -> Member:
    """For a device that has given this code, as `device_code` spells it."""
    with db.transaction():
        key = db.value("SELECT member FROM device_codes WHERE code = ?", code)
        if key is None:
            raise Refusal(Problem.CODE, "that code has been used")
        if (owner := of_device(db, device)) is not None and owner.key != key:
            raise Refusal(Problem.NOT_ALLOWED, f"this device is {owner.name}'s already")
        db.run("DELETE FROM device_codes WHERE code = ?", code)
        _add_device(db, device, kind, key)
        return Member(key, str(name_of(db, key)))


def devices(db: Database, member: str, this: str) -> list[Device]:
    rows = db.rows(
        "SELECT number, kind, added, seen, key FROM devices WHERE member = ? AND NOT dropped"
        " ORDER BY number",
        member,
    )
    return [
        Device(number=number, kind=kind, added=added, seen=seen, is_this=key == this)
        for number, kind, added, seen, key in rows
    ]


def drop_device(db: Database, member: str, number: int, by: str) -> None:
    """A code that it may have asked for goes with it. No device drops itself, so one is left."""
    with db.transaction():
        query = "UPDATE devices SET dropped = 1 WHERE member = ? AND number = ? AND key != ?"
        if not db.run(query, member, number, by):
            raise Refusal(Problem.NOT_ALLOWED, "you have no such other device")
        db.run("DELETE FROM device_codes WHERE member = ?", member)


def _shut_out(db: Database, member: str) -> None:
    db.run("UPDATE devices SET dropped = 1 WHERE member = ?", member)
    db.run("DELETE FROM device_codes WHERE member = ?", member)


def remove(db: Database, name: str) -> Member:
    """The host then gives their seats up. Their results stay."""
    with db.transaction():
        member = named(db, name, removed_too=True)
        _shut_out(db, member.key)
        db.run("UPDATE members SET removed = 1 WHERE key = ?", member.key)
        db.run("DELETE FROM handles WHERE member = ?", member.key)
    return member


def restore(db: Database, name: str) -> tuple[Member, str]:
    """Drop all their devices, and undo a removal. Returns the code for their new device."""
    with db.transaction():
        member = named(db, name, removed_too=True)
        _shut_out(db, member.key)
        db.run("UPDATE members SET removed = 0 WHERE key = ?", member.key)
        return member, new_device_code(db, member.key, RESTORING_CODE_HOLDS)


def others(db: Database, reader: str) -> list[str]:
    """A few names. Those whom the reader has played with most lately come first."""
    return db.column(
        """SELECT name FROM members LEFT JOIN (
               SELECT other.member, max(number) AS latest
               FROM results own JOIN results other USING (number) WHERE own.member = ?1
               GROUP BY other.member
           ) ON member = key
           WHERE key != ?1 AND NOT removed ORDER BY latest DESC, name_as_read LIMIT ?2""",
        *(reader, _SUGGESTED),
    )


class Listed(NamedTuple):
    name: str
    removed: bool
    devices: int
    seen: str | None


def everyone(db: Database) -> list[Listed]:
    rows = db.rows(
        "SELECT name, removed, total(NOT dropped), max(seen) FROM members m"
        " LEFT JOIN devices ON member = m.key GROUP BY m.key ORDER BY name_as_read"
    )
    return [Listed(name, bool(removed), int(count), seen) for name, removed, count, seen in rows]
