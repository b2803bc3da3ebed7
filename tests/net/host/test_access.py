"""Getting in, the limits, and what a client is never sent."""

import errno
import json
import random
import socket
import stat
import threading
from contextlib import closing, suppress
from itertools import takewhile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from net.client.client import Client
from net.client.errors import CodeRefused, JoinError, KeyChanged
from net.host import code_check, rate_limits
from net.protocol import REQUESTS, Join, Open
from net.transport.keys import Identity
from tests.net.hosting import (
    CODE,
    TIMEOUT,
    Raw,
    first_move,
    hosting,
    refusal_to,
    table,
    until,
)


def test_code_is_needed_and_read_as_people_type_it(stack, join):
    address = stack.enter_context(hosting(table(), needs_code=True))
    with pytest.raises(CodeRefused, match="needs the code"):
        join(address)
    with pytest.raises(CodeRefused, match="wrong"):
        join(address, code="KELP43")
    assert join(address, code=" kelp-42 ").update.seat == 0


def test_guesses_are_limited_but_a_seated_player_is_not_locked_out(stack, join):
    address = stack.enter_context(hosting(table(1), needs_code=True))
    join(address, code=CODE).close()
    for _ in range(code_check.GUESSES):
        with pytest.raises(CodeRefused, match="wrong"):
            join(address, "Eve", code="guess")
    with pytest.raises(CodeRefused, match="too many"):
        join(address, "Eve", code=CODE)
    assert join(address).update.seat == 0


def test_changed_host_key_is_a_warning_until_it_is_trusted(join):
    with hosting(table()) as address:
        join(address).close()
    with hosting(table(), address.port, identity=Identity.new()):
        with pytest.raises(KeyChanged, match="has changed"):
            join(address)
        Client(address, Join(name="Ada"), TIMEOUT, trust=True).close()
        assert join(address).hall is None


def test_player_with_a_full_disk_gets_the_seat_back(stack, join, data_dir, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    address = stack.enter_context(hosting(table()))
    join(address).close()
    monkeypatch.setattr("net.storage.paths.os.fsync", full)
    assert join(address).update.seat == 0
    with pytest.raises(JoinError, match="No space left"):
        join(address, "Newcomer")
    assert not list((data_dir / "keys").glob("*.tmp"))


@pytest.mark.posix
def test_key_files_are_private(stack, join, data_dir):
    join(stack.enter_context(hosting(table())))
    files = [path for path in (data_dir / "keys").iterdir() if path.suffix != ".lock"]
    assert len(files) == 3
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE((data_dir / "keys").stat().st_mode) == 0o700


def test_nothing_readable_crosses_the_wire(stack, join):
    ada = join(stack.enter_context(hosting(table(1))), "Adalovelace", code=CODE)
    tap = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    upstream, seen = socket.create_connection(("127.0.0.1", ada.connection.welcome.port)), []

    def pump(source, sink):
        with source:
            while data := source.recv(65536):
                seen.append(data)
                sink.sendall(data)

    tapped = ada.connection.welcome.model_copy(update={"port": tap.getsockname()[1]})
    ada.connection.open(tapped, ada.connection.identity)
    inner = tap.accept()[0]
    for ends in ((inner, upstream), (upstream, inner)):
        threading.Thread(target=quietly(pump), args=ends, daemon=True).start()
    serial = ada.update.serial
    ada.send(ada.joined)
    until(lambda: ada.update.serial > serial, ada)
    wire = b"".join(seen)
    assert len(wire) > 10_000
    assert not any(word in wire for word in (b"Adalovelace", CODE.encode(), b"hand"))


def quietly(function):
    def run(*arguments):
        with suppress(OSError):
            function(*arguments)

    return run


def test_open_port_takes_no_join(stack):
    handshake = stack.enter_context(
        closing(Raw(stack.enter_context(hosting(table())), encrypted=False))
    )
    assert handshake.ask(type="join", name="Eve")["problem"] == "not-allowed"
    assert handshake.ask(type="hello", v=2)["reason"].endswith("update the host")


def test_tables_and_clients_are_limited(stack, join, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_TABLES", 1)
    ada = join(address := stack.enter_context(hosting(table())))
    ada.send(Open(game="cities", seats=2))
    assert "1 tables" in refusal_to(ada).reason
    monkeypatch.setattr(rate_limits, "MAX_CLIENTS", 1)
    with pytest.raises(JoinError, match="1 clients"):
        join(address, "Bo")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"type": "chat", "text": "x" * 501}, "500"), ({"type": "join", "name": "x" * 25}, "24")],
)
def test_long_text_is_refused(stack, fields, cause):
    raw = stack.enter_context(closing(Raw(stack.enter_context(hosting(table())))))
    assert cause in raw.ask(**fields)["reason"]


