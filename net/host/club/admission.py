"""Decides whose device a client is, by its key or by the code that it gives."""

import logging
from contextlib import suppress

from net import codes
from net.host.code_check import JoinCodeCheck
from net.protocol import Join
from net.storage.club import members
from net.storage.club.database import Database
from net.storage.club.members import Member
from net.storage.saves.save_file import SaveError
from net.transport.interface import Incoming

_log = logging.getLogger(__name__)


def member_for(
    db: Database, incoming: Incoming, join: Join, code_check: JoinCodeCheck, now: float
) -> Member | None:
    """Onlookers and programs come in with the code too, but are no members. Raises `Refusal`."""
    device, member = incoming.key, members.of_device(db, incoming.key)
    device_code = members.device_code(db, codes.device_code_number(join.code))
    is_given = device_code and codes.plain(device_code) == codes.plain(join.code or "")
    if device_code and (member is None or is_given):
        code_check.check(join.code, incoming.peer, now, device_code)
        return members.use_device_code(db, device, "terminal", device_code)
    if member is not None:
        with suppress(SaveError):  # a full disk keeps no member out
            members.note_visit(db, device)
        return member
    if members.has_device(db, device):
        raise members.why_shut_out(db, device)
    code_check.check(join.code, incoming.peer, now)
    if join.watch or join.samples:
        return None
    member = members.enrol(db, device, "terminal", join.name)
    _log.info("%s has become a member.", member.name)
    return member
