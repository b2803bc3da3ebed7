"""A club's host with its clock, its calendar and its service for notices in the test's hands."""

import datetime
from random import Random
from types import SimpleNamespace

from net.host.club.courier import Courier
from net.host.club.registry import ClubRegistry
from net.host.code_check import JoinCodeCheck
from net.host.loop import Host
from net.storage.club import database, members, notices
from net.storage.club.database import DAY, HOUR, Database
from net.storage.club.services import Service
from net.storage.seating.setup import TableSetup
from tests.net.hosting import CODE
from tests.net.in_memory import FakeClock, InstantWorkers, MemoryHost, MemoryTransport, any_move

FOUNDED = datetime.datetime(2027, 2, 1, 12, tzinfo=datetime.UTC)
SERVICES = {"ntfy": Service("ntfy", "ntfy://127.0.0.1/{handle}")}
LONGEST_STEP = 6 * HOUR  # any longer counts as a machine that slept


class MemoryClub(MemoryHost):
    """A device goes by its key, which is the member's name unless a test adds another."""

    def __init__(self, **usual):
        self.clock, self.transport, self.connected = FakeClock(), MemoryTransport(), set()
        self.setup = TableSetup(**{"game": "undermined", "seats": 2, "pace": 0} | usual)
        self.delivered, self.service_is_up, self.random = [], True, Random(1)
        self._start()

    def _start(self):
        self.db = Database(database.path(), self.calendar, found=True)
        self.db.run("PRAGMA synchronous = OFF")
        courier = Courier(self.db, SERVICES, "http://club.example/", self.deliver)
        self.registry = ClubRegistry(self.setup, self.db, courier, self.clock)
        self.workers, code_check = InstantWorkers(), JoinCodeCheck(CODE, False)
        parts = self.registry, self.transport, code_check, self.clock, self.workers
        self.host = Host(*parts, stalled_after=LONGEST_STEP + 60)

    def calendar(self):
        return FOUNDED + datetime.timedelta(seconds=self.clock.now)

    def deliver(self, delivery):
        if self.service_is_up:
            self.delivered.append(delivery)
            notices.mark_sent(self.db, delivery.number)
        return SimpleNamespace(poll=lambda status=int(not self.service_is_up): status)

    def notices_to(self, name):
        return [each.title for each in self.delivered if each.url.endswith(f"/{name}")]

    def restart(self, down_for=0, killed=True):
        self.db.close() if killed else self.host.close()
        self.clock.now += down_for
        self.connected.clear()
        self._start()

    def ask(self, client, /, **fields):
        self.clock.now += 0.05  # or else the host finds it too fast
        return super().ask(client, **fields)

    def join(self, *names, **fields):
        super().join(*names, **{"code": CODE} | fields)

    def enrol(self, *names):
        """With their notices on."""
        self.join(*names)
        for name in names:
            self.do(name, type="handle", service="ntfy", handle=name)
        self.work()
        self.delivered.clear()

    def key_of(self, name):
        return members.named(self.db, name).key

    def hall(self, name):
        """The member goes there."""
        self.do(name, type="leave", to_hall=True) if name in self.connected else self.join(name)
        return self.seen(name)["club"]

    def page(self, name, topic, **more):
        replies = self.ask(name, type="page", topic=topic, **more)
        return next(reply["contents"] for reply in replies if reply["type"] == "page")

    def open(self, owner, *others, game="undermined", **plan):
        """A game that has begun, and that they are all at. Returns its id."""
        seats = 1 + len(others) + len(plan.get("bots", ()))
        options = {"first": 1} if game == "undermined" else {}
        self.join(owner)
        self.do(owner, **{"type": "open", "game": game, "seats": seats, "options": options} | plan)
        table = self.seen(owner)["table"]["id"]
        self.join(*others, table=table)
        return table

    def go_home(self, *names):
        for name in names or sorted(self.connected):
            self.leave(name)
        self.work()

    def work(self):
        """Give the host the seconds that it needs for its bots, its beats and its notices."""
        idle = 0
        while idle < 2:
            before = self._progress(), len(self.delivered)
            self.wait(1.6)
            self.settle()
            idle = idle + 1 if (self._progress(), len(self.delivered)) == before else 0

    def _progress(self):
        return [table.game for table in self.registry.tables.values()]

    def let_pass(self, days=0, hours=0):
        end = self.clock.now + days * DAY + hours * HOUR
        while self.clock.now < end:
            self.clock.now = min(end, self.clock.now + LONGEST_STEP - 60)
            for guest in self.registry.guests.values():
                guest.heard = self.clock.now if guest.device in self.connected else guest.heard
            self.work()

    def play_turn(self, device):
        """At random, for as long as the table at which the device is waits for it."""
        guest = self.registry.guests[device]
        table, seat = guest.table, guest.seat
        wait = table.seats[seat].wait
        while wait and table.seats[seat].wait == wait:
            if (decision := table.owed(seat)) is None:
                self.wait(1.6)
            else:
                move = any_move(table.game, seat, self.random)
                self.do(device, type="move", decision=decision, move=move)

    def finish(self, table_id):
        self.table = self.registry.table(table_id)
        self.play_out()
        self.work()
