"""The host's ZeroMQ transport: a plain socket that hands out its key, and an encrypted one."""

from __future__ import annotations

import errno
import math
import time
from collections import deque
from collections.abc import Iterator
from typing import Final

import zmq
from zmq.utils import z85

from net import protocol
from net.protocol import Problem, Refusal
from net.transport.address import Address
from net.transport.connections import Connection, Connections
from net.transport.interface import Incoming
from net.transport.keys import Identity

PORT_OFFSET: Final = 10_000  # of the encrypted socket, unless that port is taken
_BATCH: Final = 32  # messages taken in a row, before the bots get their turn
# Past this size the host hangs up silently, so it lies above the limit that gets an error.
_MAX_FRAME: Final = 16 * protocol.MAX_BYTES
_FRAME_OVERHEAD: Final = 64  # bytes that ZeroMQ keeps for even an empty frame
_TIME_TO_CLOSE: Final = 0.1  # seconds that ZeroMQ is given to drop a connection


class Sockets:
    def __init__(self, address: Address, identity: Identity) -> None:
        """A `ValueError` says why binding failed. Port 0 takes a free one."""
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._zap_socket = self._context.socket(zmq.ROUTER)
        self._zap_socket.sndhwm = self._zap_socket.rcvhwm = 0
        self._zap_replies: deque[tuple[float, list[bytes]]] = deque()  # each with when it is due
        self._zap_socket.bind("inproc://zeromq.zap.01")
        self._handshake_socket, self._main = self._router(address), self._router(address)
        self._main.curve_secretkey, self._main.curve_server = identity.secret.encode(), True
        self._main.zap_domain = b"undercities"  # without one, ZeroMQ need not ask for keys
        self._handshake_socket.router_handover = True  # it says the same to everyone
        self._connections = Connections([self._handshake_socket, self._main])
        # The spare connections are for handshakes, and for telling a client that the host is full.
        self.room_for_clients = self._connections.limit * 3 // 4
        try:
            self.address = Address(address.host, _bind(self._handshake_socket, address))
        except ValueError:
            self.close()
            raise
        try:
            port = _bind(
                self._main, Address(address.host, (self.address.port + PORT_OFFSET) % 65536)
            )
        except ValueError:
            port = _bind(self._main, Address(address.host, 0))
        self.public_key = identity.public
        self._welcome = protocol.Welcome(
            key=identity.public, port=port, revision=protocol.REVISION
        ).frame()
        self._poller = zmq.Poller()
        monitors = self._connections.monitors.values()
        for socket in (self._zap_socket, self._handshake_socket, self._main, *monitors):
            self._poller.register(socket, zmq.POLLIN)

    def _router(self, address: Address) -> zmq.Socket[bytes]:
        socket = self._context.socket(zmq.ROUTER)
        socket.linger = 0
        socket.sndhwm = socket.rcvhwm = 16
        socket.ipv6 = ":" in address.host
        socket.tcp_keepalive, socket.tcp_keepalive_idle = 1, 60  # forget vanished clients
        socket.maxmsgsize = _MAX_FRAME
        return socket

    def receive(self, wait_ms: int) -> Iterator[Incoming]:
        for taken in range(_BATCH):
            ready = self._wait(0 if taken else wait_ms / 1000)
            if self._zap_socket in ready:
                self._take_zap_request()
            if self._handshake_socket in ready:
                self._answer_handshake()
            if self._main in ready:
                yield self._take(self._main)
            if not ready:
                return

    def _wait(self, seconds: float) -> list[zmq.Socket[bytes]]:
        """The sockets that have a message. The connections are looked after meanwhile."""
        deadline = time.monotonic() + seconds
        while True:
            next_reply = self._zap_replies[0][0] if self._zap_replies else math.inf
            left = min(deadline, next_reply) - time.monotonic()
            pause = max(0.0, min(left, self._connections.seconds_to_next_check()))
            ready = [socket for socket, _ in self._poller.poll(math.ceil(pause * 1000))]
            self._connections.enforce_limits()
            while self._zap_replies and self._zap_replies[0][0] <= time.monotonic():
                self._zap_socket.send_multipart(self._zap_replies.popleft()[1])
            ready = [each for each in ready if each not in self._connections.monitors.values()]
            if ready or time.monotonic() >= deadline:
                return ready

    def _take(self, router: zmq.Socket[bytes]) -> Incoming:
        """The next message. Two frames of it are enough to refuse one that has several."""
        routing_id, first = router.recv(), router.recv(copy=False)
        frames, size = [first.bytes], len(first)
        while router.rcvmore:
            frames[1:] = [router.recv()]
            size += len(frames[1]) + _FRAME_OVERHEAD
        key = str(first.get("User-Id")) if router is self._main else ""
        descriptor = int(first.get(zmq.SRCFD))
        connection = self._connections.note_message(router, descriptor, routing_id, key)
        if connection is not None and size > _MAX_FRAME:
            self._connections.hang_up(connection)
        route = b"" if connection is None else connection.route
        return Incoming(route, key, str(first.get("Peer-Address")), frames)

    def _take_zap_request(self) -> None:
        """Anyone may connect. The handshake is answered so that frames carry their sender's key.

        pyzmq's own authenticator needs an event loop that Windows doesn't have by default.
        """
        sender, empty, version, request, *_, binary_key = self._zap_socket.recv_multipart()
        key = z85.encode(binary_key)
        reply = [sender, empty, version, request, b"200", b"", key, b""]
        # ZeroMQ ignores a connection whose routing id is in use, so the client's old one must go
        # first. Its option for that, ROUTER_HANDOVER, would hand anyone's updates to anyone.
        old = [each for each in self._connections.of(key.decode()) if _has_chosen_id(each)]
        for connection in old:
            self._connections.hang_up(connection)
        if old:
            self._zap_replies.append((time.monotonic() + _TIME_TO_CLOSE, reply))
        else:
            self._zap_socket.send_multipart(reply)

    def _answer_handshake(self) -> None:
        incoming = self._take(self._handshake_socket)
        try:
            if not isinstance(protocol.read_request(incoming.frames), protocol.Hello):
                raise Refusal(Problem.NOT_ALLOWED, "this port only answers 'hello'")
            answer = self._welcome
        except Refusal as refusal:
            answer = refusal.error().frame()
        self.send(incoming.route, answer)

    def send(self, route: bytes, frame: bytes) -> None:
        """Send without waiting.

        A frame that a slow client can't take is dropped; its ping notices.
        """
        if connection := self._connections.at(route):
            connection.router.send_multipart([connection.routing_id, frame])

    def close(self) -> None:
        self._connections.close()
        self._handshake_socket.close()
        self._main.close(linger=200)
        self._zap_socket.close(linger=0)
        self._context.term()


def _has_chosen_id(connection: Connection) -> bool:
    """The ids that ZeroMQ makes up begin with a zero byte, and never recur."""
    return not connection.routing_id.startswith(b"\0")


def _bind(socket: zmq.Socket[bytes], address: Address) -> int:
    try:
        socket.bind(f"tcp://{address}")
    except zmq.ZMQError as error:
        causes = {
            zmq.EADDRINUSE: "that port is in use. Stop the other host, or pick another with --port",
            zmq.EADDRNOTAVAIL: "that is not an address of this machine",
            errno.ENODEV: "that is not an address of this machine",
        }
        cause = causes.get(error.errno or 0, error.strerror)
        raise ValueError(f"can't listen on {address}: {cause}") from None
    return int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
