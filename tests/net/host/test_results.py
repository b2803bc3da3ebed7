"""A finished game reaches everyone who played in it, once, whenever they come back."""

import base64
from concurrent.futures import Future

import pytest

from net.cli.console import Console
from net.storage.paths import hosted_folder, saves_in
from net.storage.saves.save_file import Save, SaveError
from tests.net.in_memory import InstantWorkers

APP = {"marks_ready": True, "watch_if_late": True, "collects_results": True}
INTERRUPTIONS = {
    "ten seconds": lambda host: host.wait(10),
    "an hour": lambda host: host.wait(3600),
    "a kill": lambda host: host.restart(),
    "a stop": lambda host: host.restart(killed=False),
}


@pytest.fixture
def running(memory_host):
    host = memory_host("undermined", seats=3, bots=["easy"], options={"first": 1})
    host.join("Ada", "Bo", **APP)
    host.do("Ada", type="start", force=True)
    return host


@pytest.fixture
def missed(running):
    """Ada's app was killed, and Bo has finished the game and stored his result."""
    running.connected.discard("Ada")
    running.play_out()
    running.do("Bo", type="collect", table=running.table.id)
    running.wait(10)
    return running


def uncollected(host, client):
    return host.seen(client)["uncollected"]


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
@pytest.mark.parametrize("bo_stays", [False, True])
def test_late_returner_gets_the_scores_the_result_and_the_save_once(missed, interruption, bo_stays):
    table, scores = missed.table.id, missed.table.game.scores()
    if not bo_stays:
        missed.leave("Bo")
    INTERRUPTIONS[interruption](missed)
    missed.join("Ada", **APP)
    update = missed.seen("Ada")
    assert (update["table"]["id"], update["seat"], update["view"]["scores"]) == (table, 0, scores)
    assert [(each["seat"], each["scores"]) for each in update["uncollected"]] == [(0, scores)]
    [record] = missed.ask("Ada", type="fetch", format=2)
    assert base64.b64decode(record["save"]).startswith(b"SQLite")
    missed.do("Ada", type="collect", table=table)
    missed.restart()
    missed.restart(killed=False)
    missed.join("Ada", "Bo", **APP)
    assert uncollected(missed, "Ada") == uncollected(missed, "Bo") == []
    assert missed.seen("Ada")["table"]["id"] != table


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_rematch_keeps_a_seat_for_the_late_returner(missed, interruption):
    missed.do("Bo", type="rematch")
    lobby = missed.seen("Bo")["table"]["id"]
    INTERRUPTIONS[interruption](missed)
    missed.join("Bo", table=lobby, automatic=True, **APP)
    lobby = missed.seen("Bo")["table"]["id"]
    assert missed.seen("Bo")["table"]["seats"][0]["kept_for"] == "Ada"
    missed.join("Ada", **APP)
    assert missed.seen("Ada")["table"]["over"] and missed.seen("Ada")["table"]["rematch"]
    missed.do("Ada", type="rematch")
    now = missed.seen("Ada")
    assert (now["table"]["id"], now["seat"], now["table"]["owner"]) == (lobby, 0, 0)


def test_rematch_that_starts_without_her_has_a_stand_in_until_she_comes(missed):
    missed.do("Bo", type="rematch")
    missed.do("Bo", type="start", level="easy", force=True)
    started = missed.seen("Bo")
    assert "let a bot stand in until Ada comes" in [line["text"] for line in started["chat"]]
    missed.restart()
    missed.join("Ada", **APP)
    missed.do("Ada", type="rematch")
    now = missed.seen("Ada")
    assert (now["table"]["id"], now["seat"]) == (started["table"]["id"], 0)
    assert now["table"]["seats"][0]["bot"] is None


def test_game_that_she_never_came_to_gives_her_no_result(missed):
    first = missed.table.id
    missed.do("Bo", type="rematch")
    missed.do("Bo", type="start", force=True)
    missed.table = missed.registry.tables[missed.seen("Bo")["table"]["id"]]
    missed.play_out()
    missed.join("Ada", **APP)
    assert [each["table"] for each in uncollected(missed, "Ada")] == [first]


def test_result_reaches_someone_who_is_elsewhere_at_the_host(running):
    running.do("Ada", type="leave", to_hall=True)
    running.do("Bo", type="hand-over", seat=0)
    running.do("Bo", type="hand-over", seat=1)
    running.wait(2)
    running.skip_to_the_last_move()
    while not running.table.over:
        running.wait(2)
    [result] = uncollected(running, "Ada")
    assert result["played_by_others"] and running.seen("Ada")["type"] == "tables"
    assert running.problem("Ada", type="fetch", table=result["table"]) is None


def test_save_is_not_for_a_stranger_in_the_hall(missed):
    missed.join("Eve", watch=True)
    missed.do("Eve", type="leave", to_hall=True)
    assert missed.problem("Eve", type="fetch", table=missed.table.id) == "not-allowed"


def test_client_that_collects_no_results_is_placed_as_ever_and_can_name_the_table(missed):
    missed.wait(3600)
    missed.join("Ada")
    assert missed.seen("Ada")["type"] == "tables"
    missed.join("Ada", table=missed.table.id)
    assert missed.seen("Ada")["view"]["over"]
    missed.leave("Ada")
    assert missed.registry.results_for("Ada") == []


def test_phone_that_locks_at_the_scores_comes_back_to_them(missed):
    missed.connected.discard("Bo")
    missed.wait(20)
    missed.join("Bo", **APP)
    assert missed.seen("Bo")["table"]["over"]


