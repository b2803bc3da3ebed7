"""What the gateway reads and writes in a club's database. It is not for the event loop."""

from contextlib import closing, suppress
from typing import Final

from net import codes
from net.input_limits import check_name
from net.storage.club import clocks, contests, database, export, members, tables
from net.storage.club.database import Database
from net.storage.club.members import Member
from net.storage.paths import private_dir, replace_file, saves_in
from net.storage.saves import save_file
from net.storage.saves.saved_game import SavedGame

_COPIES_KEPT: Final = 200
# As a user agent names them. An iPhone's also says Mac, and Android's says Linux.
_SYSTEMS: Final = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def _opened() -> closing[Database]:
    return closing(Database(database.path()))


def member_of(device: str) -> Member | None:
    with _opened() as db:
        return members.of_device(db, device)


def has_device(device: str) -> bool:
    """Also on a machine whose club isn't running, or that has none."""
    if not database.path().exists():
        return False
    with _opened() as db:
        return members.has_device(db, device)


def device_code(typed: str) -> str | None:
    """The one that the typed code is to be checked against, unless that is the club's own."""
    with _opened() as db:
        return members.device_code(db, codes.device_code_number(typed))


def admit(device: str, agent: str, name: str, used_code: str | None) -> Member:
    """For a browser that has given the right code. Raises `Refusal` or `ValueError`."""
    system = next((each for each in _SYSTEMS if each in agent), None)
    kind = f"browser on {system}" if system else "browser"
    with _opened() as db:
        if used_code is not None:
            return members.use_device_code(db, device, kind, used_code)
        return members.of_device(db, device) or members.enrol(db, device, kind, check_name(name))


def results_csv() -> bytes:
    with _opened() as db:
        return "".join(export.pages(db)).encode(export.ENCODING)


def open_finished(table: str, device: str) -> SavedGame | None:
    """Only if the device's member may see it. Replays and reviews read a copy of its save."""
    with _opened() as db:
        member, contest = members.of_device(db, device), tables.contest_of(db, table)
        if member is None or contest is None or tables.stage_of(db, table) != "over":
            return None
        if not contests.may_see(db, member.key, contest, clocks.stored_time(db)):
            return None
        stored = tables.load(db, table)
    assert stored is not None and stored.save is not None
    path = private_dir("club", "copies") / save_file.file_name("game", table)
    with save_file.explained(path, "copied"):
        if not path.exists():
            replace_file(path, stored.save)
        for old in [each for each in saves_in(path.parent)[:-_COPIES_KEPT] if each != path]:
            with suppress(OSError):
                old.unlink()
    return SavedGame(path)
