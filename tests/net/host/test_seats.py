"""Getting ready, coming late, changing machines, coming back next week, and rematches."""

import json

import pytest

from net.cli.console import Console
from net.host import rate_limits
from net.host.table.seats import SEAT_KEPT_FOR
from net.storage.paths import hosted_folder, saves_in

NEW = {"marks_ready": True, "watch_if_late": True}


@pytest.fixture
def running(memory_host):
    """Ada and Bo play against a bot."""
    host = memory_host("undermined", seats=3, bots=["easy"], options={"first": 1})
    host.join("Ada", "Bo")
    return host


def place(host, client):
    seen = host.seen(client)
    return (seen["table"]["id"], seen["seat"]) if seen["type"] == "update" else "hall"


def ask_and_admit(host, client, seat, by="Ada"):
    host.do(client, type="ask-seat", seat=seat)
    host.do(by, type="admit", request=host.seen(client)["asked"])


def test_game_starts_when_its_people_are_ready_and_a_released_client_always_is(memory_host):
    host = memory_host(seats=3)
    host.join("Ada", "Bo", **NEW)
    host.join("old client")
    host.do("old client", type="ready", ready=False)
    host.do("Ada", type="ready")
    assert [seat["awaited"] for seat in host.seen("Ada")["table"]["seats"]] == [False, True, False]
    assert host.table.game is None
    host.do("Bo", type="ready")
    assert host.table.game is not None


def test_owner_adds_bots_and_can_start_without_someone_who_is_not_ready(memory_host):
    host = memory_host(seats=3)
    host.join("Ada", "Bo", **NEW)
    host.do("Ada", type="start")
    assert (host.table.game, host.table.seating.free()) == (None, [])
    host.do("Ada", type="start", force=True)
    assert host.table.game is not None


def test_person_alone_with_bots_need_not_say_that_they_are_ready(memory_host):
    host = memory_host(bots=["easy"])
    host.join("Ada", **NEW)
    assert host.table.game is not None


def test_late_comer_is_shown_the_running_game_and_not_an_empty_lobby(running):
    running.restart()
    running.join("Ada", "Cy", **NEW)
    assert place(running, "Cy") == (running.table.id, None)
    running.join("old client")
    assert running.seen("old client")["view"] is None


def test_name_alone_gets_no_seat_and_no_hand(running):
    running.leave("Bo")
    running.join("stranger", name="Bo", **NEW)
    running.do("stranger", type="ask-seat", seat=1)
    number = running.seen("stranger")["asked"]
    assert running.problem("stranger", type="admit", request=number) == "not-allowed"
    running.do("Ada", type="admit", request=number, allow=False)
    updates = [each for each in running.transport.sent["stranger"] if each["type"] == "update"]
    assert {(each["seat"], len(each["view"]["hand"])) for each in updates} == {(None, 0)}
    assert running.seen("stranger")["asked"] is None


@pytest.mark.parametrize("connected", [False, True])
def test_admitted_machine_gets_the_seat_and_the_old_key_loses_it_for_good(running, connected):
    hand = running.seen("Bo")["view"]["hand"]
    if not connected:
        running.leave("Bo")
    running.join("laptop", name="Bo", **NEW)
    ask_and_admit(running, "laptop", 1, "Bo" if connected else "Ada")
    assert (running.seen("laptop")["seat"], running.seen("laptop")["view"]["hand"]) == (1, hand)
    assert [line["text"] for line in running.log("laptop")] == [
        line.text for line in running.table.game.log(1)
    ]
    assert running.seen("Bo")["seat"] == (None if connected else 1)
    running.restart()
    running.join("Bo", table=running.table.id)
    running.join("laptop", name="Bo")
    assert [running.seen(client)["seat"] for client in ("Bo", "laptop")] == [None, 1]
    assert running.seen("Bo")["view"]["hand"] == []


