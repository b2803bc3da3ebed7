"""Nobody gets at another's seat, name or time unseen, and a slip can be put right."""

import pytest

from net.cli.console import Console
from net.host.table import seats
from net.protocol import SEAT_CHANGE

APP = {"marks_ready": True, "watch_if_late": True, "keeps_seat": True}


@pytest.fixture
def running(memory_host):
    """Ada and Bo play against a bot, and Bo has a second client that looks on."""
    host = memory_host("undermined", seats=3, bots=["easy"], options={"first": 1})
    host.join("Ada", "Bo")
    host.join("spy", name="Ada", watch=True)
    return host


def asked(host, client, seat):
    host.do(client, type="ask-seat", seat=seat)
    return host.seen(client)["asked"]


def seat_changes(host, client):
    chat = host.seen(client)["chat"]
    return [f"{line['name']} {line['text']}" for line in chat if line["kind"] == SEAT_CHANGE]


def hands_seen(host, client):
    updates = [each for each in host.transport.sent[client] if each["type"] == "update"]
    return {each["seat"] for each in updates} - {None}


@pytest.mark.parametrize(
    "ada",
    [{"type": "back-soon"}, {"type": "hand-over", "seat": 0}, {"type": "leave", "to_hall": True}],
)
def test_owner_cannot_give_a_connected_persons_seat_away(running, ada):
    running.do("Ada", **ada)
    assert running.seen("Bo")["table"]["owner"] == 1
    number = asked(running, "spy", 0)
    assert running.problem("Bo", type="admit", request=number) == "not-allowed"
    assert "only they" in Console(running.registry, print).answer(f"admit {number}")
    assert hands_seen(running, "spy") == set()


def test_removing_her_first_is_no_way_round_that(running):
    running.do("Ada", type="back-soon")
    running.do("Bo", type="remove", seat=0)
    assert running.problem("Bo", type="admit", request=asked(running, "spy", 0)) == "not-allowed"


def test_player_answers_for_their_own_seat_alone(running):
    assert running.problem("Bo", type="admit", request=asked(running, "spy", 2)) == "not-allowed"
    running.do("Bo", type="admit", request=asked(running, "spy", 1))
    assert seat_changes(running, "Ada") == ["Bo gave their own seat to Ada 2"]


def test_changes_of_seat_outlast_a_flood_of_chat_and_a_kill(running):
    running.leave("Ada")
    running.do("Bo", type="admit", request=asked(running, "spy", 0))
    running.join("Ada", table=running.table.id)
    running.do("spy", type="admit", request=asked(running, "Ada", 0))
    for number in range(40):
        running.do("Bo", type="chat", text=str(number))
    running.restart()
    running.join("Ada")
    assert seat_changes(running, "Ada") == [
        "Bo gave Ada's seat to another device, which is called Ada too",
        "Ada gave their own seat back to Ada",
    ]
    assert len(running.seen("Ada")["chat"]) == 32


def test_game_has_only_so_many_changes_of_seat(running, monkeypatch):
    monkeypatch.setattr(seats, "MOST_SEAT_CHANGES", 1)
    running.do("Ada", type="admit", request=asked(running, "spy", 0))
    assert running.problem("spy", type="admit", request=asked(running, "Ada", 0)) == "full"


def test_leaving_removal_and_readmission_are_told(running):
    running.do("Ada", type="remove", seat=1)
    assert running.seen("Ada")["table"]["removed"] == ["Bo"]
    running.restart()
    running.join("Ada", "Bo", table=running.table.id)
    assert running.problem("Bo", type="ask-seat", seat=1) == "not-allowed"
    running.do("Ada", type="readmit", name="Bo")
    table = running.seen("Bo")["table"]
    assert (running.seen("Bo")["seat"], table["removed"], table["onlookers"]) == (1, [], [])
    running.do("Bo", type="present")
    assert not running.seen("Bo")["result"]["played_by_others"]
    running.leave("Bo", for_good=True)
    assert seat_changes(running, "Ada") == [
        "Ada removed Bo, and a bot has the seat",
        "Ada gave Bo their seat back",
        "Bo left for good, and a bot has the seat",
    ]


def test_removal_from_a_lobby_can_be_reversed(memory_host):
    host = memory_host(seats=3)
    host.join("Ada", "Bo", **APP)
    host.do("Ada", type="remove", seat=1)
    assert host.seen("Bo")["type"] == "tables"
    assert host.problem("Ada", type="readmit", name="Cy") == "not-allowed"
    host.do("Ada", type="readmit", name="Bo")
    assert host.seen("Bo")["seat"] == 1


@pytest.mark.parametrize("name", ["Ada", "ada", "Ａda", "Ada\u200b", "Dusty"])
def test_onlooker_never_speaks_under_the_name_of_a_seat(running, name):
    running.join("Eve", name=name, watch=True)
    running.do("Eve", type="chat", text="I give up")
    [line] = running.seen("Bo")["chat"]
    assert (line["name"], line["seat"]) == (f"{name} 2", None)
    assert running.seen("Bo")["table"]["onlookers"][-1] == line["name"]


