"""Puts a LAN host together: its key, its code, its saved games and its announcement."""

import contextlib
import gc
import ipaddress
import threading
import time

from net.host import rate_limits
from net.host.loop import Host
from net.host.rate_limits import JoinCodeCheck
from net.host.registry import TableRegistry
from net.storage.paths import private_dir
from net.storage.seating import TableSetup
from net.transport import discovery, keys
from net.transport.address import Address


def open_host(default_setup: TableSetup, address: Address, code: str | None) -> tuple[Host, str]:
    """A host that is bound, and its code. A `ValueError` says what is wrong.

    Without a code of the user's choosing, clients that come by loopback need none.
    """
    identity = keys.host_identity()
    code_check = JoinCodeCheck(
        identity.code if code is None else code, open_to_this_machine=code is None
    )
    registry = TableRegistry(default_setup, private_dir("saves", "hosted"))
    host = Host(registry, address, identity, code_check)
    registry.resume_all(time.monotonic())
    only_bots = len(default_setup.bots) == default_setup.seats
    if len(registry.tables) < rate_limits.MAX_TABLES and not (only_bots and registry.tables):
        registry.open(default_setup)
    return host, code_check.code


def serve(host: Host, stop: threading.Event, announce: bool) -> None:
    gc.freeze()  # so that the collector's pauses don't grow with all that has been imported
    reachable = not ipaddress.ip_address(host.address.host).is_loopback
    announced = announce and reachable and discovery.allowed()
    with discovery.announcing(host.address) if announced else contextlib.nullcontext():
        host.serve(stop)
