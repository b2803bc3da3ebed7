"""The real client at a `MemoryHost`. Whenever it speaks, the host does all that it can at once."""

import json
from unittest.mock import patch

from net import protocol
from net.client.client import Client
from net.transport.interface import Incoming
from net.transport.keys import Identity

_HOST_KEY = Identity.new().public


class MemoryConnection:
    silence = 0.0

    def __init__(self, host, name):
        self._host, self._name = host, name
        self._inbox = host.transport.sent.setdefault(name, [])

    def handshake(self, wait):
        return protocol.Welcome(key=_HOST_KEY, port=1, revision=protocol.REVISION)

    def send(self, message):
        route, address = self._name.encode(), self._host.transport.address.host
        self._host.transport.waiting.append(Incoming(route, self._name, address, [message.frame()]))
        self._host.settle()

    def receive(self, wait):
        return (
            protocol.REPLIES.validate_json(json.dumps(self._inbox.pop(0))) if self._inbox else None
        )

    def open(self, *_):
        pass

    close = redial_if_silent = stop_redialling = open


def client_at(host, name, **fields):
    """Like the host's other clients, it has its name for a key."""
    with patch("net.client.client.Connection", lambda _: MemoryConnection(host, name)):
        join = protocol.Join(name=name, **fields)
        return Client(host.transport.address, join, identity=Identity.new(), host_key=_HOST_KEY)
