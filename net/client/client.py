"""A player's or an onlooker's side of the protocol. It holds the last update from the host."""

from __future__ import annotations

import contextlib
import ipaddress
import time
from contextlib import closing
from enum import Enum, auto
from typing import Final

from core import Move
from core.text.english import capital
from core.views import LogLine
from net import protocol
from net.client.connection import Connection, Redial
from net.client.errors import CodeRefused, JoinError, KeyChanged, WhichPlayer
from net.client.joining import ANSWER_WAIT, Introduction, accepted, check_revision
from net.protocol import (
    CODE_NEEDED,
    ChatLine,
    DeviceCode,
    Error,
    Hints,
    Join,
    Message,
    Page,
    Play,
    Problem,
    Record,
    Result,
    Tables,
    Undo,
    Update,
    Welcome,
)
from net.transport import keys
from net.transport.address import Address
from net.transport.keys import Identity

JOIN_WAIT: Final = 4.0
_PING_EVERY: Final = 1.0

News = Update | Tables | Hints | Record | Page | DeviceCode | Error


class Status(Enum):
    CONNECTED = auto()
    REJOINING = auto()  # it has sent `join` again, and waits for the update
    STOPPED = auto()  # the host has said that it stops, and has not come back
    KEY_CHANGED = auto()  # another host answers at the address now
    CLOSED = auto()  # the table is gone. Only an update from the host ends this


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
        host_key: str | None = None,
        player: str | None = None,
    ) -> None:
        """Join the host, or raise `JoinError`.

        Without an `identity` it uses the name's key from disk, and checks the host's key against
        the one it met before, unless told to `trust` the new one. The code is sent only to a host
        that has shown that it knows it, or whose `host_key` the caller knows. `player` answers a
        `WhichPlayer`.
        """
        self.address = address
        self.hall: Tables | None = None  # set while the client is at no table
        self.log: list[LogLine] = []
        self.chat: list[ChatLine] = []  # also the lines that the host no longer repeats
        self.pack: str | None = None  # the JSON of the game's pack
        self.pending: Play | Undo | None = None  # a move that the host has not answered yet
        self.status = Status.CONNECTED
        self.why_closed = "The host has closed this table."
        self.came_to_watch = join.watch  # if so, its key is an onlooker's
        self._join = join
        self._first_table: str | None = None
        self._serial = 0
        self._updated = 0.0  # when the latest update came
        self._pinged = time.monotonic()
        with contextlib.ExitStack() as resources:
            try:
                self.connection = resources.enter_context(closing(Connection(address)))
                welcome = self._greet(wait, remembering=identity is None and not trust)
                introduction = Introduction(self.connection, welcome, address)
                refusal = (
                    None if welcome.key == host_key else self._check_host(introduction, welcome)
                )
                own = identity or self._claim_key(introduction, player, resources)
                if refusal is not None and not introduction.needs_no_code(own):
                    raise refusal
                self._enter(welcome, own, wait)
                if identity is None:
                    keys.remember(address, welcome.key)
            except ValueError as error:
                raise JoinError(str(error)) from None
            self._resources = resources.pop_all()

    def _greet(self, wait: float, remembering: bool) -> Welcome:
        welcome = accepted(self.connection.handshake(wait), self.address)
        if not isinstance(welcome, Welcome):
            raise JoinError(f"{self.address} is not a host of this game")
        check_revision(welcome, self.address)
        if remembering and keys.has_changed(self.address, welcome.key):
            raise KeyChanged(
                f"warning: the key of the host at {self.address} has changed. That is harmless if "
                "it is another machine now, or its data was wiped; else someone is posing as it"
            )
        return welcome

    def _check_host(self, introduction: Introduction, welcome: Welcome) -> CodeRefused | None:
        """Raise `JoinError` unless the host may be told who this is.

        A seat at a host that was met before needs no code, so a wrong one is only dropped there,
        and its refusal returned.
        """
        if self._join.code is None:
            on_this_machine = ipaddress.ip_address(self.address.resolved().host).is_loopback
            if not on_this_machine and not keys.has_met(welcome.key):
                raise CodeRefused(f"can't join {self.address}: {CODE_NEEDED}", CODE_NEEDED)
            return None
        try:
            introduction.verify_host(self._join.code)
        except CodeRefused as refusal:
            if not keys.has_met(welcome.key):
                raise
            self._join = self._join.model_copy(update={"code": None})
            return refusal
        return None

    def _claim_key(
        self, introduction: Introduction, player: str | None, resources: contextlib.ExitStack
    ) -> Identity:
        name, watching = self._join.name, self._join.watch
        try:
            others = [] if watching else introduction.keys_of_others(name, player)
        except WhichPlayer as question:
            if not self._join.samples:
                raise
            others = introduction.keys_of_others(
                name, question.players[0].key
            )  # bots are all alike
        identity, lock = keys.claim_identity(name, watching, others)
        resources.callback(lock.release)
        return identity

    def _enter(self, welcome: Welcome, identity: Identity, wait: float) -> None:
        self.connection.open(welcome, identity)
        self.send(self._join)
        self._handle(accepted(self.connection.receive(max(wait, ANSWER_WAIT)), self.address))
        # From here on it joins by itself. A bot has no person, whose key would end a stand-in.
        self._join = self._join.model_copy(update={"automatic": not self._join.samples})
        if self.is_member:  # it needs no code again, and a device code is used up
            self._join = self._join.model_copy(update={"code": None})

    @property
    def is_member(self) -> bool:
        """Of the host's club."""
        return (self.update if self.hall is None else self.hall).club is not None

    @property
    def silence(self) -> float:
        """Seconds since the host was last heard."""
        return self.connection.silence

    @property
    def seconds_left(self) -> float | None:
        """The update's countdown, as it stands now."""
        left = self.update.seconds_left
        return None if left is None else max(0.0, left - (time.monotonic() - self._updated))

    @property
    def uncollected(self) -> list[Result]:
        return self.update.uncollected if self.hall is None else self.hall.uncollected

    def send(self, message: Message) -> None:
        """Send a message. It may be lost in an outage, but `poll` repeats a join or a move."""
        self.connection.send(message)

    @property
    def joined(self) -> Join:
        return self._join

    def go_to(self, table: str, watch: bool) -> None:
        self.send(
            self._join.model_copy(update={"table": table, "watch": watch, "automatic": False})
        )

    def rename(self, name: str) -> None:
        self._join = self._join.model_copy(update={"name": name})
        self.send(protocol.Rename(name=name))

    def play(self, move: Move, automatic: bool = False, careful: bool = False) -> None:
        """Answer the decision in the last update, unless an answer is already on its way."""
        if (
            self.update.decision is not None
            and self.pending is None
            and self.status is not Status.CLOSED
        ):
            self.pending = Play(
                decision=self.update.decision, move=move, automatic=automatic, careful=careful
            )
            self.send(self.pending)

    def undo(self) -> None:
        if self.update.can_undo and self.update.decision is not None and self.pending is None:
            self.pending = Undo(decision=self.update.decision)
            self.send(self.pending)

    def take_back(self) -> None:
        if self.update.take_back is not None:
            self.send(protocol.TakeBack(turn=self.update.take_back.turn))

    def poll(self, wait: float = 0) -> list[News]:
        """Keep the connection alive, and return what has come in."""
        self._keep_alive()
        news = []
        while (reply := self.connection.receive(wait)) is not None:
            wait = 0
            if self.status is Status.KEY_CHANGED:  # the host that it knows is back
                self.status = Status.CONNECTED
            news += self._handle(reply)
        return news

    def _keep_alive(self) -> None:
        redial = self.connection.redial_if_silent()
        if redial is Redial.CONNECTED:
            self._rejoin()
        elif redial is Redial.KEY_CHANGED:
            self._set_status(Status.KEY_CHANGED)
        now = time.monotonic()
        if now - self._pinged >= _PING_EVERY and self.status is not Status.CLOSED:
            self._pinged = now
            self.send(protocol.Ping())

    def _rejoin(self) -> None:
        self._set_status(Status.REJOINING)
        self.send(self._join)

    def _set_status(self, status: Status) -> None:
        if self.status is not Status.CLOSED:
            self.status = status

    def _handle(self, reply: protocol.Reply) -> list[News]:
        if isinstance(reply, Update):
            return self._take(reply)
        if isinstance(reply, Tables):
            self.hall, self._serial, self.pending = reply, reply.serial, None
            self._return_to(None, watch=True)
            self.status = Status.CONNECTED
            return [reply]
        if isinstance(reply, Hints | Record | Page | DeviceCode):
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
            self._rejoin()
        elif error.problem == Problem.STOPPED:
            self._set_status(Status.STOPPED)
        elif error.problem == Problem.CODE:  # asking again would only use up the guesses
            self.status, self.pending = Status.CLOSED, None
            self.why_closed = f"{capital(error.reason)}." if self.is_member else self.why_closed
            self.connection.stop_redialling()
            return [error]
        elif self._lost_lobby(error):
            # A client that the host had placed is placed again. One that chose its table chooses
            # again.
            placed = self._join.samples or self.update.table.id == self._first_table
            self._return_to(None, watch=self._join.watch or not placed)
            self.send(self._join)
        elif error.problem == Problem.CLOSED and self.hall is None:
            self.status, self.pending = Status.CLOSED, None
        elif error.problem != Problem.TOO_FAST:
            self.pending = None
            return [error]
        return []

    def _lost_lobby(self, error: Error) -> bool:
        """Whether the lobby that the client dropped out of has filled up, or is gone."""
        gone = error.problem == Problem.CLOSED or (
            error.problem == Problem.FULL and self.status is Status.REJOINING
        )
        return gone and self._join.table is not None and not self.update.table.started

    def _take(self, update: Update) -> list[News]:
        self._return_to(update.table.id, watch=update.seat is None)
        self._first_table = self._first_table or update.table.id
        self.status = Status.CONNECTED
        if update.log_start > len(self.log):  # an update was lost on the way
            self.send(self._join)
            return []
        self.log[update.log_start :] = update.log
        self._take_chat(update)
        self._updated = time.monotonic()
        self.pack = update.pack or (self.pack if update.view else None)
        if self.pending is not None and (self.pending.decision, self.update.table.id) != (
            update.decision,
            update.table.id,
        ):
            self.pending = None
        elif self.pending is not None and not update.log_start:  # it has just joined again
            self.send(self.pending)
        self.update, self.hall, self._serial = update, None, update.serial
        return [update]

    def _take_chat(self, update: Update) -> None:
        same_log = self.chat and (self.update.table.id, self.update.seat) == (
            update.table.id,
            update.seat,
        )
        lines = {line.number: line for line in (*(self.chat if same_log else ()), *update.chat)}
        latest = max((line.number for line in update.chat), default=-1)
        self.chat = [lines[number] for number in sorted(lines) if number <= latest]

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
        self.disconnect(linger_ms=200)

    def disconnect(self, linger_ms: int = 0) -> None:
        """Close the connection and release the key, without telling the host."""
        self.connection.close(linger_ms)
        self._resources.close()
