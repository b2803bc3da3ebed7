"""Clients that are closed when the test ends."""

from contextlib import ExitStack, closing

import pytest

from net.client.client import Client
from net.protocol import Join
from tests.net.hosting import TIMEOUT


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def join(stack):
    def join(address, name="Ada", **more):
        return stack.enter_context(closing(Client(address, Join(name=name, **more), TIMEOUT)))

    return join
