"""Clients that are closed when the test ends."""

from contextlib import ExitStack, closing

import pytest

from net.client.client import Client
from net.protocol import Join
from net.storage.seating.setup import TableSetup
from tests.net.hosting import TIMEOUT
from tests.net.in_memory import MemoryHost


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def join(stack):
    def join(address, name="Ada", **more):
        return stack.enter_context(closing(Client(address, Join(name=name, **more), TIMEOUT)))

    return join


@pytest.fixture
def memory_host(stack):
    def memory_host(game="cities", seats=2, **more):
        setup = TableSetup(game=game, seats=seats, **{"seed": 7, "pace": 0} | more)
        return stack.enter_context(closing(MemoryHost(setup)))

    return memory_host
