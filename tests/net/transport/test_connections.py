"""What one connection, or a crowd of them, can do to a host."""

import errno
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from net.host.table.seats import sit
from net.protocol import Chat, Refusal
from net.transport.address import Address
from net.transport.connections import room_for_connections
from net.transport.keys import Identity
from tests.net.hosting import TIMEOUT, Raw, hosting, table, until
from tests.test_commands import LOCAL, command, started

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc, or needs TCP_INFO")


@pytest.fixture
def raw(stack):
    return lambda *given, **more: stack.enter_context(closing(Raw(*given, **more)))


@pytest.mark.posix
def test_client_that_comes_back_with_its_routing_id_is_answered(stack, raw):
    address, ada = stack.enter_context(hosting(table())), Identity.new()
    for _ in range(3):  # the old connections stay open, as after a lost link
        client = raw(address, identity=ada, routing_id=b"ada")
        assert client.ask(type="join", name="Ada")["seat"] == 0


def test_host_outlives_hanging_up_on_a_connection(stack, raw):
    address, ada = stack.enter_context(hosting(table())), Identity.new()
    assert raw(address, identity=ada, routing_id=b"ada").ask(type="join", name="Ada")["seat"] == 0
    assert raw(address, identity=ada).ask(type="join", name="Ada")["seat"] == 0


def test_routing_id_of_a_player_who_has_gone_brings_none_of_her_updates(stack, raw, join):
    held = table()
    address = stack.enter_context(hosting(held))
    bo, ada = join(address, "Bo"), raw(address, routing_id=b"ada")
    assert ada.ask(type="join", name="Ada")["view"]["hand"]
    ada.close()

    def claims_the_id():
        thief = raw(address, routing_id=b"ada")
        thief.tell(type="ping")
        return thief if thief.socket.poll(500) else None

    while (thief := claims_the_id()) is None:
        bo.poll()
    assert thief.socket.recv_json()["problem"] == "not-joined"
    bo.send(Chat(text="this changes the table"))
    until(lambda: bo.update.chat, bo)
    assert thief.ask(type="ping")["type"] == "error"


def greeted(address):
    """A TCP connection that has shaken hands as a DEALER."""
    tcp = socket.create_connection(address, TIMEOUT)
    ready = b"\x05READY\x0bSocket-Type\0\0\0\x06DEALER"
    greeting = (b"\xff" + bytes(8) + b"\x7f\x03\x00NULL").ljust(64, b"\0")
    tcp.sendall(greeting + bytes([4, len(ready)]) + ready)
    return tcp


@on_linux
@pytest.mark.parametrize("size", [0, 60_000, 1_000_000])
def test_host_hangs_up_on_a_message_that_never_ends(size, stack, join):
    address = stack.enter_context(hosting(table()))
    frame = b"\x03" + size.to_bytes(8) + bytes(size)  # more frames follow
    megabyte = frame * (1_000_009 // len(frame))
    with greeted(address) as tcp, suppress(ConnectionError):
        tcp.sendall(megabyte * 3)
        while tcp.recv(999):  # it raises an error if the host never hangs up
            pass
    assert join(address).update.seat == 0


def limited_host(stack, limit):
    line = command(f"uc-host cities --seats 1 {LOCAL} --port 0 --code KELP")
    process = stack.enter_context(started(["sh", "-c", f'ulimit {limit}; exec "$@"', "", *line]))
    invitation = next(said for said in process.stdout if "uc-join" in said)
    return process, Address.parse(invitation.split()[1])


@on_linux
def test_host_raises_its_limit_on_open_files(stack):
    process, _ = limited_host(stack, "-Sn 256")
    limits = Path(f"/proc/{process.pid}/limits").read_text()
    soft, hard = map(int, limits.partition("Max open files")[2].split()[:2])
    assert soft == min(hard, 4096)


@on_linux
def test_idle_connections_over_a_hard_limit_keep_nobody_out(stack, join):
    room_for_connections()
    _, address = limited_host(stack, "-n 256")
    for _ in range(400):
        stack.enter_context(greeted(address))
    assert join(address, code="KELP").update.table.started


@on_linux
def test_client_over_the_limit_is_told_so(stack, raw):
    _, address = limited_host(stack, "-n 96")
    answers = [raw(address).ask(type="join", name="A", code="KELP", watch=True) for _ in range(37)]
    assert [answer.get("reason") for answer in answers[-2:]] == [
        None,
        "the host has its 36 clients",
    ]


def test_refusal_names_no_path_of_the_host(monkeypatch, data_dir):
    def no_more_files(path, *_):
        raise OSError(errno.EMFILE, "Too many open files", str(path))

    held = table(1)
    monkeypatch.setattr(Path, "touch", no_more_files)
    with pytest.raises(Refusal, match="Too many open files") as refusal:
        sit(held, "ada", "Ada")
    assert data_dir.name not in str(refusal.value)