def test_late_comer_takes_over_from_a_bot(running):
    running.join("Cy", **NEW)
    ask_and_admit(running, "Cy", 2)
    seat = running.seen("Ada")["table"]["seats"][2]
    assert (seat["name"], seat["bot"], running.seen("Ada")["table"]["onlookers"]) == (
        "Cy",
        None,
        [],
    )


def test_answer_does_not_apply_to_a_request_that_was_changed(running):
    running.join("Cy", **NEW)
    running.do("Cy", type="ask-seat", seat=2)
    number = running.seen("Cy")["asked"]
    running.do("Cy", type="ask-seat", seat=0)
    assert running.problem("Ada", type="admit", request=number) == "not-allowed"


@pytest.mark.parametrize("connected", [False, True])
def test_owner_removes_a_player_from_a_running_game(running, connected):
    if not connected:
        running.leave("Bo")
    running.do("Ada", type="remove", seat=1)
    running.join("Bo", table=running.table.id)
    assert (running.seen("Bo")["seat"], running.table.seats[1].level) == (None, "normal")
    assert running.problem("Bo", type="ask-seat", seat=1) == "not-allowed"


def abandon_a_game(host, *names):
    host.join(*names, watch=True)
    host.do(names[0], type="open", game="cities", seats=len(names))
    table = host.seen(names[0])["table"]["id"]
    host.join(*names[1:], table=table)
    for name in names:
        host.leave(name)
    return table


def test_friends_with_several_old_games_gather_at_one_table(memory_host):
    host = memory_host()
    together = abandon_a_game(host, "Ada", "Bo", "Cy", "Di")
    abandon_a_game(host, "Bo", "Eve")
    abandon_a_game(host, "Cy", "Eve")
    host.restart()
    host.join("Ada", "Bo", "Cy", **NEW)
    host.join("Di's new phone", name="Di", **NEW)
    places = [place(host, client) for client in ("Ada", "Bo", "Cy", "Di's new phone")]
    assert places == [(together, 0), (together, 1), (together, 2), (together, None)]


def test_everyone_goes_to_the_game_that_the_host_was_started_for(memory_host):
    host = memory_host()
    abandon_a_game(host, "Ada", "Bo")
    host.restart()
    host.registry.featured = lobby = [*host.registry.tables][-1]
    host.join("Bo", **NEW)
    assert place(host, "Bo") == (lobby, 0)


