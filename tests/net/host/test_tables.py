"""Several tables, the lobby, and players who are away."""

import pytest

import ai
from net import protocol
from net.client.bot_client import play_seat
from net.client.client import Status
from net.host.table.seats import away_too_long
from tests.net.hosting import first_move, hosting, refusal_to, registry_of, table, until


@pytest.fixture
def lobby(stack, join):
    held = table(3)
    address = stack.enter_context(hosting(held))
    return held, join(address), join(address, "Bo")


@pytest.fixture
def bo_is_away(stack, join):
    held = table()
    address = stack.enter_context(hosting(held))
    ada = join(address)
    join(address, "Bo").close()
    until(lambda: ada.update.table.seats[1].away, ada)
    return held, ada, address


def test_ready_marks_and_chat_reach_everyone_as_typed(lobby):
    _, ada, bo = lobby
    bo.send(protocol.Ready())
    bo.connection.socket.send_json({"v": 1, "type": "chat", "text": "[b]深海 مرحبا \x1b[2J"})
    until(lambda: ada.update.chat, ada)
    assert (ada.update.chat[0].name, ada.update.chat[0].text) == ("Bo", "[b]深海 مرحبا ?[2J")
    assert [seat.ready for seat in ada.update.table.seats] == [False, True, False]


def test_owner_changes_the_table(lobby):
    held, ada, bo = lobby
    plan = protocol.Configure(game="undermined", seats=5, bots=["easy"], options={"target": 15})
    bo.send(plan)
    assert "owner" in refusal_to(bo).reason
    ada.send(protocol.Configure(game="cities", seats=2, bots=["easy"]))
    assert "more seats" in refusal_to(ada).reason
    ada.send(plan)
    until(lambda: bo.update.table.game == "undermined", bo)
    assert [seat.name for seat in held.seats] == ["Ada", "Bo", None, None, "Dusty"]
    assert (bo.update.table.options["target"], held.seating.setup.seed) == (15, None)


def test_removed_player_lands_in_the_hall_and_cannot_sit_down_again(lobby):
    held, ada, bo = lobby
    ada.send(protocol.Remove(seat=1))
    until(lambda: bo.hall, bo)
    bo.go_to(held.id, watch=False)
    assert "removed" in refusal_to(bo).reason


def test_second_table_runs_beside_the_first(stack, join):
    registry = registry_of(table(1))
    ada = join(address := stack.enter_context(hosting(registry)))
    bo = join(address, "Bo")
    bo.send(protocol.Open(game="undermined", seats=2, bots=["random"]))
    until(lambda: bo.hall is None, bo)
    assert (ada.update.view["game"], bo.update.view["game"]) == ("cities", "undermined")


def test_fault_at_one_table_leaves_the_other_and_the_save(stack, join, monkeypatch):
    registry = registry_of(table(1))
    address = stack.enter_context(hosting(registry))
    ada, bo = join(address), join(address, "Bo")
    bo.send(protocol.Open(game="cities", seats=1))
    until(lambda: bo.hall is None, bo)
    broken = registry.tables[ada.update.table.id]
    monkeypatch.setattr(broken, "changing", lambda *_: 1 / 0)
    for client in (ada, bo):
        client.play(first_move(client.update.view))
    assert refusal_to(ada).problem == "fault"
    until(lambda: bo.update.decision == 1, bo)
    assert len(list(registry.folder.glob("*.ucsave"))) == 2


def test_owner_hands_a_seat_to_a_bot_and_its_player_takes_it_back(bo_is_away, join):
    held, ada, address = bo_is_away
    ada.send(protocol.HandOver(seat=1, level="random"))
    until(lambda: held.seats[1].decision == 3, ada)
    bo = join(address, "Bo")
    assert (bo.update.seat, bo.update.table.seats[1].bot, len(bo.update.view["hand"])) == (
        1,
        None,
        3,
    )


def test_bot_stands_in_after_the_set_time(bo_is_away):
    held, ada, _ = bo_is_away
    ada.send(protocol.BotAfter(seconds=600))
    until(lambda: ada.update.table.bot_after, ada)
    [since] = held.attendance.away.values()
    assert (away_too_long(held, since + 599), away_too_long(held, since + 601)) == ([], [1])
    ada.send(protocol.BotAfter(seconds=0))
    until(lambda: ada.update.table.seats[1].bot, ada)


def test_leaving_for_good_gives_the_seat_to_a_bot(stack, join):
    address = stack.enter_context(hosting(table()))
    ada = join(address)
    join(address, "Bo").close(for_good=True)
    until(lambda: ada.update.table.seats[1].bot, ada)
    assert join(address, "Bo").hall.yours == []


def test_leaving_for_good_is_confirmed_by_the_host(join):
    held = table()
    with hosting(held) as address:
        ada, bo = join(address), join(address, "Bo")
        assert bo.give_up() is None
        assert held.seats[1].key is None
    assert ada.give_up(wait=0.1) == "the host does not answer"


def test_rematch_opens_a_new_game_and_the_old_one_is_shelved(stack, join):
    registry = registry_of(table(1))
    ada = join(stack.enter_context(hosting(registry)), samples=True)
    ada.send(protocol.Rematch())
    assert "not over" in refusal_to(ada).reason
    play_seat(ada, ai.make_bot("random", seed=1))
    old = ada.update.table.id
    ada.send(protocol.Rematch())
    until(lambda: ada.update.table.id != old and old not in registry.tables, ada)
    assert (ada.update.decision, ada.update.view["round"]) == (0, 1)
    until(lambda: list((registry.folder / "finished").glob(f"*{old}*")), ada)


def test_client_plays_on_once_its_table_is_back(join):
    held = table(1)
    with hosting(held) as address:
        ada = join(address)
    with hosting(table(), address.port):
        until(lambda: ada.status is Status.CLOSED, ada)
    registry = registry_of(table())
    registry.resume_all()
    with hosting(registry, address.port):
        until(lambda: ada.status is not Status.CLOSED, ada)
        ada.play(first_move(ada.update.view))
        until(lambda: ada.update.decision == 1, ada)


def test_dropping_out_of_ones_own_lobby_does_not_lead_into_anothers_game(stack, join):
    held = table(3)
    registry = registry_of(held)
    bo = join(stack.enter_context(hosting(registry)), "Bo")
    bo.send(protocol.Open(game="undermined", seats=4))
    until(lambda: bo.update.table.game == "undermined", bo)
    until(
        lambda: (
            setattr(registry.guests.get(bo.connection.identity.public, bo), "heard", 0)
            or len(registry.tables) == 1
        )
    )
    until(lambda: bo.update.table.id == held.id, bo)
    assert (bo.update.seat, held.seating.people) == (None, [])


def test_watching_under_a_players_name_does_not_take_the_seat(bo_is_away, join):
    onlooker = join(bo_is_away[2], "Bo", watch=True)
    assert (onlooker.update.seat, onlooker.update.view["hand"]) == (None, [])


def test_only_one_empty_lobby_stays_open():
    registry = registry_of(table(), table(), table(3))
    first = next(iter(registry.tables))
    registry.tidy(now=0)
    assert list(registry.tables) == [first]


def test_client_stops_asking_when_the_code_has_changed(join):
    with hosting(table()) as address:
        ada = join(address)
    with hosting(table(), address.port, needs_code=True):
        assert refusal_to(ada).problem == "code"
    assert ada.status is Status.CLOSED
