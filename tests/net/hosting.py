"""A real host on loopback, in a thread, for the length of a `with` block."""

import threading
import time
from contextlib import contextmanager
from multiprocessing import resource_tracker

from net.address import LOOPBACK, Address
from net.host import Host
from net.table import Table, TableSetup

PATIENCE = 60  # seconds; only a failing test waits this long


def table(seats=2, bots=(), game="cities", **more):
    return Table(TableSetup(game=game, seats=seats, bots=list(bots), seed=7, pace=0, **more))


@contextmanager
def hosting(table, port=0):
    resource_tracker.ensure_running()  # it can't be started once an app has taken over stderr
    host, stop = Host(table, Address(LOOPBACK, port)), threading.Event()
    thread = threading.Thread(target=host.serve, args=(stop,))
    thread.start()
    try:
        yield host.address
    finally:
        stop.set()
        thread.join()


def until(condition, *clients):
    """Keep the clients listening until the condition holds."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        for client in clients:
            client.poll(0.01)
        if not clients:
            time.sleep(0.01)
