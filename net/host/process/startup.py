"""Puts a LAN host together: its key, its code, its saved games and its announcement."""

import contextlib
import ipaddress
import os
import threading
import time

from core import build
from net.host.club import courier
from net.host.club.registry import ClubRegistry
from net.host.code_check import JoinCodeCheck
from net.host.loop import Host
from net.host.process.garbage import Collector
from net.host.process.web_gateway import GatewayConfig, WebGateway, WebOptions
from net.host.registry import TableRegistry
from net.storage.club import database, services
from net.storage.paths import hosted_folder
from net.storage.saves import drafts
from net.storage.seating.setup import TableSetup
from net.transport import discovery, keys
from net.transport.address import Address
from net.transport.keys import Identity
from net.transport.sockets import Sockets


def listen(
    registry: TableRegistry, address: Address, identity: Identity, code_check: JoinCodeCheck
) -> Host:
    """A host on real sockets, which are bound at once. A `ValueError` says why that failed."""
    sockets = Sockets(address.resolved(), identity)
    registry.room_for_clients = sockets.room_for_clients
    return Host(registry, sockets, code_check, registry.clock)


def open_host(
    default_setup: TableSetup, address: Address, code: str | None, web: WebOptions | None = None
) -> tuple[Host, str]:
    """A host that is bound, and its code. A `ValueError` says what is wrong."""
    registry = TableRegistry(default_setup, hosted_folder())
    host, code = _bind(registry, address, code, web)
    registry.resume_all()
    only_bots = len(default_setup.bots) == default_setup.seats
    if not (only_bots and registry.tables):
        registry.open(default_setup)
    return host, code


def open_club(
    default_setup: TableSetup, address: Address, code: str | None, web: WebOptions | None = None
) -> Host:
    """The caller holds the club's lock. A `ValueError` or a `SaveError` says what is wrong."""
    known = services.read(database.path().parent)
    courier.check(known)
    db = database.Database(database.path(), found=True)
    registry = ClubRegistry(default_setup, db, courier.Courier(db, known), time.monotonic)
    host, _ = _bind(registry, address, code, web)
    registry.courier.link = host.updates.web_link.partition("?")[0]
    return host


def _bind(
    registry: TableRegistry, address: Address, code: str | None, web: WebOptions | None
) -> tuple[Host, str]:
    """Without a code of the user's choosing, clients that come by loopback need none."""
    identity = keys.host_identity()
    code_check = JoinCodeCheck(
        identity.code if code is None else code, open_to_this_machine=code is None
    )
    host = listen(registry, address, identity, code_check)
    if web is not None:
        config = GatewayConfig(
            host=host.address,
            host_key=identity.public,
            code=code_check.code,
            options=web,
            club=isinstance(registry, ClubRegistry),
        )
        try:
            host.attach(WebGateway(config))
        except ValueError:
            host.close()
            raise
    return host, code_check.code


def take_standard_input() -> int:
    """Move standard input to a descriptor of its own.

    On Windows, a read that waits on the original would hold up the start of the workers.
    """
    own = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return own


def serve(host: Host, stop: threading.Event, announce: bool) -> None:
    build.request_compiling()
    drafts.remove_stale()
    reachable = not ipaddress.ip_address(host.address.host).is_loopback
    announced = announce and reachable and discovery.allowed()
    with discovery.announcing(host.address) if announced else contextlib.nullcontext():
        host.serve(stop, Collector(time.monotonic()))