def test_abandoned_games_do_not_count_against_the_limit_and_none_is_lost(memory_host, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_TABLES", 3)
    host = memory_host()
    games = {f"Player {n}": abandon_a_game(host, f"Player {n}") for n in range(6)}
    for _ in range(2):
        for name, table in games.items():
            host.join(name)
            assert place(host, name) == (table, 0)
            host.leave(name)
        assert len(host.registry.tables) == 3
        host.restart()
    host.join("Ada")
    assert (host.seen("Ada")["seat"], host.registry.unopened) == (0, [])


def test_rematch_keeps_the_owner_the_seats_the_chat_and_the_onlookers(running):
    running.join("Eve", watch=True)
    running.do("Bo", type="chat", text="Again?")
    running.play_out()
    last = running.seen("Ada")
    assert last["awards"] and running.problem("Eve", type="rematch") == "not-allowed"
    running.do("Bo", type="rematch")
    running.join("Cy")
    assert running.seen("Bo")["table"]["seats"][0]["kept_for"] == "Ada"
    assert place(running, "Cy") == "hall"
    running.do("Ada", type="rematch")
    running.wait(1)
    now = running.seen("Eve")
    assert now["table"]["id"] != last["table"]["id"] and now["table"]["started"]
    for field in ("owner", "onlookers"):
        assert now["table"][field] == last["table"][field]
    assert [s["name"] for s in now["table"]["seats"]] == [s["name"] for s in last["table"]["seats"]]
    assert ([line["text"] for line in now["chat"]], now["tally"]) == (["Again?"], last["tally"])
    running.table = running.registry.tables[now["table"]["id"]]
    running.play_out()
    scores = zip(last["view"]["scores"], running.table.game.scores(), strict=True)
    tally = {row["name"]: (row["games"], row["points"]) for row in running.seen("Ada")["tally"]}
    assert [tally[seat.name] for seat in running.table.seats] == [(2, sum(s)) for s in scores]


def test_rematch_frees_the_seat_of_someone_who_goes_home(running):
    running.play_out()
    running.do("Bo", type="rematch")
    running.leave("Ada")
    running.wait(1)
    running.join("Cy")
    assert running.seen("Cy")["seat"] == 0


def test_chat_does_not_tell_how_long_the_others_logs_are(running):
    running.do("Bo", type="chat", text="Hello")
    [line] = running.seen("Ada")["chat"]
    assert line["place"] == len(running.log("Ada")) and "places" not in json.dumps(line)


def test_console_lists_admits_ends_and_deletes(running, caplog):
    caplog.set_level("INFO")
    console, table = Console(running.registry, running.host.tell_closed), running.table.id
    other = abandon_a_game(running, "Di")
    running.leave("Bo")
    running.join("laptop", name="Bo", **NEW)
    running.do("laptop", type="ask-seat", seat=1)
    number = running.seen("laptop")["asked"]
    assert "Bo left." in caplog.text and f"Bo is watching table {table[:6]}" in caplog.text
    listed = console.answer("list")
    assert "round 1" in listed and "Ada 0, Bo 0 (away), Dusty 0 (bot)" in listed
    assert f"request {number}: Bo asks for Bo's seat" in listed
    assert console.answer(f"admit {number}") == "Bo is admitted."

    assert "no table" in console.answer("end zzz")
    assert "Type y" in console.answer(f"delete {other[:6]}")
    assert (console.answer("n"), len(saves_in(hosted_folder()))) == ("Nothing was deleted.", 2)
    console.answer(f"DELETE {other[:6]}")
    assert "deleted" in console.answer("y") and "ended" in console.answer(f"end {table[:6]}")
    running.wait(1)
    assert place(running, "Ada") == "hall"
    assert (saves_in(hosted_folder()), len(saves_in(hosted_folder() / "finished"))) == ([], 1)


def fall_silent(host, client, seconds):
    host.connected.discard(client)
    host.wait(seconds)


def test_lobby_keeps_the_seat_of_a_locked_phone_from_a_newcomer(memory_host):
    host = memory_host(seats=3)
    host.join("Ada", **NEW, keeps_seat=True)
    host.join("Bo", **NEW)
    before = place(host, "Ada")
    fall_silent(host, "Ada", SEAT_KEPT_FOR - 10)
    host.join("Cy", **NEW)
    assert [seat["kept_for"] for seat in host.seen("Cy")["table"]["seats"]] == ["Ada", None, None]
    host.join("Ada", **NEW, keeps_seat=True)
    assert place(host, "Ada") == before


def test_lobby_with_only_a_locked_phone_in_it_stays_open_for_a_time(memory_host):
    host = memory_host(seats=2)
    host.join("Ada", **NEW, keeps_seat=True)
    host.do("Ada", type="open", game="undermined", seats=4)
    table, _ = before = place(host, "Ada")
    fall_silent(host, "Ada", 60)
    host.join("Ada", **NEW, keeps_seat=True)
    assert place(host, "Ada") == before
    fall_silent(host, "Ada", SEAT_KEPT_FOR + 20)
    assert table not in host.registry.tables


def test_kept_seat_is_freed_in_the_end_and_at_once_for_one_who_leaves(memory_host):
    host = memory_host(seats=4)
    host.join("Ada", "Bo", "Cy", **NEW, keeps_seat=True)
    host.leave("Cy")
    fall_silent(host, "Bo", 20)
    assert [seat.kept_for.name for seat in host.table.seats if seat.kept_for] == ["Bo"]
    host.wait(SEAT_KEPT_FOR)
    assert not any(seat["kept_for"] for seat in host.seen("Ada")["table"]["seats"])
