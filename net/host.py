"""The host's socket loop: takes requests, and sends each client what it may see."""

from __future__ import annotations

import errno
import logging
import threading
import time
from dataclasses import dataclass
from typing import Final

import zmq

from net import protocol
from net.address import Address
from net.bot_seats import BotSeats
from net.protocol import Join, Leave, Message, Ping, Play, Problem, Refusal, Request, Start, Update
from net.table import Table
from net.workers import Workers

_log = logging.getLogger(__name__)

AWAY_AFTER: Final = 8.0  # seconds of silence; clients ping every second
_CLOSED: Final = "the host has closed the table"
_IDLE_POLL_MS: Final = 200
_BUSY_POLL_MS: Final = 5
_BATCH: Final = 64  # requests taken in a row, before the bots get their turn


@dataclass
class Guest:
    """A client that has joined."""

    seat: int | None
    wants_samples: bool
    heard: float
    serial: int = 0
    lines_sent: int = 0
    shown: object = None  # what the last update held


class Host:
    def __init__(self, table: Table, address: Address) -> None:
        """Bind at once; a `ValueError` says why that failed. Port 0 takes a free one."""
        self._table = table
        self._guests: dict[bytes, Guest] = {}
        self._workers = Workers()
        self._bots = BotSeats(table, self._workers)
        self._socket, self.address = _bind(address.resolved())
        self._announced: set[str] = set()

    def serve(self, stop: threading.Event) -> None:
        try:
            while not stop.is_set():
                if self._bots.tend(time.monotonic()):
                    self._after_move()
                    self._take_requests(0)
                else:
                    self._take_requests(_BUSY_POLL_MS if self._bots.busy else _IDLE_POLL_MS)
                self._notice_silence()
        finally:
            for guest in self._guests:
                self._send(guest, protocol.Error(problem=Problem.CLOSED, reason=_CLOSED))
            self._socket.close(linger=200)
            self._workers.close()

    def _take_requests(self, wait_ms: int) -> None:
        for taken in range(_BATCH):
            if not self._socket.poll(0 if taken else wait_ms):
                return
            sender, *frames = self._socket.recv_multipart()
            try:
                if len(frames) != 1:
                    raise Refusal(Problem.MALFORMED, "a message is exactly one frame")
                if len(frames[0]) > protocol.MOST_BYTES:
                    raise Refusal(Problem.MALFORMED, "a message is at most 64 KiB")
                self._follow(sender, protocol.read(protocol.REQUESTS, frames[0]))
            except Refusal as refusal:
                self._send(sender, protocol.Error(problem=refusal.problem, reason=str(refusal)))

    def _follow(self, sender: bytes, request: Request) -> None:
        if isinstance(request, Join) and sender not in self._guests:
            self._admit(sender, request)
        guest = self._guests.get(sender)
        if guest is None:
            raise Refusal(Problem.NOT_JOINED, "join the table first")
        guest.heard = time.monotonic()
        if guest.seat is not None and self._table.seats[guest.seat].away:
            self._table.seats[guest.seat].away = False
            self._publish()
        match request:
            case Join():
                guest.lines_sent, guest.shown = 0, None
                self._publish()
            case Start(level=level):
                self._table.fill(guest.seat, level)
                self._publish()
            case Play(decision=decision, move=move):
                self._table.play(guest.seat, decision, move)
                guest.shown = None  # a repeat is answered too
                self._after_move()
            case protocol.Signal(signal=signal):
                self._table.signal(guest.seat, signal)
                self._publish()
            case Ping():
                self._send(sender, protocol.Pong(serial=guest.serial))
            case Leave():
                self._dismiss(sender)
                self._publish()

    def _admit(self, sender: bytes, request: Join) -> None:
        if request.table not in (None, self._table.id):
            raise Refusal(Problem.CLOSED, _CLOSED)
        seat = None
        if not request.watch:
            seat = self._table.sit(request.name)
            self._guests = {key: old for key, old in self._guests.items() if old.seat != seat}
            _log.info("%s sat down.", self._table.seats[seat].name)
        self._guests[sender] = Guest(seat, request.samples, time.monotonic())

    def _dismiss(self, sender: bytes) -> None:
        seat = self._guests.pop(sender).seat
        if seat is not None:
            _log.info("%s left.", self._table.seats[seat].name)
            self._table.leave(seat)

    def _notice_silence(self) -> None:
        for sender, guest in list(self._guests.items()):
            if time.monotonic() - guest.heard < AWAY_AFTER:
                continue
            if guest.seat is None or self._table.game is None:
                self._dismiss(sender)
                self._publish()
            elif not self._table.seats[guest.seat].away:
                self._table.leave(guest.seat)
                self._publish()

    def _after_move(self) -> None:
        self._bots.note_move(time.monotonic())
        self._publish()

    def _publish(self) -> None:
        for sender, guest in self._guests.items():
            if update := self._update(guest):
                self._send(sender, update)
        if game := self._table.game:
            self._announce("The game has started.")
            if not game.waiting():
                scores = zip(self._table.seats, game.scores(), strict=True)
                result = ", ".join(f"{seat.name} {score}" for seat, score in scores)
                self._announce(f"The game is over: {result}.")

    def _announce(self, news: str) -> None:
        if news not in self._announced:
            self._announced.add(news)
            _log.info("%s", news)

    def _update(self, guest: Guest) -> Update | None:
        """None if nothing has changed for this guest: even an empty update could tell a secret."""
        table, game, seat = self._table, self._table.game, guest.seat
        info, decision = table.info(), table.owed(seat)
        view = game.view(seat).model_dump(mode="json") if game else None
        lines = game.log(seat, guest.lines_sent) if game else []
        if not lines and guest.shown == (info, decision, view):
            return None
        guest.shown = (info, decision, view)
        guest.serial += 1
        guest.lines_sent += len(lines)
        sampled = guest.wants_samples and decision is not None
        return Update(
            serial=guest.serial,
            table=info,
            seat=seat,
            decision=decision,
            view=view,
            log_start=guest.lines_sent - len(lines),
            log=lines,
            sample=table.sample(seat) if sampled and seat is not None else None,
        )

    def _send(self, receiver: bytes, message: Message) -> None:
        # A ROUTER drops what it can't deliver, and the client's next ping notices.
        self._socket.send_multipart([receiver, message.frame()])


def _bind(address: Address) -> tuple[zmq.Socket[bytes], Address]:
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.ROUTER)
    socket.linger = 0
    socket.sndhwm = 64
    socket.ipv6 = ":" in address.host
    socket.router_handover = 1  # a client that reconnects keeps its identity
    # Past this ZeroMQ hangs up without a word, so it lies well above the limit that gets an answer.
    socket.maxmsgsize = 16 * protocol.MOST_BYTES
    try:
        socket.bind(f"tcp://{address}")
    except zmq.ZMQError as error:
        socket.close()
        causes = {
            zmq.EADDRINUSE: "that port is in use. Stop the other host, or pick another with --port",
            zmq.EADDRNOTAVAIL: "that is not an address of this machine",
            errno.ENODEV: "that is not an address of this machine",
        }
        cause = causes.get(error.errno or 0, error.strerror)
        raise ValueError(f"can't listen on {address}: {cause}") from None
    port = socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2]
    return socket, Address(address.host, int(port))
