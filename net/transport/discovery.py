"""Announces a host on the LAN, and finds those that are announced, by multicast DNS."""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import Final, NamedTuple

from core.text.english import printable
from net.transport.address import Address, own_addresses

_log = logging.getLogger(__name__)
_SERVICE: Final = "_undercities._tcp.local."
_MAX_ADDRESSES: Final = 16  # that are tried for one host
_ANSWER_WAIT: Final = 1.5  # seconds


class Found(NamedTuple):
    name: str
    address: Address


def allowed() -> bool:
    return not os.environ.get("UC_NO_DISCOVERY")


@contextmanager
def announcing(address: Address) -> Iterator[None]:
    """Announce the host during the block. A thread does it, so blocked multicast delays nothing."""
    stop = threading.Event()
    thread = threading.Thread(target=_announce, args=(address, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(2)


def _announce(address: Address, stop: threading.Event) -> None:
    import zeroconf  # slow to import

    label = f"uc-{secrets.token_hex(4)}"
    try:
        info = zeroconf.ServiceInfo(
            _SERVICE,
            f"{label}.{_SERVICE}",
            address.port,
            properties={"name": socket.gethostname()[:40]},
            server=f"{label}.local.",
            parsed_addresses=address.on_the_lan(),
        )
        with zeroconf.Zeroconf() as responder:
            responder.register_service(info)
            stop.wait()
    except (OSError, RuntimeError, zeroconf.Error) as error:
        _log.warning("The host is not announced (%s). Its address still works.", error)


def find(seconds: float = 2.5) -> list[Found]:
    """The hosts that answer in this time: none where multicast is blocked."""
    if not allowed():
        return []
    import zeroconf  # slow to import

    names: set[str] = set()
    found = []
    try:
        with zeroconf.Zeroconf() as asker:
            zeroconf.ServiceBrowser(asker, _SERVICE, [lambda name, **_: names.add(name)])
            time.sleep(seconds)
            for name in sorted(names)[:20]:
                info = asker.get_service_info(_SERVICE, name, timeout=1500)
                if info and info.port and (places := info.parsed_addresses()):
                    called = (info.properties.get(b"name") or b"").decode(errors="replace")
                    found.append(Found(printable(called)[:40], reachable(places, info.port)))
    except (OSError, RuntimeError, zeroconf.Error) as error:
        _log.debug("discovery failed: %s", error)
    return found


def reachable(places: list[str], port: int) -> Address:
    """The first of a host's addresses to answer. They come in no order, and some lead nowhere.

    An address that this machine has too, as Docker's and VirtualBox's do, would lead back here.
    """
    own = own_addresses()
    candidates = [Address(ip, port) for ip in [ip for ip in places if ip not in own] or places]
    pool = ThreadPoolExecutor(_MAX_ADDRESSES)
    tries = {pool.submit(_answers, address): address for address in candidates[:_MAX_ADDRESSES]}
    pool.shutdown(wait=False)
    return next((tries[done] for done in as_completed(tries) if done.result()), candidates[0])


def _answers(address: Address) -> bool:
    try:
        socket.create_connection(address, _ANSWER_WAIT).close()
    except OSError:
        return False
    return True
