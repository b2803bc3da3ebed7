"""A real host on loopback, in a thread, for the length of a `with` block."""

import json
import os
import random
import threading
import time
from contextlib import contextmanager
from multiprocessing import resource_tracker

import zmq

from ai.coach.game_coach import coach_for
from net.host.code_check import JoinCodeCheck
from net.host.process.startup import listen
from net.host.registry import TableRegistry
from net.host.table import Table
from net.host.table import moves as table_moves
from net.host.table.seats import sit
from net.host.table.store import TableStore
from net.protocol import Error
from net.storage.paths import private_dir
from net.storage.saves.save_file import file_name
from net.storage.seating.setup import TableSetup
from net.transport.address import LOOPBACK, Address
from net.transport.keys import Identity, host_identity

# Seconds; only a failing test waits this long. Under Wine a new process needs 20 to start.
TIMEOUT = 240  # seconds. The bots think at a low priority, so they wait while other tests run.
CODE = "KELP42"


def table(seats=2, bots=(), game="cities", clock=lambda: 0, folder="hosted", **more):
    setup = TableSetup(game=game, seats=seats, bots=list(bots), **{"seed": 7, "pace": 0} | more)
    return Table.open(setup, TableStore(private_dir("saves", folder)), clock)


def registry_of(*tables):
    registry = TableRegistry(tables[0].seating.setup, private_dir("saves", "hosted"))
    for each in tables:
        registry.add(each)
    return registry


@contextmanager
def hosting(held, port=0, needs_code=False, identity=None, web_link=""):
    """`held` is a table or a hall."""
    if os.name == "posix":  # it can't be started once an app has taken over stderr
        resource_tracker.ensure_running()
    registry, code_check = (
        held if isinstance(held, TableRegistry) else registry_of(held),
        JoinCodeCheck(CODE, not needs_code),
    )
    host = listen(registry, Address(LOOPBACK, port), identity or host_identity(), code_check)
    host.updates.invitation = (
        f"uc-join reef.local --code {CODE}"  # the real port would change snapshots
    )
    host.updates.web_link = web_link
    stop = threading.Event()
    thread = threading.Thread(target=host.serve, args=(stop,))
    thread.start()
    try:
        yield host.address
    finally:
        stop.set()
        thread.join()


def until(condition, *clients):
    """Keep the clients listening until the condition holds."""
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        for client in clients:
            client.poll(0.01)
        if not clients:
            time.sleep(0.01)


def first_move(view):
    return view["decision"]["choices"][0]["move"]


class Raw:
    """A client written from the protocol's description, which sends whatever it is told to."""

    def __init__(self, address, encrypted=True, identity=None, routing_id=None):
        self._routing_id = routing_id
        self.socket = self._dealer()
        self.socket.connect(f"tcp://{address}")
        if encrypted:
            welcome, own = self.ask(type="hello"), identity or Identity.new()
            self.close()
            self.socket = self._dealer()
            self.socket.curve_serverkey = welcome["key"].encode()
            self.socket.curve_publickey = own.public.encode()
            self.socket.curve_secretkey = own.secret.encode()
            self.socket.connect(f"tcp://{address.host}:{welcome['port']}")

    def _dealer(self):
        socket = zmq.Context.instance().socket(zmq.DEALER)
        socket.linger, socket.rcvtimeo = 0, TIMEOUT * 1000
        if self._routing_id:
            socket.routing_id, socket.reconnect_ivl = self._routing_id, -1
        return socket

    def tell(self, *frames, **fields):
        self.socket.send_multipart(frames or [json.dumps({"v": 1} | fields).encode()])

    def ask(self, *frames, **fields):
        self.tell(*frames, **fields)
        return self.socket.recv_json()

    def close(self):
        self.socket.close()


def refusal_to(client):
    """The next error that the client gets."""
    errors = []
    until(lambda: errors.extend(n for n in client.poll(0.01) if isinstance(n, Error)) or errors)
    return errors[0]


def played(game="cities", turns=9999, people=("Ada", "Bo"), bots=(), **more):
    """The path of a save in which every seat has moved at random, to the end or to a turn."""
    held, chance = table(len(people) + len(bots), bots, game, **more), random.Random(1)
    for name in people:
        sit(held, name, name)
    while (seats := held.game.waiting()) and held.game.turn < turns:
        moves = held.game.choices(seats[0])
        moves = coach_for(held.game).hint_moves(held.game, seats[0]) or moves
        table_moves.play(held, seats[0], held.owed(seats[0]), chance.choice(moves))
    held.close(for_good=False)
    return private_dir("saves", more.get("folder", "hosted")) / file_name(game, held.id)