def test_locked_phone_keeps_its_name_its_ownership_and_its_ready_mark(memory_host):
    host = memory_host(seats=4)
    host.join("Ada", "Bo", **APP)
    host.do("Ada", type="ready")
    host.connected.discard("Ada")
    host.wait(20)
    host.join("newcomer", name="Ada", **APP)
    assert host.seen("Bo")["table"]["seats"][0]["ready"]
    host.join("Ada", **APP)
    table = host.seen("Ada")["table"]
    assert [seat["name"] for seat in table["seats"]] == ["Ada", "Bo", "Ada 2", None]
    assert (table["owner"], table["seats"][0]["awaited"]) == (0, False)


def test_reconnecting_by_itself_leaves_the_stand_in_playing(running):
    running.do("Bo", type="hand-over", seat=1)
    assert running.problem("Bo", type="hand-over", seat=0) == "not-allowed"
    running.do("Bo", type="hand-over", seat=1)
    for automatic, level in ((True, "normal"), (False, None)):
        running.connected.discard("Bo")
        running.wait(10)
        running.join("Bo", table=running.table.id, automatic=automatic)
        assert running.table.seats[1].level == level


def test_deal_that_both_have_agreed_to_cannot_be_undone(running):
    running.move("Ada", "Mine with")
    running.move("Ada", "Ask for help")
    running.move("Bo", "Help for free")
    running.wait(5)
    running.move("Ada", "Take player 2")
    decision = running.seen("Ada")["decision"]
    assert not running.seen("Ada")["can_undo"]
    assert running.problem("Ada", type="undo", decision=decision) == "not-allowed"


@pytest.mark.parametrize("trick", ["undo", "stand-in"])
def test_going_back_and_forth_wins_no_time(memory_host, trick):
    host = memory_host("undermined", options={"first": 1}, clock=60, pace=60)
    host.join("Ada", "Bo")
    for earlier in range(4):
        host.wait(10)
        if trick == "undo":
            host.move("Ada", "Offer a deal")
            host.wait(6)
            assert host.table.timing.seconds_left(0) == 54 - 6 * earlier
            host.do("Ada", type="undo", decision=host.seen("Ada")["decision"])
        else:
            seats.hand_over(host.table, 0, "easy")
            seats.attend(host.table, "Ada")
    assert host.table.timing.seconds_left(0) == 20


def test_undo_is_refused_once_the_time_is_up_so_the_turn_moves_on(memory_host):
    host = memory_host("undermined", options={"first": 1}, clock=10, pace=0.6)
    host.join("Ada", "Bo")
    for _ in range(100):
        host.move("Ada", "Mine with")
        host.wait(0.2)
        if host.problem("Ada", type="undo", decision=host.seen("Ada")["decision"]):
            break
    host.wait(3)
    assert host.table.seats[0].played_by_others and host.clock.now < 15


@pytest.fixture
def without_ada(memory_host):
    """Ada's phone is locked, and Bo has let a bot stand in for her. Cy is not ready yet."""
    host = memory_host("undermined", seats=3)
    host.join("Ada", "Bo", "Cy", **APP)
    host.connected.discard("Ada")
    host.wait(10)
    host.do("Bo", type="start")
    return host


def test_seat_of_someone_who_has_not_played_yet_is_guarded_like_any_other(without_ada):
    host = without_ada
    host.do("Cy", type="ready")
    host.join("Ada", automatic=True, **APP)
    host.join("spy", watch=True)
    host.do("Bo", type="remove", seat=0)
    assert host.problem("Bo", type="admit", request=asked(host, "spy", 0)) == "not-allowed"
    host.do("Bo", type="readmit", name="Ada")
    assert host.seen("Ada")["seat"] == 0


def test_lobby_keeps_a_seat_with_a_stand_in_no_longer_than_an_empty_one(without_ada):
    without_ada.wait(seats.SEAT_KEPT_FOR)
    assert without_ada.table.seating.free() == [0]


def test_namesakes_moves_leave_the_game_unrated_for_the_seats_own_person(running):
    running.leave("Ada")
    running.do("Bo", type="admit", request=asked(running, "spy", 0))
    running.move("spy", "Mine with")
    running.join("Ada", table=running.table.id)
    running.do("spy", type="admit", request=asked(running, "Ada", 0))
    assert running.seen("Ada")["result"]["played_by_others"]


def test_longest_name_that_ends_in_a_number_always_gets_another(memory_host):
    host, name = memory_host(), "A" * 22 + " 2"
    host.join("one", "two", name=name)
    host.join("three", name=name, watch=True)
    table = host.seen("three")["table"]
    assert len({*(seat["name"] for seat in table["seats"]), *table["onlookers"]}) == 3


def test_no_turn_is_taken_back_while_a_removed_player_could_return(running):
    running.do("Ada", type="remove", seat=1)
    running.move("Ada", "Mine with")
    assert running.seen("Ada")["take_back"] is None
