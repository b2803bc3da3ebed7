"""Light clients for loading a host, so that the delays are the host's and not their own.

They speak version 1 of the protocol as plain JSON, and so can load an earlier release too.
"""

import heapq
import json
import os
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import zmq
from pydantic_core import from_json

from net.transport.address import Address
from net.transport.keys import Identity

PATIENCE = 60.0  # seconds

Reply = dict[str, Any]


class RunningHost(NamedTuple):
    address: Address
    process: int

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024


@contextmanager
def running_host(
    arguments: str, folder: str, python: str = sys.executable
) -> Iterator[RunningHost]:
    line = [python, "-P", "-m", "net.cli.host", *arguments.split()]
    line += ["--bind", "127.0.0.1", "--port", "0", "--no-discovery"]
    variables = os.environ | {"UC_DATA_DIR": folder}
    with subprocess.Popen(
        line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=variables
    ) as host:
        try:
            address = Address.parse(next(s for s in host.stdout or () if "uc-join" in s).split()[1])
            threading.Thread(target=list, args=[host.stdout], daemon=True).start()  # its log
            yield RunningHost(address, host.pid)
        finally:
            host.terminate()
            host.wait()


class LightClient:
    def __init__(self, address: Address, identity: Identity | None = None) -> None:
        own = identity or Identity.new()
        context: zmq.Context[zmq.Socket[bytes]] = zmq.Context.instance()
        with context.socket(zmq.DEALER) as plain:
            plain.connect(f"tcp://{address}")
            plain.send_json({"v": 1, "type": "hello"})
            welcome = json.loads(plain.recv())
        self.socket: zmq.Socket[bytes] = context.socket(zmq.DEALER)
        self.socket.linger, self.socket.rcvtimeo = 0, int(PATIENCE * 1000)
        self.socket.curve_serverkey = welcome["key"].encode()
        self.socket.curve_publickey = own.public.encode()
        self.socket.curve_secretkey = own.secret.encode()
        self.socket.connect(f"tcp://{address.host}:{welcome['port']}")
        self.update: Reply = {}
        self.plays = True  # or else a bot does, for it

    def send(self, kind: str, **fields: object) -> None:
        self.socket.send_json({"v": 1, "type": kind, **fields})

    def take(self, frame: bytes) -> Reply:
        reply: Reply = from_json(frame)
        self.update = reply if reply["type"] == "update" else self.update
        return reply

    def ask(self, kind: str, answer: str, **fields: object) -> Reply:
        """Returns the next reply of the type `answer`."""
        self.send(kind, **fields)
        while (reply := self.take(self.socket.recv()))["type"] != answer:
            if reply["type"] == "error":
                sys.exit(f"{kind} was refused: {reply['reason']}")
        return reply

    def move(self) -> None:
        move = random.choice(self.update["view"]["decision"]["choices"])["move"]
        self.send("move", decision=self.update["decision"], move=move)


def delays(clients: list[LightClient], seconds: float, think: float) -> list[float]:
    """Each moves at random, and pings once a second. Returns the milliseconds of each move.

    That is the time until its sender has the update. Frames are read before any is parsed.
    """
    by_socket = {client.socket: number for number, client in enumerate(clients)}
    poller, start = zmq.Poller(), time.monotonic()
    for socket in by_socket:
        poller.register(socket, zmq.POLLIN)
    plans = [(start + random.random(), number, "ping") for number in range(len(clients))]
    plans += [(start + random.uniform(0, 2 * think), n, "move") for n in range(len(clients))]
    heapq.heapify(plans)
    planned, sent, measured = set(range(len(clients))), dict[int, tuple[float, int]](), []
    while (now := time.monotonic()) < start + seconds:
        ready = poller.poll(max(0, int((plans[0][0] - now) * 1000) + 1))
        frames = [(by_socket[socket], socket.recv(), time.monotonic()) for socket, _ in ready]
        for number, frame, arrived in frames:
            reply, update = clients[number].take(frame), clients[number].update
            if number in sent and (
                reply["type"] == "error" or update["decision"] != sent[number][1]
            ):
                measured.append((arrived - sent.pop(number)[0]) * 1000)
            if update["decision"] is not None and number not in planned and number not in sent:
                planned.add(number)
                heapq.heappush(plans, (arrived + random.uniform(0, 2 * think), number, "move"))
        while plans[0][0] <= time.monotonic():
            when, number, kind = heapq.heappop(plans)
            if kind == "ping":
                clients[number].send("ping")
                heapq.heappush(plans, (when + 1, number, "ping"))
                continue
            planned.discard(number)
            if (decision := clients[number].update["decision"]) is not None and clients[
                number
            ].plays:
                sent[number] = time.monotonic(), decision
                clients[number].move()
    return measured


def report(title: str, times: list[float], of: str = "moves") -> None:
    if len(times) > 1:
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        spread = ", ".join(f"p{n} {cuts[n - 1]:.1f} ms" for n in (50, 90, 95, 99))
        print(f"{title}, {len(times)} {of}: {spread}", flush=True)


def seat_everyone(clients: list[LightClient], games: list[str], seats: int = 4) -> None:
    """Those who are in the hall sit down, at tables of each game in turn."""
    for number, first in enumerate(range(0, len(clients), seats)):
        owner, *others = clients[first : first + seats]
        opened = owner.ask("open", "update", game=games[number % len(games)], seats=seats)
        for client in others:
            client.ask("join", "update", name="Load", table=opened["table"]["id"])
        for client in clients if number % 10 == 9 else ():  # or else the first would drop out
            client.ask("ping", "pong")
    for client in clients:
        client.ask("ping", "pong")


def keep_bots_thinking(client: LightClient) -> None:
    """It opens one more table, and has a bot play for it there."""
    client.ask("open", "update", game="cities", seats=4, bots=["hard"] * 3)
    client.ask("hand-over", "update", seat=0, level="normal")  # a club allows no other
    client.plays = False
