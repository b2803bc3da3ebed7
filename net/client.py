"""A connection to a host. It guesses nothing: it holds the last update that it got."""

from __future__ import annotations

import contextlib
import secrets
import time
from typing import Final

import zmq

from core import Move
from core.views import LogLine
from net import protocol
from net.address import Address
from net.protocol import Error, Join, Leave, Message, Ping, Play, Pong, Problem, Refusal, Update

JOIN_WAIT: Final = 4.0
_PING_EVERY: Final = 1.0


class JoinError(Exception):
    """There is no host, or it turned the client away."""


class Client:
    """Not thread-safe. Call `poll` at least once a second or so, or the seat shows as away."""

    def __init__(self, address: Address, join: Join, wait: float = JOIN_WAIT) -> None:
        """Join the host, or raise `JoinError` within `wait` seconds."""
        self.address = address
        self.log: list[LogLine] = []
        self.pending: Play | None = None  # a move that the host has not answered yet
        self.closed = False  # the table is gone for good
        self._heard = self._pinged = time.monotonic()
        self._socket = _connect(address)
        self.send(join)
        try:
            self.update = self._first_update(wait)
        except JoinError:
            self._socket.close()
            raise
        self.log += self.update.log
        self._join = join.model_copy(update={"table": self.update.table.id})

    def _first_update(self, wait: float) -> Update:
        if not self._socket.poll(int(wait * 1000)):
            raise JoinError(f"no host answers at {self.address}. Is uc-host running there?")
        reply = self._receive()
        if not isinstance(reply, Update):
            reason = reply.reason if isinstance(reply, Error) else "it sent no table"
            raise JoinError(f"can't join {self.address}: {reason}")
        return reply

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        return time.monotonic() - self._heard

    def send(self, message: Message) -> None:
        with contextlib.suppress(zmq.Again):  # a long outage: `poll` repeats what matters
            self._socket.send(message.frame(), zmq.NOBLOCK)

    def play(self, move: Move) -> None:
        """Answer the decision in the last update, unless an answer is already on its way."""
        if self.update.decision is not None and self.pending is None and not self.closed:
            self.pending = Play(decision=self.update.decision, move=move)
            self.send(self.pending)

    def poll(self, wait: float = 0) -> list[Update | Error]:
        """Keep the connection alive, and return what has come in."""
        if time.monotonic() - self._pinged >= _PING_EVERY:
            self._pinged = time.monotonic()
            self.send(Ping())
        news: list[Update | Error] = []
        while self._socket.poll(int(wait * 1000)):
            wait = 0
            reply = self._receive()
            if isinstance(reply, Pong):
                self._catch_up(reply)
            elif isinstance(reply, Update):
                news += self._take(reply)
            elif reply.problem == Problem.NOT_JOINED:
                self.send(self._join)
            elif reply.problem == Problem.CLOSED:
                self.closed, self.pending = True, None
            else:
                self.pending = None
                news.append(reply)
        return news

    def _receive(self) -> protocol.Reply:
        frames = self._socket.recv_multipart()
        self._heard = time.monotonic()
        try:
            return protocol.read(protocol.REPLIES, frames[-1])
        except Refusal as refusal:
            return Error(problem=refusal.problem, reason=str(refusal))

    def _catch_up(self, pong: Pong) -> None:
        if pong.serial != self.update.serial:
            self.send(self._join)
        elif self.pending is not None:
            self.send(self.pending)

    def _take(self, update: Update) -> list[Update]:
        if update.log_start > len(self.log):  # an update was lost on the way
            self.send(self._join)
            return []
        self.log[update.log_start :] = update.log
        if self.pending is not None and self.pending.decision != update.decision:
            self.pending = None
        self.update = update
        return [update]

    def close(self) -> None:
        if not self._socket.closed:
            self.send(Leave())
            self._socket.close(linger=200)


def _connect(address: Address) -> zmq.Socket[bytes]:
    try:
        address = address.resolved()
    except ValueError as error:
        raise JoinError(str(error)) from None
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
    socket.linger = 0
    socket.ipv6 = ":" in address.host
    socket.routing_id = secrets.token_hex(16).encode()  # the host knows the seat by it
    socket.connect(f"tcp://{address}")
    return socket
