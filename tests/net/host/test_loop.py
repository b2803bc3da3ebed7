"""A real host and real clients, over loopback."""

import json
import multiprocessing
from contextlib import closing

import pytest

import ai
import core
from net.client.bot_client import HostLost, play_seat
from net.client.client import Client, Status
from net.client.errors import JoinError
from net.host import registry as hall_module
from net.host.table.info import table_info
from net.protocol import Join, Start
from net.transport.address import LOOPBACK, Address
from net.transport.keys import Identity
from tests.net.hosting import TIMEOUT, Raw, first_move, hosting, refusal_to, table, until


@pytest.fixture
def playing(stack, join):
    """A started game, a raw client in seat 1, and its first update."""
    held = table()
    address = stack.enter_context(hosting(held))
    join(address)
    raw = stack.enter_context(closing(Raw(address)))
    return held, raw, raw.ask(type="join", name="Bo")


def test_table_starts_when_full_and_each_sees_only_their_own_hand(stack, join):
    held = table()
    address = stack.enter_context(hosting(held))
    ada = join(address)
    assert ada.update.view is None
    bo, onlooker = join(address, "Bo"), join(address, "Cy", watch=True)
    until(lambda: ada.update.view, ada)
    for seat, client in ((0, ada), (1, bo), (None, onlooker)):
        assert client.update.view == held.game.view(seat).model_dump(mode="json")
        assert client.log == held.game.log(seat)
        assert client.update.sample is None
    assert onlooker.update.view["hand"] == []


def test_only_the_owner_fills_the_table_with_bots(stack, join):
    address = stack.enter_context(hosting(table(4)))
    ada, bo = join(address), join(address, "Bo")
    bo.send(Start())
    assert "owner" in refusal_to(bo).reason
    ada.send(Start(level="random"))
    until(lambda: bo.update.view, bo)
    assert [seat.bot for seat in bo.update.table.seats] == [None, None, "random", "random"]


def test_leaving_the_lobby_frees_the_seat_and_passes_on_the_table(stack, join):
    address = stack.enter_context(hosting(table(3)))
    ada, bo = join(address), join(address, "Bo")
    ada.close()
    until(lambda: bo.update.table.owner == 1, bo)
    assert bo.update.table.seats[0].name is None


def test_same_name_twice_is_two_players_and_a_third_lands_in_the_hall(stack, join):
    address = stack.enter_context(hosting(table()))
    join(address)
    assert [seat.name for seat in join(address).update.table.seats] == ["Ada", "Ada 2"]
    assert [info.started for info in join(address).hall.tables] == [True]


def test_player_who_left_gets_the_seat_back_and_nobody_else_does(stack, join):
    address = stack.enter_context(hosting(table()))
    ada, bo = join(address), join(address, "Bo")
    hand = bo.update.view["hand"]
    bo.close()
    until(lambda: ada.update.table.seats[1].away, ada)
    with closing(Client(address, Join(name="Bo"), TIMEOUT, Identity.new())) as impostor:
        assert impostor.hall.yours == []
        impostor.go_to(ada.update.table.id, watch=False)
        assert refusal_to(impostor).problem == "full"
    assert join(address, "bo").update.view["hand"] == hand


def test_silent_player_is_away_until_heard_again(stack, join, monkeypatch):
    held = table()
    address = stack.enter_context(hosting(held))
    ada, _ = join(address), join(address, "Bo")
    monkeypatch.setattr(hall_module, "AWAY_AFTER", 0)
    until(lambda: len(held.attendance.away) == 2)
    monkeypatch.setattr(hall_module, "AWAY_AFTER", TIMEOUT)
    until(lambda: [seat.away for seat in ada.update.table.seats] == [False, True], ada)


@pytest.mark.parametrize(
    "frames",
    [
        [b""],
        [b"\xff\xfe"],
        [b"[]"],
        [b"[" * 5000],
        [b'{"type": "ping"}'],
        [b'{"v": 1}'],
        [b'{"v": 1, "type": "dance"}'],
        [b'{"v": 1, "type": "move", "decision": 0}'],
        [b'{"v": 1, "type": "move", "decision": "0", "move": 1}'],
        [b'{"v": 1, "type": "move", "decision": 0, "move": true}'],
        [b'{"v": 1, "type": "move", "decision": 0, "move": [1]}'],
        [b'{"v": 1, "type": "join", "name": " "}'],
        [b'{"v": 1, "type": "join", "name": "\\u001b[2J"}'],
        [b'{"v": 1, "type": "join", "name": "\\ud800"}'],
        [b'{"v": 1, "type": "ping"}', b"more"],
        [b'{"v": 1, "type": "ping", "padding": "' + b"x" * 70_000 + b'"}'],
    ],
    ids=lambda frames: repr(frames)[:50],
)
def test_malformed_message_gets_an_error_and_changes_nothing(playing, frames):
    held, raw, _ = playing
    before = held.game.dump(), table_info(held)
    assert raw.ask(*frames)["problem"] == "malformed"
    assert (held.game.dump(), table_info(held)) == before
    assert raw.ask(type="ping")["type"] == "pong"


def test_illegal_stale_and_out_of_turn_moves_are_refused(playing):
    held, raw, update = playing

    def refusal(**move):
        before = held.game.dump()
        reply = raw.ask(type="move", **move)
        assert held.game.dump() == before
        return reply["problem"]

    assert refusal(decision=0, move=123456789) == "illegal"
    assert refusal(decision=0, move="anything") == "illegal"
    assert refusal(decision=5, move=first_move(update["view"])) == "stale"
    while update["decision"] is not None:
        update = raw.ask(type="move", decision=update["decision"], move=first_move(update["view"]))
    assert refusal(decision=0, move=0) == "stale"
    assert refusal(decision=3, move=held.game.choices(0)[0]) == "out-of-turn"


