"""Loads one host on loopback with people who move at random, and measures delay and memory.

Half of the tables play each game, four clients to a table, and one more table has `expert` bots
that think all the while. Then many short games are played to their end. Memory is read from /proc.
"""

import argparse
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import zmq

from core import catalog
from net.client.client import Client
from net.protocol import Join, Leave, Open
from net.transport.address import Address
from net.transport.keys import Identity

SEATS = 4
PATIENCE = 60.0
OPENINGS = 15.0  # seconds in which every seat of every Cities table is discarding at once


def megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def until(condition: Callable[[], object], clients: list[Client]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("the host stopped answering")
        for client in clients:
            client.poll()
        time.sleep(0.001)


def connect(address: Address, table: str | None = None) -> Client:
    return Client(address, Join(name="Load", table=table, watch=not table), 30, Identity.new())


def open_table(client: Client, game: str, seats: int, others: list[Client]) -> None:
    client.send(Leave(to_hall=True))
    until(lambda: client.hall, [client, *others])
    client.send(Open(game=game, seats=seats))
    until(lambda: not client.hall, [client, *others])


def move(client: Client) -> None:
    assert client.update.view is not None
    client.play(random.choice(client.update.view["decision"]["choices"])["move"])


def seat_everyone(address: Address, tables: int) -> list[Client]:
    clients: list[Client] = []
    for number in range(tables):
        owner = connect(address)
        open_table(owner, catalog.GAMES[number % len(catalog.GAMES)], SEATS, clients)
        clients += [owner, *[connect(address, owner.update.table.id) for _ in range(SEATS - 1)]]
    return clients


def delays(clients: list[Client], seconds: float, think: float) -> list[tuple[float, float]]:
    """For each move: when it was sent, and the milliseconds until its update came."""
    by_socket = {client.connection.socket: client for client in clients}
    poller = zmq.Poller()
    for socket in by_socket:
        poller.register(socket, zmq.POLLIN)
    due: dict[Client, float] = {}
    sent: dict[Client, float] = {}
    measured, end, turns = [], time.monotonic() + seconds, itertools.cycle(clients)
    while time.monotonic() < end:
        ready = [by_socket[socket] for socket, _ in poller.poll(5)]
        # Each client also gets a turn about once a second, to ping.
        late = [client for client, when in due.items() if when <= time.monotonic()]
        for client in (*ready, *late, next(turns), next(turns)):
            client.poll()
            now = time.monotonic()
            if client in sent and client.pending is None:
                measured.append((sent[client] - end + seconds, (now - sent.pop(client)) * 1000))
            if client.update.decision is None or client in sent:
                due.pop(client, None)
            elif now >= due.setdefault(client, now + random.uniform(0, 2 * think)):
                move(client)
                sent[client] = now
                del due[client]
    return measured


def report(title: str, times: list[float], of: str = "moves") -> None:
    if len(times) > 1:
        cuts = statistics.quantiles(times, n=100)
        spread = ", ".join(f"p{n} {cuts[n - 1]:.0f} ms" for n in (50, 90, 95, 99))
        print(f"{title}, {len(times)} {of}: {spread}")


def finish_games(address: Address, games: int) -> None:
    for _ in range(games):
        with closing(connect(address)) as client:
            open_table(client, "cities", 1, [])
            while client.update.decision is not None:
                move(client)
                until(lambda: client.pending is None, [client])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=3, help="mean seconds for a decision")
    parser.add_argument("--games", type=int, default=10, help="to finish; then ten times as many")
    args = parser.parse_args()
    line = "cities --seats 2 --bots expert,expert --pace 0 --bind 127.0.0.1 --port 0 --no-discovery"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-m", "net.cli.host", *line.split()],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"UC_DATA_DIR": folder},
        ) as host,
    ):
        try:
            address = Address.parse(next(s for s in host.stdout or () if "uc-join" in s).split()[1])
            threading.Thread(target=list, args=[host.stdout], daemon=True).start()  # its log
            clients = seat_everyone(address, args.tables)
            times = delays(clients, args.seconds, args.think)
            report(f"{len(clients)} clients", [delay for _, delay in times])
            report("after the openings", [delay for when, delay in times if when > OPENINGS])
            print(f"host memory under load: {megabytes(host.pid):.0f} MB", flush=True)
            for client in clients:
                client.close(for_good=True)
            for done, more in ((args.games, args.games), (args.games * 10, args.games * 9)):
                finish_games(address, more)
                print(f"after {done} finished games: {megabytes(host.pid):.0f} MB", flush=True)
        finally:
            host.terminate()
            host.wait()


if __name__ == "__main__":
    main()
