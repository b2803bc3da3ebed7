"""The host's loop: takes requests, runs the bots, and sends each client what it may see."""

from __future__ import annotations

import base64
import hashlib
import logging
import shlex
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from ai.workers import Workers
from net import protocol
from net.host import rate_limits
from net.host.bot_seats import BotSeats
from net.host.hints import HintService
from net.host.rate_limits import JoinCodeCheck, RateLimiter
from net.host.registry import Guest, TableRegistry
from net.host.table import Table
from net.protocol import Problem, Refusal
from net.transport.address import Address
from net.transport.keys import Identity
from net.transport.sockets import Incoming, Sockets

_log = logging.getLogger(__name__)

_IDLE_POLL_MS: Final = 200
_BUSY_POLL_MS: Final = 5
_TIDY_EVERY: Final = 0.25
_COST_OF_A_RECORD: Final = 30  # in messages


class Host:
    def __init__(
        self,
        registry: TableRegistry,
        address: Address,
        identity: Identity,
        code_check: JoinCodeCheck,
    ) -> None:
        """Bind at once; a `ValueError` says why that failed."""
        self.registry = registry
        self._code_check = code_check
        self._sockets = Sockets(address.resolved(), identity)
        self.address = self._sockets.address
        self.invitation = (
            f"uc-join {self.address.for_others()} --code {shlex.quote(code_check.code)}"
        )
        self._talk = RateLimiter(rate_limits.MESSAGE_BURST, rate_limits.MESSAGES_PER_SECOND)
        self._workers = Workers()
        self._hints = HintService(self._workers)
        self._bots: dict[Table, BotSeats] = {}
        self._behind: dict[str, None] = {}  # the keys of guests who are owed an update, in order
        self._moved = False  # so a bot may have something to think about

    def serve(self, stop: threading.Event) -> None:
        tidied = 0.0
        try:
            while not stop.is_set():
                for table in list(self.registry.tables.values()):
                    self._tend(table)
                for guest, answer in self._hints.answers():
                    self._sockets.send(guest.route, answer.frame())
                if (now := time.monotonic()) - tidied > _TIDY_EVERY:
                    tidied = now
                    self.registry.tidy(now)
                    self._bots = {
                        t: b for t, b in self._bots.items() if t.id in self.registry.tables
                    }
                self._note_changes()
                # Views are the costly part. A sender gets theirs at once; the rest of the table
                # get theirs one at a time, with a look at the socket after each.
                for key in list(self._behind):
                    self._bring_up_to_date(key)
                    self._take_letters(0)
                busy = self._hints.busy or any(bots.busy for bots in self._bots.values())
                hurry = self._behind or self._moved
                self._moved = False
                self._take_letters(0 if hurry else _BUSY_POLL_MS if busy else _IDLE_POLL_MS)
            self._take_letters(50)  # a last word from a client that stopped this host
        finally:
            for guest in self.registry.guests.values():
                self._refuse(guest.route, Refusal(Problem.STOPPED, "the host has stopped"))
            for table in list(self.registry.tables.values()):
                self.registry.close(table, for_good=table.over or table.abandoned)
            self._sockets.close()
            self._workers.close()

    @contextmanager
    def _contained(self, table: Table | None) -> Iterator[None]:
        """A fault closes the one table. Its save is whole, and the next start resumes it."""
        try:
            yield
        except Exception:
            _log.exception("A fault at table %s:", table.id if table else "none")
            if table is not None and table.id in self.registry.tables:
                reason = "the host met a fault at this table. The game is saved"
                for guest in self.registry.guests.values():
                    if guest.table is table:
                        self._refuse(guest.route, Refusal(Problem.FAULT, reason))
                self.registry.close(table, for_good=False)

    def _bots_at(self, table: Table) -> BotSeats:
        if table not in self._bots:
            self._bots[table] = BotSeats(table, self._workers)
        return self._bots[table]

    def _tend(self, table: Table) -> None:
        with self._contained(table):
            bots = self._bots_at(table)
            told = bots.trouble
            if bots.tick(time.monotonic()):
                bots.trouble = None
                self._after_move(table)
            elif bots.trouble is not None and told is None:
                _log.warning("%s.", bots.trouble)
                for guest in self.registry.guests.values():
                    if guest.table is table:
                        self._refuse(guest.route, bots.trouble)

    def _after_move(self, table: Table) -> None:
        self._bots_at(table).note_move(time.monotonic())
        self.registry.changed.add(table)
        self._moved = True
        if table.game is not None and table.over:
            self.registry.changed.add(None)
            scores = zip(table.seats, table.game.scores(), strict=True)
            _log.info("A game is over: %s.", ", ".join(f"{s.name} {n}" for s, n in scores))

    def _take_letters(self, wait_ms: int) -> None:
        for incoming in self._sockets.receive(wait_ms):
            self._take(incoming)
            self._note_changes()
            self._bring_up_to_date(incoming.key)

    def _take(self, incoming: Incoming) -> None:
        now, guest = time.monotonic(), self.registry.guests.get(incoming.key)
        with self._contained(guest.table if guest else None):
            played = False
            try:
                if not self._talk.left(incoming.key, now):
                    self._refuse(incoming.route, Refusal(Problem.TOO_FAST, "too many messages"))
                    return
                played = self._follow(incoming, protocol.read_request(incoming.frames), now)
            except Refusal as refusal:
                self._refuse(incoming.route, refusal)
            if not played:  # a move that was due can't be too fast
                self._talk.spend(incoming.key)

    def _follow(self, incoming: Incoming, request: protocol.Request, now: float) -> bool:
        if isinstance(request, protocol.Join):
            if not self.registry.knows(incoming.key):
                self._code_check.check(request.code, incoming.peer, now)
            self.registry.join(incoming.key, request, now)
        guest = self.registry.guests.get(incoming.key)
        if guest is None:
            raise Refusal(Problem.NOT_JOINED, "join first")
        guest.route, guest.heard = incoming.route, now
        if isinstance(request, protocol.Ping):
            self._bring_up_to_date(guest.key)
            self._sockets.send(guest.route, protocol.Pong(serial=guest.serial).frame())
        elif isinstance(request, protocol.AskHint):
            self._hints.ask(guest)
        elif isinstance(request, protocol.Fetch) and guest.table is not None:
            self._talk.spend(guest.key, _COST_OF_A_RECORD)
            save = base64.b64encode(guest.table.record()).decode()
            self._sockets.send(
                guest.route, protocol.Record(table=guest.table.id, save=save).frame()
            )
        elif not isinstance(request, protocol.Join) and self.registry.follow(guest, request, now):
            assert guest.table is not None
            if isinstance(request, protocol.Undo):
                self._bots_at(guest.table).catch_up()
                return False
            self._after_move(guest.table)
            return True
        return False

    def _refuse(self, route: bytes, refusal: Refusal) -> None:
        self._sockets.send(route, refusal.error().frame())

    def _note_changes(self) -> None:
        changed, self.registry.changed = self.registry.changed, set()
        if changed:
            guests = self.registry.guests.values()
            self._behind |= {guest.key: None for guest in guests if guest.table in changed}

    def _bring_up_to_date(self, key: str) -> None:
        if key in self._behind:
            del self._behind[key]
            if guest := self.registry.guests.get(key):
                with self._contained(guest.table):
                    self._show_table(guest, guest.table) if guest.table else self._show_hall(guest)

    def _is_news(self, guest: Guest, *shown: str) -> bool:
        """Nothing is sent unless it has changed: even an empty update could tell a secret."""
        digest = hashlib.blake2b("\n".join(shown).encode(), digest_size=16).digest()
        news, guest.shown = digest != guest.shown, digest
        guest.serial += news
        return news

    def _show_hall(self, guest: Guest) -> None:
        tables = self.registry.tables.values()
        yours = [table.id for table in tables if guest.key in table.seating.people]
        removed = [table.id for table in tables if guest.key in table.removed]
        infos = [table.info() for table in tables]
        registry = protocol.Tables(serial=0, tables=infos, yours=yours, removed=removed)
        if self._is_news(guest, registry.model_dump_json()):
            self._sockets.send(
                guest.route, registry.model_copy(update={"serial": guest.serial}).frame()
            )

    def _show_table(self, guest: Guest, table: Table) -> None:
        game, seat = table.game, guest.seat
        lines = game.log(seat, guest.lines_sent) if game else []
        view = game.view(seat).model_dump_json() if game else "null"
        update = protocol.Update(
            serial=0,
            table=table.info(),
            seat=seat,
            decision=table.owed(seat),
            can_undo=table.can_undo(seat),
            view=None,
            chat=table.seating.chat,
            invitation=self.invitation,
            log_start=guest.lines_sent + len(lines),
            log=[],
        )
        if not self._is_news(guest, update.model_dump_json(), view):
            return
        sampled = guest.is_bot and seat is not None and update.decision is not None
        fresh = {"serial": guest.serial, "log_start": guest.lines_sent, "log": lines}
        fresh["sample"] = table.sample(seat or 0) if sampled else None
        if game is not None and not guest.has_pack:
            fresh["pack"], guest.has_pack = game.pack, True
        guest.lines_sent += len(lines)
        # The view is large, so it is turned into JSON only once, and put in as text.
        rest = update.model_copy(update=fresh).model_dump_json(exclude={"view"})
        self._sockets.send(guest.route, f'{rest[:-1]},"view":{view}}}'.encode())
