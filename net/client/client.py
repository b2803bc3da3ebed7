"""A connection to a host. It guesses nothing: it holds the last update that it got."""

from __future__ import annotations

import contextlib
import math
import time
from typing import Final

import zmq

from core import Move
from core.views import LogLine
from net import protocol
from net.protocol import (
    Error,
    Hints,
    Join,
    Message,
    Play,
    Problem,
    Record,
    Refusal,
    Tables,
    Undo,
    Update,
    Welcome,
)
from net.transport import keys
from net.transport.address import Address
from net.transport.keys import Identity

JOIN_WAIT: Final = 4.0
_HANDSHAKE_WAIT: Final = 15.0  # once the host has answered, it is worth waiting out a lossy link
_PING_EVERY: Final = 1.0
# TCP backs off for long after an outage, and would then deliver stale pings. A new socket doesn't.
_REDIAL_AFTER: Final = 5.0

News = Update | Tables | Hints | Record | Error


class JoinError(Exception):
    """There is no host, or it turned the client away."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason  # the host's own words, if it answered


class KeyChanged(JoinError):
    """The host's key is not the one that this address had before."""


class CodeRefused(JoinError):
    """The code is missing or wrong."""


class Client:
    """Not thread-safe. Call `poll` at least once a second or so, or the seat shows as away."""

    update: Update  # the latest, once the client has been at a table

    def __init__(
        self,
        address: Address,
        join: Join,
        wait: float = JOIN_WAIT,
        identity: Identity | None = None,
        trust: bool = False,
    ) -> None:
        """Join the host, or raise `JoinError`.

        Without an `identity` it uses the name's key from disk, and checks the host's key against
        the one it met before, unless told to `trust` the new one.
        """
        self.address = address
        self.hall: Tables | None = None  # set while the client is at no table
        self.log: list[LogLine] = []
        self.pack: str | None = None  # of the table's game
        self.pending: Play | Undo | None = None  # a move that the host has not answered yet
        self.stopped = False  # the host has said that it stops, and has not come back
        self.closed = False  # the table is gone for good
        self.key_changed = False  # another host answers at the address now, and is sent nothing
        self._join = join
        self._first_table: str | None = None
        self._rejoining = False
        self._serial = 0
        self._heard = self._pinged = self._dialled = time.monotonic()
        self._held = contextlib.ExitStack()
        self._handshake_socket: zmq.Socket[bytes] | None = None
        self._socket: zmq.Socket[bytes] | None = None
        try:
            self._enter(wait, identity, trust)
        except BaseException as error:
            self._hang_up()
            if isinstance(error, ValueError):
                raise JoinError(str(error)) from None
            raise

    def _enter(self, wait: float, identity: Identity | None, trust: bool) -> None:
        self._place = self.address.resolved()
        welcome = self._answer(self._request_key(), wait)
        if not isinstance(welcome, Welcome):
            raise JoinError(f"{self.address} is not a host of this game")
        remembering = identity is None
        if remembering and not trust and keys.has_changed(self.address, welcome.key):
            raise KeyChanged(
                f"warning: the key of the host at {self.address} has changed. That is harmless if "
                "it is another machine now, or its data was wiped; else someone is posing as it"
            )
        if identity is None:
            identity, lock = keys.claim_identity(self._join.name, self._join.watch)
            self._held.callback(lock.release)
        self._identity, self._welcome = identity, welcome
        socket = self._connect()
        self.send(self._join)
        self._handle(self._answer(socket, max(wait, _HANDSHAKE_WAIT)))
        if remembering:
            keys.remember(self.address, welcome.key)

    def _answer(self, socket: zmq.Socket[bytes], wait: float) -> protocol.Reply:
        if not socket.poll(int(wait * 1000)):
            raise JoinError(f"no host answers at {self.address}. Is uc-host running there?")
        reply = _read(socket)
        self._heard = time.monotonic()
        if isinstance(reply, Error):
            kind = CodeRefused if reply.problem == Problem.CODE else JoinError
            raise kind(f"can't join {self.address}: {reply.reason}", reply.reason)
        return reply

    def _dealer(self) -> zmq.Socket[bytes]:
        socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.DEALER)
        socket.linger, socket.ipv6 = 0, ":" in self._place.host
        return socket

    def _request_key(self) -> zmq.Socket[bytes]:
        """Ask for the host's key and its encrypted port."""
        if self._handshake_socket is not None:
            self._handshake_socket.close()
        self._handshake_socket = self._dealer()
        self._handshake_socket.connect(f"tcp://{self._place}")
        self._handshake_socket.send(protocol.Hello().frame(), zmq.NOBLOCK)
        self._dialled = time.monotonic()
        return self._handshake_socket

    def _connect(self) -> zmq.Socket[bytes]:
        for old in filter(None, (self._handshake_socket, self._socket)):
            old.close()
        self._handshake_socket, self._socket = None, self._dealer()
        self._socket.curve_serverkey = self._welcome.key.encode()
        self._socket.curve_publickey = self._identity.public.encode()
        self._socket.curve_secretkey = self._identity.secret.encode()
        self._socket.connect(f"tcp://{Address(self._place.host, self._welcome.port)}")
        return self._socket

    @property
    def socket(self) -> zmq.Socket[bytes] | None:
        """To wait on many clients at once. It is replaced after an outage."""
        return self._socket

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        return time.monotonic() - self._heard

    def send(self, message: Message) -> None:
        if self._socket is not None:
            with contextlib.suppress(zmq.Again):  # a long outage: `poll` repeats what matters
                self._socket.send(message.frame(), zmq.NOBLOCK)

    @property
    def joined(self) -> Join:
        return self._join

    def go_to(self, table: str, watch: bool) -> None:
        self.send(self._join.model_copy(update={"table": table, "watch": watch}))

    def play(self, move: Move) -> None:
        """Answer the decision in the last update, unless an answer is already on its way."""
        if self.update.decision is not None and self.pending is None and not self.closed:
            self.pending = Play(decision=self.update.decision, move=move)
            self.send(self.pending)

    def undo(self) -> None:
        if self.update.can_undo and self.update.decision is not None and self.pending is None:
            self.pending = Undo(decision=self.update.decision)
            self.send(self.pending)

    def poll(self, wait: float = 0) -> list[News]:
        """Keep the connection alive, and return what has come in."""
        self._keep_alive(time.monotonic())
        news = []
        while self._socket is not None and self._socket.poll(int(wait * 1000)):
            wait, self._heard, self.key_changed = 0, time.monotonic(), False
            news += self._handle(_read(self._socket))
        return news

    def _keep_alive(self, now: float) -> None:
        if self._handshake_socket is not None and self._handshake_socket.poll(0):
            welcome = _read(self._handshake_socket)
            self.key_changed = isinstance(welcome, Welcome) and welcome.key != self._welcome.key
            if isinstance(welcome, Welcome) and not self.key_changed:
                self._welcome, self._dialled = welcome, now
                self._connect()
                self._rejoining = True
                self.send(self._join)
        if min(self.silence, now - self._dialled) > _REDIAL_AFTER:
            self._request_key()
        if now - self._pinged >= _PING_EVERY and not self.closed:
            self._pinged = now
            self.send(protocol.Ping())

    def _handle(self, reply: protocol.Reply) -> list[News]:
        if isinstance(reply, Update):
            return self._take(reply)
        if isinstance(reply, Tables):
            self.hall, self._serial, self.pending, self.stopped = reply, reply.serial, None, False
            self._return_to(None, watch=True)
            self.closed = False
            return [reply]
        if isinstance(reply, Hints | Record):
            return [reply]
        if isinstance(reply, Error):
            return self._take_error(reply)
        if isinstance(reply, protocol.Pong) and reply.serial != self._serial:
            self.send(self._join)
        elif self.pending is not None:
            self.send(self.pending)
        return []

    def _return_to(self, table: str | None, watch: bool) -> None:
        """Set where the next `join` leads, if the connection is lost."""
        self._join = self._join.model_copy(update={"table": table, "watch": watch})

    def _take_error(self, error: Error) -> list[News]:
        if error.problem == Problem.NOT_JOINED:
            self._rejoining = True
            self.send(self._join)
        elif error.problem == Problem.STOPPED:
            self.stopped = True
        elif error.problem == Problem.CODE:  # asking again would only use up the guesses
            self.closed, self.pending, self._dialled = True, None, math.inf
            return [error]
        elif self._lost_lobby(error):
            # Who was seated by the host is seated again; who chose a table chooses again.
            placed = self._join.samples or self.update.table.id == self._first_table
            self._return_to(None, watch=self._join.watch or not placed)
            self.send(self._join)
        elif error.problem == Problem.CLOSED and self.hall is None:
            self.closed, self.pending = True, None
        elif error.problem != Problem.TOO_FAST:
            self.pending = None
            return [error]
        return []

    def _lost_lobby(self, error: Error) -> bool:
        """Whether the lobby that the client dropped out of has filled up, or is gone."""
        gone = error.problem == Problem.CLOSED or (
            error.problem == Problem.FULL and self._rejoining
        )
        return gone and self._join.table is not None and not self.update.table.started

    def _take(self, update: Update) -> list[News]:
        self._return_to(update.table.id, watch=update.seat is None)
        self._first_table = self._first_table or update.table.id
        self.closed = self._rejoining = False
        if update.log_start > len(self.log):  # an update was lost on the way
            self.send(self._join)
            return []
        self.log[update.log_start :] = update.log
        self.pack = update.pack or (self.pack if update.view else None)
        if self.pending is not None and (self.pending.decision, self.update.table.id) != (
            update.decision,
            update.table.id,
        ):
            self.pending = None
        elif self.pending is not None and not update.log_start:  # it has just joined again
            self.send(self.pending)
        self.update, self.hall, self._serial, self.stopped = update, None, update.serial, False
        return [update]

    def give_up(self, wait: float = JOIN_WAIT) -> str | None:
        """Leave the seat for good, and go to the hall. Returns why not, if that failed."""
        deadline = time.monotonic() + wait
        while self.hall is None:
            if time.monotonic() > deadline:
                return "the host does not answer"
            self.send(protocol.Leave(for_good=True, to_hall=True))
            for news in self.poll(0.5):
                if isinstance(news, Error) and news.problem == Problem.NOT_SAVED:
                    return news.reason
        return None

    def close(self, for_good: bool = False) -> None:
        self.send(protocol.Leave(for_good=for_good))
        self._hang_up(linger=200)

    def _hang_up(self, linger: int = 0) -> None:
        for socket in filter(None, (self._handshake_socket, self._socket)):
            socket.close(linger)
        self._handshake_socket = self._socket = None
        self._heard = self._dialled = math.inf  # and never dial again
        self._held.close()


def _read(socket: zmq.Socket[bytes]) -> protocol.Reply:
    try:
        return protocol.read(protocol.REPLIES, socket.recv_multipart()[-1])
    except Refusal as refusal:
        return refusal.error()
