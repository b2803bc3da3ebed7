"""A host with a transport and a clock in the test's hands: no socket, no thread and no sleep."""

import json

from net.host.loop import Host
from net.host.rate_limits import JoinCodeCheck
from net.host.registry import TableRegistry
from net.storage.paths import private_dir
from net.transport.address import LOOPBACK, Address
from net.transport.interface import Incoming
from tests.net.hosting import CODE


class FakeClock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


class MemoryTransport:
    address = Address(LOOPBACK)

    def __init__(self):
        self.waiting, self.sent = [], {}

    def receive(self, wait_ms):
        while self.waiting:
            yield self.waiting.pop(0)

    def send(self, route, frame):
        self.sent.setdefault(route.decode(), []).append(json.loads(frame))

    def close(self):
        pass


class MemoryHost:
    """Clients go by a name, which is also their key."""

    def __init__(self, setup):
        self.clock, self.transport = FakeClock(), MemoryTransport()
        self.registry = TableRegistry(setup, private_dir("saves", "hosted"), self.clock)
        self.table = self.registry.open(setup)
        self.host = Host(self.registry, self.transport, JoinCodeCheck(CODE, True), self.clock)

    def ask(self, client, /, **fields):
        """Send a request, and return all that its sender gets."""
        self.transport.sent.pop(client, None)
        frame = json.dumps({"v": 1} | fields).encode()
        self.transport.waiting.append(Incoming(client.encode(), client, LOOPBACK, [frame]))
        self.host.step()
        self.host.step()  # the second sends the others their updates
        return self.transport.sent.get(client, [])

    def problem(self, client, /, **fields):
        """The problem that a request is refused with, if it is."""
        errors = [reply for reply in self.ask(client, **fields) if reply["type"] == "error"]
        return errors[0]["problem"] if errors else None

    def join(self, *names, **fields):
        for name in names:
            assert self.problem(name, type="join", name=name, **fields) is None

    def close(self):
        self.host.close()
