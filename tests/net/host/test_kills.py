"""A real host process, killed again and again."""

import json
import random
import socket
import sqlite3
import time
from contextlib import closing

from net.transport.address import LOOPBACK, Address
from net.transport.sockets import PORT_OFFSET
from tests.net.hosting import until
from tests.test_commands import LOCAL, command, started

KILLS = 50


def free_port():
    """Not one that the system hands out, or a client could take it while the host is down."""
    ports = random.sample(range(20_000, 22_000), 50)
    return next(port for port in ports if is_free(port) and is_free(port + PORT_OFFSET))


def is_free(port):
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def test_no_acknowledged_move_is_lost_or_doubled(join, data_dir, monkeypatch):
    monkeypatch.setattr("net.client.client._PING_EVERY", 0.1)
    address, chance = Address(LOOPBACK, free_port()), random.Random(1)
    line = command(f"uc-host cities --seats 4 {LOCAL} --port {address.port} --code KELP")
    names, clients, sent, acknowledged = ["A", "B", "C", "D"], [], {}, [0] * 4

    def play_on():
        for client in clients:
            client.poll(0.001)
            update = client.update
            if update.decision is not None:
                assert update.decision >= acknowledged[update.seat]
                acknowledged[update.seat] = update.decision
                move = chance.choice(update.view["decision"]["choices"])["move"]
                client.play(sent.setdefault((update.seat, update.decision), move))

    for life in range(KILLS + 1):
        with started(line) as host:
            assert any("uc-join" in said for said in host.stdout), f"no start in life {life}"
            clients.extend(join(address, name, code="KELP") for name in names[len(clients) :])
            if life % 10 == 5:  # a client restarts too, and gets its own seat back
                seat = life % 4
                clients[seat].disconnect()
                clients[seat] = join(address, names[seat])
                assert clients[seat].update.seat == seat
            before = len(sent)
            until(lambda: play_on() or len(sent) > before)  # noqa: B023
            if life == KILLS:
                until(lambda: all(client.pending is None for client in clients), *clients)
            time.sleep(chance.random() * 0.03)  # the kill lands before, in or after the write
            host.kill()
            host.stdout.read()  # on Windows the command is a launcher, which dies before its Python
            until(lambda: is_free(address.port))

    [path] = (data_dir / "saves" / "hosted").glob("*.ucsave")
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT seat, move FROM moves ORDER BY number").fetchall()
    assert len(rows) > KILLS
    for seat in range(4):
        stored = [json.loads(move) for mover, move in rows if mover == seat]
        assert stored == [move for (mover, _), move in sorted(sent.items()) if mover == seat]
