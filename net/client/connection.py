"""A client's sockets: the handshake, the encrypted connection, and redialling after a silence."""

from __future__ import annotations

import contextlib
import math
import time
from enum import Enum, auto
from typing import Final

import zmq

from net import protocol
from net.protocol import Refusal, Welcome
from net.transport.address import Address
from net.transport.keys import Identity

# TCP backs off for long after an outage, and would then deliver stale pings. A new socket doesn't.
_REDIAL_AFTER: Final = 5.0


class Redial(Enum):
    """What came of dialling again."""

    CONNECTED = auto()
    KEY_CHANGED = auto()  # another host answers at the address, and is sent nothing


class Connection:
    def __init__(self, address: Address) -> None:
        """An unknown name raises `ValueError`."""
        self._address = address.resolved()
        self._heard = self._dialled = time.monotonic()
        self._handshake_socket: zmq.Socket[bytes] | None = None
        self.socket: zmq.Socket[bytes] | None = None  # the encrypted one; replaced after an outage

    def handshake(self, wait: float) -> protocol.Reply | None:
        """Ask for the host's key and its encrypted port. Returns the answer, if there is one."""
        return self._read(self._request_key(), wait)

    def open(self, welcome: Welcome, identity: Identity) -> None:
        self.welcome, self.identity = welcome, identity
        self._close_sockets()
        self.socket = self._dealer()
        self.socket.curve_serverkey = welcome.key.encode()
        self.socket.curve_publickey = identity.public.encode()
        self.socket.curve_secretkey = identity.secret.encode()
        self.socket.connect(f"tcp://{Address(self._address.host, welcome.port)}")
        self._dialled = time.monotonic()

    def send(self, message: protocol.Message) -> None:
        """During a long outage the message is dropped."""
        if self.socket is not None:
            with contextlib.suppress(zmq.Again):
                self.socket.send(message.frame(), zmq.NOBLOCK)

    def receive(self, wait: float) -> protocol.Reply | None:
        reply = self._read(self.socket, wait)
        if reply is not None:
            self._heard = time.monotonic()
        return reply

    @property
    def has_mail(self) -> bool:
        return self.socket is not None and bool(self.socket.poll(0))

    @property
    def descriptor(self) -> int | None:
        """For an event loop. It turns readable only for what comes after `has_mail` was false."""
        return None if self.socket is None else self.socket.fileno()

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        return time.monotonic() - self._heard

    def redial_if_silent(self) -> Redial | None:
        """Call this often: it never waits, and goes on with a handshake that it has begun."""
        answer = self._read(self._handshake_socket, 0)
        if isinstance(answer, Welcome) and answer.key != self.welcome.key:
            return Redial.KEY_CHANGED
        if isinstance(answer, Welcome):
            self.open(answer, self.identity)
            return Redial.CONNECTED
        if min(self.silence, time.monotonic() - self._dialled) > _REDIAL_AFTER:
            self._request_key()
        return None

    def stop_redialling(self) -> None:
        self._dialled = math.inf

    def close(self, linger_ms: int = 0) -> None:
        self._close_sockets(linger_ms)
        self._heard = self._dialled = math.inf

    def _dealer(self) -> zmq.Socket[bytes]:
        socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        socket.linger, socket.ipv6 = 0, ":" in self._address.host
        return socket

    def _request_key(self) -> zmq.Socket[bytes]:
        if self._handshake_socket is not None:
            self._handshake_socket.close()
        self._handshake_socket = self._dealer()
        self._handshake_socket.connect(f"tcp://{self._address}")
        self._handshake_socket.send(protocol.Hello().frame(), zmq.NOBLOCK)
        self._dialled = time.monotonic()
        return self._handshake_socket

    def _read(self, socket: zmq.Socket[bytes] | None, wait: float) -> protocol.Reply | None:
        if socket is None or not socket.poll(int(wait * 1000)):
            return None
        try:
            return protocol.read(protocol.REPLIES, socket.recv_multipart()[-1])
        except Refusal as refusal:
            return refusal.error()

    def _close_sockets(self, linger_ms: int = 0) -> None:
        for socket in filter(None, (self._handshake_socket, self.socket)):
            socket.close(linger_ms)
        self._handshake_socket = self.socket = None
