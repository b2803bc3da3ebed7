"""The host's loop: takes requests, runs the bots, and sends each client what it may see."""

from __future__ import annotations

import logging
import math
import queue
import shlex
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from ai.parallel.workers import Workers
from net import protocol
from net.host import rate_limits, rematches, requests
from net.host.bot_seats import BotSeats
from net.host.calls import Call, Outcome
from net.host.code_check import JoinCodeCheck
from net.host.hints import HintService
from net.host.judging import JudgingService
from net.host.process.garbage import Collector
from net.host.process.web_gateway import WebGateway
from net.host.rate_limits import RateLimiter
from net.host.registry import TableRegistry
from net.host.table import Table
from net.host.table.clocks import Clock
from net.host.updates import Updates
from net.protocol import Problem, Refusal
from net.transport.interface import Incoming, Transport

_log = logging.getLogger(__name__)

_IDLE_POLL_MS: Final = 200
_BUSY_POLL_MS: Final = 5
_TIDY_EVERY: Final = 0.25
_STALLED: Final = 5.0  # seconds between two steps; the process or its machine was suspended


class Host:
    def __init__(
        self,
        registry: TableRegistry,
        transport: Transport,
        code_check: JoinCodeCheck,
        clock: Clock,
        workers: Workers | None = None,
        stalled_after: float = _STALLED,
    ) -> None:
        self.registry, self.address = registry, transport.address
        self.public_key = transport.public_key
        invitation = f"uc-join {self.address.for_others()} --code {shlex.quote(code_check.code)}"
        self.updates = Updates(registry, transport, invitation)
        self._transport, self._code_check, self._clock = transport, code_check, clock
        self._limiter = RateLimiter(rate_limits.MESSAGE_BURST, rate_limits.MESSAGES_PER_SECOND)
        self._workers = workers or Workers()
        self._hints = HintService(self._workers)
        self._judging = JudgingService(self._workers)
        self._bots: dict[Table, BotSeats] = {}
        self._moved = False  # if so, a bot may have something new to think about
        self._tidied = self._last_move = -math.inf
        self._stepped, self._stalled_after = clock(), stalled_after
        self._gateway: WebGateway | None = None
        self._calls: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    def serve(self, stop: threading.Event, collector: Collector | None = None) -> None:
        try:
            while not stop.is_set():
                self.step()
                if collector is not None:
                    collector.tick(self._clock(), self._last_move)
            self._receive(50)  # a last message from a client that stopped this host
        finally:
            self.close()

    def attach(self, gateway: WebGateway) -> None:
        self._gateway, self.updates.web_link = gateway, gateway.link

    def call_soon(self, function: Callable[[], None]) -> None:
        """Run a function in the loop. This is the only method that other threads may call."""
        self._calls.put(function)

    def _discount_stall(self) -> None:
        """Nobody loses time because the host stood still."""
        now = self._clock()
        gap, self._stepped = now - self._stepped, now
        if gap > self._stalled_after:
            self.registry.discount(gap)

    def step(self) -> None:
        """Run the bots, send the updates that are owed, and take the requests that have come."""
        self._discount_stall()
        while not self._calls.empty():
            with self._contained(None):
                self._calls.get()()
        thinking = [table for table, bots in self._bots.items() if bots.busy]
        for table in list(self.registry.tables.values()):
            if table.timing.waits_for_host or table in thinking:
                self._run_bots(table)
        for guest, answer in self._hints.answers():
            self.updates.send(guest, answer)
        if self._judging.busy:
            self._judge()
        if (now := self._clock()) - self._tidied > _TIDY_EVERY:
            self._tidied = now
            self._judge()
            with self._contained(None):
                self._hints.prepare(self.registry.tables.values())
            with self._contained(None):
                rematches.tidy(self.registry, now)
            self.registry.tidy(now)
            tables = self.registry.tables
            self._bots = {t: bots for t, bots in self._bots.items() if tables.get(t.id) is t}
            for guest, refusal in self.registry.take_expelled():
                self._refuse(guest.route, refusal)
        self.updates.collect_changes()
        # Views are the costly part. A sender gets theirs at once; the rest of the table get theirs
        # one at a time, with a look at the socket after each.
        for key in self.updates.owed():
            self._bring_up_to_date(key)
            self._receive(0)
        hurry, self._moved = self._moved or self.updates.owed(), False
        busy = self._hints.busy or self._judging.busy
        busy = busy or any(bots.busy for bots in self._bots.values())
        self._receive(0 if hurry else _BUSY_POLL_MS if busy else _IDLE_POLL_MS)

    def _judge(self) -> None:
        with self._contained(None):
            self._judging.tick(self.registry.tables.values(), self._clock())

    def tell_closed(self, table: Table) -> None:
        """Tell a table's guests why they are about to find themselves in the hall."""
        for guest in self.registry.guests_at(table):
            self._refuse(
                guest.route, Refusal(Problem.ENDED, "the host's owner has ended this game")
            )

    def close(self) -> None:
        for guest in self.registry.guests.values():
            self._refuse(guest.route, Refusal(Problem.STOPPED, "the host has stopped"))
        self.registry.stop()
        self._transport.close()
        self._workers.close()
        if self._gateway is not None:
            self._gateway.close()

    @contextmanager
    def _contained(self, table: Table | None, sender: bytes | None = None) -> Iterator[None]:
        """A fault is logged, and closes the one table. The next start resumes it from its save."""
        try:
            yield
        except Exception:
            _log.exception("A fault at table %s:", table.id if table else "none")
            if table is not None and table.id in self.registry.tables:
                reason = "the host met a fault at this table. The game is saved"
                for guest in self.registry.guests_at(table):
                    self._refuse(guest.route, Refusal(Problem.FAULT, reason))
                self.registry.close(table, for_good=False)
            elif sender is not None:
                self._refuse(sender, Refusal(Problem.FAULT, "the host met a fault"))

    def _table_of(self, key: str) -> Table | None:
        guest = self.registry.guests.get(key)
        return guest.table if guest else None

    def _bots_at(self, table: Table) -> BotSeats:
        if table not in self._bots:
            self._bots[table] = BotSeats(table, self._workers)
        return self._bots[table]

    def _run_bots(self, table: Table) -> None:
        with self._contained(table):
            bots = self._bots_at(table)
            already_reported = bots.trouble is not None
            if bots.tick(self._clock()):
                bots.trouble = None
                self._after_move(table)
            elif bots.trouble is not None and not already_reported:
                _log.warning("%s.", bots.trouble)
                for guest in self.registry.guests_at(table):
                    self._refuse(guest.route, bots.trouble)

    def _after_move(self, table: Table) -> None:
        # Before any update, so that nobody is shown a question that their orders answer.
        self._bots_at(table).follow_orders(self._clock())
        self._bots_at(table).note_move(self._clock())
        self.registry.changed.add(table)
        self._moved, self._last_move = True, self._clock()
        if table.game is not None and table.over:
            self.registry.changed.add(None)
            guests, owed = self.registry.guests.values(), table.seating.uncollected
            self.registry.changed |= {guest.table for guest in guests if guest.key in owed}
            scores = zip(table.seats, table.game.scores(), strict=True)
            _log.info("A game is over: %s.", ", ".join(f"{s.name} {n}" for s, n in scores))

    def _receive(self, wait_ms: int) -> None:
        for incoming in self._transport.receive(wait_ms):
            self._discount_stall()
            with self._contained(self._table_of(incoming.key), incoming.route):
                self._answer(incoming)
            self.updates.collect_changes()
            self._bring_up_to_date(incoming.key)

    def _answer(self, incoming: Incoming) -> None:
        now, cost, outcome = self._clock(), 1, None
        if not self._limiter.left(incoming.key, now):
            self._refuse(incoming.route, Refusal(Problem.TOO_FAST, "too many messages"))
            return
        parts = self.registry, self._code_check, self._transport, self.updates, self._hints
        call = Call(incoming, now, *parts)
        try:
            request = protocol.read_request(incoming.frames)
            cost = requests.cost(request)
            outcome = requests.handle(call, request)
        except Refusal as refusal:
            self._refuse(incoming.route, refusal)
        if outcome is Outcome.PLAYED:  # a move that was due never counts against the limit
            self._after_move(call.table)
            return
        if outcome is Outcome.TAKEN_BACK:
            self._bots_at(call.table).catch_up()
        self._limiter.spend(incoming.key, cost)

    def _refuse(self, route: bytes, refusal: Refusal) -> None:
        self._transport.send(route, refusal.error().frame())

    def _bring_up_to_date(self, key: str) -> None:
        with self._contained(self._table_of(key)):
            self.updates.bring_up_to_date(key)