def test_flood_is_refused_and_allowed_again_later():
    limiter = rate_limits.RateLimiter(rate_limits.MESSAGE_BURST, rate_limits.MESSAGES_PER_SECOND)
    for _ in range(rate_limits.MESSAGE_BURST):
        assert limiter.left("eve", now=0)
        limiter.spend("eve")
    assert (limiter.left("eve", 0), limiter.left("ada", 0), limiter.left("eve", 1)) == (
        False,
        True,
        True,
    )


def test_flooding_client_is_told_so(stack):
    raw = stack.enter_context(closing(Raw(stack.enter_context(hosting(table())))))
    raw.ask(type="join", name="Eve")
    assert any(raw.ask(type="ping").get("problem") == "too-fast" for _ in range(5000))


def test_client_that_never_reads_delays_nobody(stack, join, monkeypatch):
    monkeypatch.setattr("net.host.registry.AWAY_AFTER", TIMEOUT * 10)
    held = table(1)
    ada = join(address := stack.enter_context(hosting(held)))
    frozen = stack.enter_context(closing(Raw(address)))
    frozen.socket.rcvhwm = 1
    frozen.tell(type="join", name="Eve", watch=True)
    while not ada.update.view["over"]:
        ada.play(first_move(ada.update.view))
        until(lambda: ada.pending is None, ada)
    assert held.over


WORDS = st.text(max_size=8) | st.sampled_from(["cities", "undermined", "easy"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)
SCHEMAS = REQUESTS.json_schema()["$defs"].values()
MESSAGES = st.one_of(
    st.fixed_dictionaries(
        {"v": st.just(1), "type": st.just(schema["properties"]["type"]["const"])},
        optional=dict.fromkeys(sorted(set(schema["properties"]) - {"v", "type"}), VALUES),
    )
    for schema in SCHEMAS
)


def test_generated_messages_from_an_onlooker_cause_no_fault_and_change_no_game(
    stack, join, caplog, monkeypatch
):
    monkeypatch.setattr(rate_limits, "MESSAGE_BURST", 10**6)
    held = table(1)
    join(address := stack.enter_context(hosting(held)))
    raw, before = stack.enter_context(closing(Raw(address))), held.game.dump()

    @settings(
        max_examples=300,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(MESSAGES.map(lambda fields: json.dumps(fields).encode()) | st.binary(max_size=30))
    def send(frame):
        raw.tell(type="join", name="Eve", watch=True, table=held.id)
        raw.tell(frame)
        raw.tell(type="ping", v=99)
        while "protocol 99" not in raw.socket.recv_json().get("reason", ""):
            pass

    send()
    assert held.game.dump() == before
    assert "fault" not in caplog.text


def test_move_counts_for_the_senders_seat_whatever_it_claims(stack, join):
    held = table()
    join(address := stack.enter_context(hosting(held)))
    raw = stack.enter_context(closing(Raw(address)))
    raw.ask(type="join", name="Bo")
    reply = raw.ask(type="move", seat=0, decision=0, move=held.game.choices(0)[0])
    assert (reply["problem"], held.seats[0].decision) == ("illegal", 0)


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_all_that_a_client_receives_in_a_game_holds_no_secret(stack, game, monkeypatch):
    """Each update must equal the one from a world with every secret redrawn."""
    monkeypatch.setattr("net.host.registry.AWAY_AFTER", TIMEOUT * 10)
    held, chance = table(game=game, seed=0x5EC2E7C0DE), random.Random(1)
    address = stack.enter_context(hosting(held))
    seats = [stack.enter_context(closing(Raw(address))) for _ in range(2)]
    record, log = [seats[0].ask(type="join", name="Ada")], []
    seats[1].ask(type="join", name="Bo")

    def drain(raw):
        raw.tell(type="ping")
        return list(takewhile(lambda m: m["type"] != "pong", iter(raw.socket.recv_json, None)))

    monkeypatch.setattr(rate_limits.RateLimiter, "spend", lambda *_: None)
    while waiting := held.game.waiting():
        seat = waiting[0]
        moves = held.game.choices(seat)
        move = moves[0] if chance.random() < 0.8 else chance.choice(moves)
        seats[seat].tell(type="move", decision=held.owed(seat), move=move)
        heard = {other: drain(seats[other]) for other in (seat, 1 - seat)}[0]
        record += heard
        for update in heard:
            log[update["log_start"] :] = update["log"]
        if heard and not heard[-1]["view"].get("reacting"):
            assert heard[-1]["view"] == held.game.sample(0, 1).view(0).model_dump(mode="json")
            assert str(held.game.state.chance.state) not in json.dumps(heard)
    assert log == [line.model_dump(mode="json") for line in held.game.sample(0, 1).log(0)]
    text = json.dumps(record)
    assert not any(secret in text for secret in (str(0x5EC2E7C0DE), held.seats[1].key))
    assert all(update["sample"] is None for update in record)
