"""Making sure of the host before it is told anything, and of which player has come back."""

import pytest

from net import protocol
from net.client.client import Client
from net.client.errors import CodeRefused, JoinError, WhichPlayer
from net.host import code_check, requests
from net.host.code_check import JoinCodeCheck
from net.protocol import HandOver, Join, Leave, Refusal
from net.transport.code_exchange import CodeExchange
from tests.net.hosting import CODE, TIMEOUT, hosting, table, until

PEER = "192.168.1.9"


@pytest.fixture
def heard(monkeypatch):
    """Every request that reaches a host."""
    seen, handle = [], requests.handle
    monkeypatch.setattr(requests, "handle", lambda *args: seen.append(args[1]) or handle(*args))
    return seen


@pytest.mark.parametrize("bluff", ["00" * 32, "the client's own proof"])
def test_whoever_poses_as_the_host_learns_no_code_and_no_name(
    stack, join, heard, monkeypatch, data_dir, bluff
):
    def accept_anything(_, key, proof, *more):
        return bluff if bluff.isdigit() else proof

    monkeypatch.setattr(JoinCodeCheck, "finish_exchange", accept_anything)
    with pytest.raises(JoinError, match="posing as the host"):
        join(stack.enter_context(hosting(table())), "Adalovelace", code="SECRET")
    assert [request.type for request in heard] == ["verify", "prove"]
    sent = b"".join(request.frame() for request in heard).lower()
    assert not any(word in sent for word in (b"secret", b"secret".hex().encode(), b"adalovelace"))
    assert not list((data_dir / "keys").glob("met-*"))


def exchange(check, code, key_shown="real", now=0):
    """Whether a client that was shown this key of the host ends up trusting it."""
    client = CodeExchange("client", code, key_shown)
    proofs = client.proofs(check.begin_exchange("key", client.message, "real", PEER, now))
    return check.finish_exchange("key", proofs["client"], PEER, now) == proofs["host"]


def test_passing_the_exchange_on_to_the_real_host_gains_nothing():
    check = JoinCodeCheck(CODE, False)
    assert exchange(check, " kelp-42")
    with pytest.raises(Refusal, match="wrong"):
        exchange(check, CODE, key_shown="the poser's")


def test_exchanges_and_joins_share_one_limit_on_guesses():
    check = JoinCodeCheck(CODE, False)
    for guess in range(code_check.GUESSES):
        with pytest.raises(Refusal, match="is wrong"):
            exchange(check, "guess") if guess % 2 else check.check("guess", PEER, 0)
    with pytest.raises(Refusal, match="too many wrong codes"):
        exchange(check, CODE)
    assert exchange(check, CODE, now=code_check.GUESS_PAUSE)


def test_unfinished_exchanges_are_limited_and_a_false_message_is_a_wrong_guess(monkeypatch):
    monkeypatch.setattr(code_check, "OPEN_EXCHANGES", 2)
    check = JoinCodeCheck(CODE, False)
    assert all(exchange(check, CODE) for _ in range(3))
    for key in "ab":
        check.begin_exchange(key, "41ff", "real", PEER, 0)
    with pytest.raises(Refusal, match="too many are joining"):
        check.begin_exchange("c", "41ff", "real", PEER, 0)
    with pytest.raises(Refusal, match="is wrong"):
        check.finish_exchange("a", "00", PEER, 0)


def test_unknown_host_elsewhere_is_told_nothing_without_a_code(stack, join, heard, monkeypatch):
    address = stack.enter_context(hosting(table()))
    monkeypatch.setattr("ipaddress.IPv4Address.is_loopback", False)
    with pytest.raises(CodeRefused, match="needs the code"):
        join(address)
    assert heard == []
    join(address, code=CODE).close()
    assert join(address).hall is None


def test_seat_outlasts_a_change_of_code_and_the_old_one_is_not_sent(stack, join, heard):
    address = stack.enter_context(hosting(table(1), needs_code=True))
    join(address, code=CODE).close()
    heard.clear()
    assert join(address, code="last week's").update.seat == 0
    assert [request.code for request in heard if request.type == "join"] == [None]


@pytest.fixture
def namesakes(stack, join):
    """Two terminals of one account have played as Ada."""
    address = stack.enter_context(hosting(table(3, ["easy"])))
    clients = [join(address), join(address)]
    until(lambda: clients[0].update.table.started, *clients)
    return address, clients


def question_for(address):
    with pytest.raises(WhichPlayer) as raised:
        Client(address, Join(name="Ada"), TIMEOUT)
    return {p.seats[0].name if p.seats else None: p.key for p in raised.value.players}


@pytest.mark.parametrize(("picked", "seat"), [("Ada", 0), ("Ada 2", 1), (None, None)])
def test_namesake_is_asked_who_they_are_before_any_hand_is_sent(namesakes, heard, picked, seat):
    address, clients = namesakes
    for client in clients:
        client.disconnect()
    players = question_for(address)
    assert list(players) == ["Ada", "Ada 2", None]
    assert "join" not in [request.type for request in heard]
    back = Client(address, Join(name="Ada", watch_if_late=True), TIMEOUT, player=players[picked])
    assert back.update.seat == seat
    back.close()


def test_namesake_is_not_asked_while_the_other_plays_on(namesakes, join):
    address, clients = namesakes
    clients[1].disconnect()
    assert join(address).update.seat == 1


@pytest.mark.parametrize("gone", [0, 1])
def test_namesake_who_has_left_for_good_does_not_get_the_others_seat(namesakes, gone):
    address, clients = namesakes
    assert clients[gone].give_up(TIMEOUT) is None
    for client in clients:
        client.disconnect()
    assert list(question_for(address)) == [["Ada 2", None], ["Ada", None]][gone]


def test_client_that_reconnects_by_itself_leaves_its_stand_in_playing(stack, join, heard):
    held = table(2)
    address = stack.enter_context(hosting(held))
    ada, bo = join(address), join(address, "Bo")
    bo.send(HandOver(seat=1))
    until(lambda: bo.update.table.seats[1].bot, ada, bo)
    bo.send(Leave())  # the host forgets it, as after a silence
    until(lambda: [request.type for request in heard].count("join") > 2, ada, bo)
    until(lambda: not held.attendance.away, ada, bo)
    assert held.seats[1].level == "normal"


def test_bot_that_takes_over_the_key_of_a_killed_app_gets_its_samples(stack, join):
    address = stack.enter_context(hosting(table(1)))
    join(address).disconnect()
    assert join(address, samples=True).update.sample is not None


@pytest.mark.parametrize(("by", "advice"), [(1, "update the host"), (-1, "update this app")])
def test_mismatch_of_versions_says_which_side_to_update(by, advice, monkeypatch):
    with hosting(table()) as address:
        monkeypatch.setattr("net.protocol.REVISION", protocol.REVISION + by)
        with pytest.raises(JoinError, match=advice):
            Client(address, Join(name="Ada"), TIMEOUT)