def test_giving_up_is_a_result_at_once_and_stays_the_only_one(running):
    running.do("Ada", type="leave", for_good=True, to_hall=True)
    [result] = uncollected(running, "Ada")
    assert (result["gave_up"], result["played_by_others"]) == (True, False)
    assert running.problem("Ada", type="fetch", table=result["table"]) == "not-allowed"
    running.restart()
    running.join("Ada", "Bo", **APP)
    assert uncollected(running, "Ada") == [result]
    running.do("Ada", type="collect", table=result["table"])
    running.play_out()
    assert uncollected(running, "Ada") == []
    assert uncollected(running, "Bo")[0]["people_left"] == [0]


def test_removed_player_gets_the_result_which_others_played_for(running):
    running.do("Ada", type="remove", seat=1)
    running.leave("Bo")
    running.play_out()
    running.join("Bo", **APP)
    [result] = uncollected(running, "Bo")
    assert (result["seat"], result["played_by_others"], result["gave_up"]) == (1, True, False)


def test_question_that_timed_out_is_no_stand_in_but_a_move_is(memory_host):
    host = memory_host("undermined", options={"first": 1}, clock=60)
    host.join("Ada", "Bo")
    host.move("Ada", "Mine with")
    host.move("Ada", "Ask for help")
    host.wait(31)
    assert not host.seen("Bo")["result"]["played_by_others"]
    host.wait(61)
    assert host.seen("Ada")["result"]["played_by_others"]


@pytest.mark.parametrize("seed", [None, 0, 7])
def test_deal_is_known_if_its_seed_was_given(memory_host, seed):
    host = memory_host(seed=seed)
    host.join("Cy", "Di")
    assert host.seen("Cy")["result"]["known_deal"] == (seed is not None)


def test_finished_save_that_is_damaged_or_gone_keeps_nobody_out(missed):
    missed.restart(killed=False)
    [save] = saves_in(hosted_folder() / "finished")
    save.write_bytes(b"nonsense")
    missed.join("Ada", **APP)
    assert not missed.seen("Ada")["table"]["started"]
    missed.restart()
    assert missed.registry.closed == {}


@pytest.mark.parametrize("killed", [False, True])
def test_chat_since_the_last_move_outlasts_the_host(running, killed):
    running.do("Bo", type="chat", text="Back in five")
    running.restart(killed=killed)
    running.join("Ada", **APP)
    assert [line["text"] for line in running.seen("Ada")["chat"]] == ["Back in five"]


def test_chat_goes_on_while_the_disk_is_full_and_is_saved_afterwards(running, monkeypatch):
    def refuse(save, _):
        raise SaveError(save.path, "can't be written: the disk is full")

    with monkeypatch.context() as full:
        full.setattr(Save, "write_seating", refuse)
        running.do("Bo", type="chat", text="Still here")
    running.wait(1)
    running.restart()
    assert [line.text for line in running.table.seating.chat] == ["Still here"]


def test_bot_that_joined_as_a_client_gets_no_result(memory_host):
    host = memory_host("undermined")
    host.join("Ada", **APP)
    host.join("bot", samples=True)
    host.do("Ada", type="ready")
    host.play_out()
    assert list(host.table.seating.results) == ["Ada"]


@pytest.mark.parametrize("restart", [False, True])
def test_ended_game_still_owes_a_loss_and_stays_ended(running, restart):
    table = running.table.id
    running.leave("Ada", for_good=True)
    Console(running.registry, running.host.tell_closed).answer(f"end {table}")
    if restart:
        running.restart()
    running.join("Ada", **APP)
    assert [result["gave_up"] for result in uncollected(running, "Ada")] == [True]
    assert running.problem("Bo", type="join", name="Bo", table=table) == "closed"
    running.do("Ada", type="collect", table=table)
    assert table not in running.registry.tables
    running.restart()
    assert running.registry.results_for("Ada") == []


def test_late_returner_needs_no_code(missed):
    missed.restart(killed=False)
    problems = [
        missed.problem(name, type="join", name=name, code="WRONG") for name in ("Ada", "Bo")
    ]
    assert problems == [None, "code"]


def test_rematch_whose_save_was_deleted_does_not_lend_its_id_to_another_game(missed):
    missed.do("Bo", type="rematch")
    missed.do("Bo", type="start", force=True)
    deleted = missed.seen("Bo")["table"]["id"]
    console = Console(missed.registry, missed.host.tell_closed)
    console.answer(f"delete {deleted}")
    console.answer("y")
    missed.join("Ada", **APP)
    missed.do("Ada", type="rematch")
    assert missed.seen("Ada")["table"]["id"] != deleted


def test_result_outlasts_the_ending_of_its_finished_table(missed):
    Console(missed.registry, missed.host.tell_closed).answer(f"end {missed.table.id}")
    missed.join("Ada", **APP)
    assert missed.seen("Ada")["table"]["over"] and len(uncollected(missed, "Ada")) == 1


def test_hint_shows_at_once_in_the_askers_result_and_to_nobody_else(running, monkeypatch):
    monkeypatch.setattr(InstantWorkers, "advise", lambda *_: Future(), raising=False)
    running.do("Ada", type="adjust", hints=True)
    serial = running.seen("Bo")["serial"]
    running.do("Ada", type="hint")
    assert running.seen("Ada")["result"]["hinted"] and running.seen("Bo")["serial"] == serial


def test_client_that_reads_only_an_older_format_is_told_to_update(missed):
    [error] = missed.ask("Bo", type="fetch", format=1)
    assert error["problem"] == "version" and error["reason"].endswith("update the client")
    assert missed.problem("Bo", type="fetch") is None