def test_repeated_move_is_played_once(playing):
    _, raw, update = playing
    replies = [raw.ask(type="move", decision=0, move=first_move(update["view"])) for _ in range(2)]
    assert [(r["decision"], len(r["view"]["hand"])) for r in replies] == [(1, 5), (1, 5)]


def test_signal_is_taken_out_of_turn_and_a_bad_one_is_refused(stack, join):
    held = table(game="undermined", options={"first": 1})
    address = stack.enter_context(hosting(held))
    join(address)
    raw = stack.enter_context(closing(Raw(address)))
    knock = raw.ask(type="join", name="Bo")["view"]["signals"][0]["move"]
    assert raw.ask(type="signal", signal=knock)["view"]["players"][1]["knock"] == 0
    assert raw.ask(type="signal", signal=-5)["problem"] == "illegal"


def test_another_players_secret_answer_sends_no_update(stack, join):
    held = table(3, game="undermined", options={"first": 1})
    address = stack.enter_context(hosting(held))
    ada, bo, cy = (join(address, name) for name in ("Ada", "Bo", "Cy"))
    state = held.game.state
    boosts = [card for card, event in state.components.events.items() if event.helps_a_roll]
    for player, card in zip(state.players[1:], boosts, strict=False):
        player.hand = (card,)
    for decision in (0, 1):  # pick the pick-axe, then roll
        until(lambda decision=decision: ada.update.decision == decision, ada)
        ada.play(first_move(ada.update.view))
    until(lambda: ada.update.view["reacting"] and bo.update.decision is not None, ada, bo, cy)
    assert ada.update.view["waiting"] == []
    serial = ada.update.serial
    bo.play(first_move(bo.update.view))
    until(lambda: bo.update.decision is None, bo)
    ada.send(Join(name="Ada"))
    until(lambda: ada.update.serial > serial, ada)
    ada.poll()
    assert ada.update.serial == serial + 1


def test_stranger_and_spectator_cannot_move(stack):
    raw = stack.enter_context(closing(Raw(stack.enter_context(hosting(table())))))
    assert raw.ask(type="move", decision=0, move=0)["problem"] == "not-joined"
    raw.ask(type="join", name="Cy", watch=True)
    assert raw.ask(type="move", decision=0, move=0)["problem"] == "not-allowed"


@pytest.mark.parametrize(("version", "older"), [(0, "client"), (2, "host")])
def test_other_protocol_version_is_told_which_side_to_update(playing, version, older):
    assert playing[1].ask(type="ping", v=version)["reason"].endswith(f"update the {older}")


def test_client_catches_up_on_an_update_that_was_lost(stack, join):
    held = table()
    address = stack.enter_context(hosting(held))
    ada, bo = join(address), join(address, "Bo")
    until(lambda: ada.update.view, ada)
    bo.play(first_move(bo.update.view))
    while json.loads(ada.connection.socket.recv())["type"] != "update":
        pass
    until(lambda: ada.update.view["players"][1]["hand_size"] == 5, ada)
    assert ada.log == held.game.log(0)


def test_bot_client_gets_a_sample_and_never_the_real_game(stack, join):
    held = table()
    address = stack.enter_context(hosting(held))
    join(address)
    sample = core.load_game(join(address, "Bo", samples=True).update.sample)
    assert sample.view(1) == held.game.view(1)
    assert sample.view(0).hand != held.game.view(0).hand


def test_game_goes_on_after_a_worker_dies(stack, join):
    held = table(bots=["random"])
    ada = join(stack.enter_context(hosting(held)), samples=True)
    until(lambda: held.seats[1].decision == 3, ada)
    for worker in multiprocessing.active_children():
        worker.kill()
    view = play_seat(ada, ai.make_bot("random", seed=1))
    assert (view.scores, view.winners) == (held.game.scores(), held.game.winners())
    assert view.over


def test_bot_client_gives_up_on_a_host_that_is_silent(stack, join, monkeypatch):
    ada = join(stack.enter_context(hosting(table())), samples=True)
    monkeypatch.setattr(ada, "send", lambda message: None)
    monkeypatch.setattr("net.client.bot_client.SILENCE_LIMIT", 0.1)
    with pytest.raises(HostLost, match="silent"):
        play_seat(ada, ai.make_bot("random"))


def test_client_hears_that_the_host_stops_and_stays_out_of_its_next_game(join):
    with hosting(table(1)) as address:
        ada = join(address)
    until(lambda: ada.status is Status.STOPPED, ada)
    other = table()
    with hosting(other, address.port):
        until(lambda: ada.status is Status.CLOSED, ada)
    assert other.owner is None


def test_port_in_use_is_named(stack):
    address = stack.enter_context(hosting(table()))
    with pytest.raises(ValueError, match=f"{address}: that port is in use"):
        stack.enter_context(hosting(table(), address.port))


def test_absent_host_is_named():
    with hosting(table()) as address:
        pass
    with pytest.raises(JoinError, match=f"no host answers at {address}"):
        Client(address, Join(name="Ada"), wait=0.1)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" reef ", Address("reef", 7431)),
        ("127.0.0.1:9", Address(LOOPBACK, 9)),
        ("::1", Address("::1", 7431)),
        ("[::1]:9", Address("::1", 9)),
    ],
)
def test_address_is_read_as_typed(text, address):
    assert Address.parse(text) == address
    assert Address.parse(str(address)) == address


@pytest.mark.parametrize("text", ["", ":9", "reef:", "reef:0", "reef:70000", "reef:x", "reef:²"])
def test_bad_address_is_refused(text):
    with pytest.raises(ValueError, match=r"address|port"):
        Address.parse(text)
