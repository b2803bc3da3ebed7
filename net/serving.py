"""Puts a LAN host together: its key, its code, its saved games and its announcement."""

import contextlib
import gc
import ipaddress
import threading
import time

from net import discovery, keys, limits
from net.address import Address
from net.folders import private_dir
from net.hall import Hall
from net.host import Host
from net.limits import Gate
from net.seating import TableSetup


def open_host(usual: TableSetup, address: Address, code: str | None) -> tuple[Host, str]:
    """A host that is bound, and its code. A `ValueError` says what is wrong.

    Without a code of the user's choosing, clients that come by loopback need none.
    """
    identity = keys.host_identity()
    gate = Gate(identity.code if code is None else code, open_to_this_machine=code is None)
    hall = Hall(usual, private_dir("saves", "hosted"))
    host = Host(hall, address, identity, gate)
    hall.resume_all(time.monotonic())
    only_bots = len(usual.bots) == usual.seats
    if len(hall.tables) < limits.MOST_TABLES and not (only_bots and hall.tables):
        hall.open(usual)
    return host, gate.code


def serve(host: Host, stop: threading.Event, announce: bool) -> None:
    gc.freeze()  # so that the collector's pauses don't grow with all that has been imported
    reachable = not ipaddress.ip_address(host.address.host).is_loopback
    announced = announce and reachable and discovery.allowed()
    with discovery.announcing(host.address) if announced else contextlib.nullcontext():
        host.serve(stop)
