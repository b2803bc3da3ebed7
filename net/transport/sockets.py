"""The host's ZeroMQ transport: a plain socket that hands out its key, and an encrypted one."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from typing import Final

import zmq
from zmq.utils import z85

from net import protocol
from net.protocol import Problem, Refusal
from net.transport.address import Address
from net.transport.interface import Incoming
from net.transport.keys import Identity

PORT_OFFSET: Final = 10_000  # of the encrypted socket, unless that port is taken
_BATCH: Final = 32  # messages taken in a row, before the bots get their turn


class Sockets:
    def __init__(self, address: Address, identity: Identity) -> None:
        """A `ValueError` says why binding failed. Port 0 takes a free one."""
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._zap_socket = self._context.socket(zmq.REP)
        self._zap_socket.bind("inproc://zeromq.zap.01")
        self._handshake_socket, self._main = self._router(address), self._router(address)
        self._main.curve_secretkey, self._main.curve_server = identity.secret.encode(), True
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
        self._welcome = protocol.Welcome(key=identity.public, port=port).frame()
        self._poller = zmq.Poller()
        for socket in (self._zap_socket, self._handshake_socket, self._main):
            self._poller.register(socket, zmq.POLLIN)

    def _router(self, address: Address) -> zmq.Socket[bytes]:
        socket = self._context.socket(zmq.ROUTER)
        socket.linger = 0
        socket.sndhwm = socket.rcvhwm = 16
        socket.ipv6 = ":" in address.host
        socket.tcp_keepalive, socket.tcp_keepalive_idle = 1, 60  # forget vanished clients
        # Past this size ZeroMQ hangs up silently, so it lies above the limit that gets an error.
        socket.maxmsgsize = 16 * protocol.MAX_BYTES
        return socket

    def receive(self, wait_ms: int) -> Iterator[Incoming]:
        for taken in range(_BATCH):
            ready = dict(self._poller.poll(0 if taken else wait_ms))
            if self._zap_socket in ready:
                self._answer_zap()
            if self._handshake_socket in ready:
                self._answer_handshake()
            if self._main in ready:
                route, *frames = self._main.recv_multipart(copy=False)
                key, peer = (str(frames[0].get(name)) for name in ("User-Id", "Peer-Address"))
                yield Incoming(route.bytes, key, peer, [frame.bytes for frame in frames])
            if not ready:
                return

    def _answer_zap(self) -> None:
        """Anyone may connect. The handshake is answered so that frames carry their sender's key.

        pyzmq's own authenticator needs an event loop that Windows doesn't have by default.
        """
        version, request, *_, key = self._zap_socket.recv_multipart()
        self._zap_socket.send_multipart([version, request, b"200", b"", z85.encode(key), b""])

    def _answer_handshake(self) -> None:
        route, *frames = self._handshake_socket.recv_multipart()
        try:
            if not isinstance(protocol.read_request(frames), protocol.Hello):
                raise Refusal(Problem.NOT_ALLOWED, "this port only answers 'hello'")
            answer = self._welcome
        except Refusal as refusal:
            answer = refusal.error().frame()
        self._handshake_socket.send_multipart([route, answer])

    def send(self, route: bytes, frame: bytes) -> None:
        """Send without waiting.

        A frame that a slow client can't take is dropped; its ping notices.
        """
        self._main.send_multipart([route, frame])

    def close(self) -> None:
        self._handshake_socket.close()
        self._main.close(linger=200)
        self._zap_socket.close(linger=0)
        self._context.term()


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
