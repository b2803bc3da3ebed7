"""Watches the TCP connections beneath the host's sockets, which ZeroMQ puts no limit on.

It accepts any number of connections, and buffers any number of frames until their message is whole.
So the host follows its connections by their descriptors, and hangs up on those that take too much.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import socket
import struct
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import zmq
from zmq.utils.monitor import recv_monitor_message

MAX_CONNECTIONS: Final = 1024
MAX_UNFINISHED_BYTES: Final = 5 << 18  # a little more than the largest frame
_WANTED_FILES: Final = 4096
_RESERVED_FILES: Final = 320  # for saves and workers
_CHECK_EVERY: Final = 0.02  # seconds, at the least
_CHECK_TIME: Final = 0.0002  # seconds that each connection adds to that
_TCP_INFO: Final = struct.Struct("128xQ")  # Linux's `tcp_info`, up to `tcpi_bytes_received`


def room_for_connections() -> int:
    """Raise the limit on open files if that is allowed, and say how many connections fit."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return MAX_CONNECTIONS
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    with contextlib.suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        soft = max(soft, wanted)
    return min(MAX_CONNECTIONS, soft - min(soft // 2, _RESERVED_FILES))


@dataclass(eq=False)
class Connection:
    router: zmq.Socket[bytes]
    descriptor: int
    peer: object  # the far end, to notice that the descriptor has since been reused
    accepted: float
    heard: float = -math.inf  # when its last whole message was taken
    bytes_settled: int = 0  # how many it had sent at the first check after that
    key: str = ""  # these three are known from its first message
    routing_id: bytes = b""
    route: bytes = b""


class Connections:
    def __init__(self, routers: list[zmq.Socket[bytes]]) -> None:
        """Call this before the sockets are bound."""
        self.limit = room_for_connections()
        self.monitors = {router: _monitor(router) for router in routers}
        self._open: dict[tuple[zmq.Socket[bytes], int], Connection] = {}
        self._by_route: dict[bytes, Connection] = {}
        self._serials = itertools.count()
        self._checked = -math.inf

    def follow(self) -> None:
        """Take note of the connections that have come and gone."""
        for router, monitor in self.monitors.items():
            while int(monitor.get(zmq.EVENTS)) & zmq.POLLIN:
                event = recv_monitor_message(monitor)
                descriptor = int(event["value"])
                if old := self._open.get((router, descriptor)):
                    self._forget(old)
                if event["event"] == zmq.EVENT_ACCEPTED and (peer := _peer(descriptor)):
                    new = Connection(router, descriptor, peer, time.monotonic())
                    self._open[router, descriptor] = new

    def note_message(
        self, router: zmq.Socket[bytes], descriptor: int, routing_id: bytes, key: str
    ) -> Connection | None:
        """The connection that a message came by, unless it has closed since."""
        self.follow()
        connection = self._open.get((router, descriptor))
        if connection is None:
            return None
        connection.heard = time.monotonic()
        if (connection.routing_id, connection.key) != (routing_id, key):
            self._by_route.pop(connection.route, None)
            connection.routing_id, connection.key = routing_id, key
            connection.route = next(self._serials).to_bytes(8)
            self._by_route[connection.route] = connection
        return connection

    def at(self, route: bytes) -> Connection | None:
        """A route ends with its connection. A routing id doesn't: anyone can claim it later."""
        self.follow()
        return self._by_route.get(route)

    def of(self, key: str) -> list[Connection]:
        self.follow()
        return [connection for connection in self._open.values() if connection.key == key]

    def seconds_to_next_check(self) -> float:
        if not self._open:
            return math.inf
        period = max(_CHECK_EVERY, _CHECK_TIME * len(self._open))
        return max(0.0, self._checked + period - time.monotonic())

    def enforce_limits(self) -> None:
        self.follow()
        if (excess := len(self._open) - self.limit) > 0:
            idle_first = sorted(self._open.values(), key=lambda each: (each.heard, each.accepted))
            for connection in idle_first[:excess]:
                self.hang_up(connection)
        if self.seconds_to_next_check() > 0:
            return
        for connection in list(self._open.values()):
            received = _bytes_received(connection.descriptor)
            if connection.heard >= self._checked > -math.inf:
                connection.bytes_settled = received
            elif received - connection.bytes_settled > MAX_UNFINISHED_BYTES:
                self.hang_up(connection)
        self._checked = time.monotonic()

    def hang_up(self, connection: Connection) -> None:
        """ZeroMQ then closes the descriptor, and drops the unfinished message."""
        self._forget(connection)
        if sys.platform == "win32":  # ZeroMQ would abort the process, so it just gets no answers
            return
        with contextlib.suppress(OSError), _borrowed(connection.descriptor) as tcp:
            if tcp.getpeername() == connection.peer:
                tcp.shutdown(socket.SHUT_RDWR)

    def _forget(self, connection: Connection) -> None:
        self._open.pop((connection.router, connection.descriptor), None)
        self._by_route.pop(connection.route, None)

    def close(self) -> None:
        for router, monitor in self.monitors.items():
            router.disable_monitor()
            monitor.close(linger=0)


def _monitor(router: zmq.Socket[bytes]) -> zmq.Socket[bytes]:
    endpoint = f"inproc://monitor-{router.underlying}"
    router.monitor(endpoint, zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
    monitor: zmq.Socket[bytes] = router.context.socket(zmq.PAIR)
    monitor.rcvhwm = 0  # a full queue would block ZeroMQ's own thread
    monitor.connect(endpoint)
    return monitor


@contextlib.contextmanager
def _borrowed(descriptor: int) -> Iterator[socket.socket]:
    tcp = socket.socket(fileno=descriptor)
    try:
        yield tcp
    finally:
        tcp.detach()


def _peer(descriptor: int) -> object:
    with contextlib.suppress(OSError), _borrowed(descriptor) as tcp:
        return tcp.getpeername()
    return None


def _bytes_received(descriptor: int) -> int:
    """Only Linux is asked. Elsewhere the answer is 0."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError, struct.error), _borrowed(descriptor) as tcp:
            info = tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            return int(_TCP_INFO.unpack(info)[0])
    return 0
