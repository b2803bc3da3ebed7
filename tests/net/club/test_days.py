"""Deadlines, holidays, notices of turns, standing orders, and changing to and from live play."""

import json

import pytest

from net.storage.club import tables
from net.storage.club.database import DAY
from net.storage.saves.save_file import SaveError


@pytest.fixture
def table(club):
    """Of two days a turn. It is Bo's, and everyone has gone home."""
    table = club.open("Ada", "Bo", days=2)
    club.go_home("Bo")
    club.play_turn("Ada")
    club.go_home()
    return table


def hours_left(club, name="Bo"):
    hours = club.hall(name)["games"][0]["hours_left"]
    club.leave(name)
    return hours


def turn(club, table):
    return club.registry.table(table).game.turn


def test_deadline_runs_while_nobody_is_there_with_a_reminder_and_then_a_stand_in(club, table):
    assert club.registry.tables == {}
    club.let_pass(hours=35)
    assert (hours_left(club), club.notices_to("Bo")) == (13, ["Your turn"])
    club.let_pass(hours=12.9)
    assert (turn(club, table), club.notices_to("Bo")[1:]) == (2, ["Your time is running out"])
    club.let_pass(hours=0.2)
    assert turn(club, table) == 3 and club.notices_to("Ada") == ["Your turn"]
    seat = club.registry.table(table).seats[1]
    assert (seat.level, seat.timeouts, seat.played_by_others) == (None, 1, True)


@pytest.mark.parametrize("killed", [True, False])
def test_restart_neither_renews_a_deadline_nor_uses_it_up(killed, club, table):
    club.let_pass(hours=30)
    club.restart(down_for=9 * DAY, killed=killed)
    club.work()
    assert (hours_left(club), club.notices_to("Bo")) == (18, ["Your turn"])


def test_machine_that_slept_costs_nobody_their_turn(club, table):
    club.clock.now += 5 * DAY
    club.work()
    assert hours_left(club) == 48


def test_undoing_and_going_on_is_all_one_wait(club, table):
    club.let_pass(hours=30)
    club.join("Bo", table=table)
    club.move("Bo", "Mine with")
    club.do("Bo", type="undo", decision=club.seen("Bo")["decision"])
    club.move("Bo", "Mine with")
    club.move("Bo", "Ask for help")
    club.work()
    assert (hours_left(club), club.notices_to("Bo")) == (18, ["Your turn"])


def test_two_missed_turns_leave_the_seat_to_a_bot_until_its_member_is_back(club, table):
    for _ in range(2):
        club.let_pass(days=2.1)
        club.join("Ada", table=table)
        club.play_turn("Ada")
        club.go_home()
    assert turn(club, table) == 7 and club.notices_to("Bo")[-1] == "A bot has your seat"
    assert club.hall("Bo")["games"][0]["role"] == "stood-in"
    club.join("Bo", table=table)
    club.do("Bo", type="chat", text="Only looking")
    assert club.seen("Bo")["table"]["seats"][1]["bot"] == "normal"
    club.do("Bo", type="present")
    assert club.seen("Bo")["table"]["seats"][1]["bot"] is None


def test_game_that_everyone_has_forgotten_ends(club):
    club.open("Ada", game="cities", days=1)
    club.go_home()
    club.let_pass(days=2.5)
    assert [game["role"] for game in club.hall("Ada")["games"]] == ["ended"]


def test_holiday_stops_the_members_deadline_and_notices_until_it_ends(club, table):
    club.let_pass(hours=24)
    club.join("Bo")
    club.do("Bo", type="holiday", days=7)
    assert club.problem("Bo", type="holiday", days=7) == "not-allowed"
    club.let_pass(days=3)
    club.restart(down_for=DAY)
    club.let_pass(days=3.9)
    club.join("Ada", table=table)
    assert club.seen("Ada")["table"]["seats"][1]["on_holiday"]
    assert (hours_left(club), club.notices_to("Bo")) == (24, ["Your turn"])
    club.let_pass(hours=2.5)
    club.let_pass(hours=13)
    assert (hours_left(club), len(club.notices_to("Bo"))) == (11, 2)


def test_holiday_that_is_ended_at_once_wins_no_time(club, table):
    club.let_pass(hours=24)
    club.join("Bo")
    club.do("Bo", type="holiday", days=7)
    club.do("Bo", type="holiday", days=0)
    assert hours_left(club) == 24


def test_tab_that_was_left_open_gets_its_notice_and_a_quick_player_none(club):
    club.open("Ada", "Bo", days=2)
    club.play_turn("Ada")
    club.let_pass(hours=1)
    assert (club.notices_to("Ada"), club.notices_to("Bo")) == ([], ["Your turn"])


def test_failed_notice_is_tried_again_after_a_restart_unless_its_wait_is_over(club):
    club.service_is_up = False
    first = club.open("Ada", "Bo", days=2)
    club.open("Ada", "Cy", days=2)
    club.let_pass(hours=1)
    club.let_pass(hours=1)
    assert club.page("Ada", "account")["failing"] == ["ntfy"]
    club.join("Ada", table=first)
    club.play_turn("Ada")
    club.restart()
    club.service_is_up = True
    club.let_pass(hours=2)
    (notice,) = [each for each in club.delivered if each.url.endswith("Ada")]
    assert notice.body.startswith(
        "It is your turn in Undermined with Cy, round 1. You have 2 days."
    )


def test_name_in_a_notice_is_no_mention(club):
    club.do("Ada", type="rename", name="@everyone <@1>")
    club.do("Ada", type="open", game="cities", seats=2)
    club.do("Ada", type="invite", name="Bo")
    club.work()
    assert club.delivered[0].body.startswith("@\u200beveryone <\u200b@\u200b1> invites you")


def test_turn_of_undermined_is_one_visit_and_follows_the_orders(club):
    table = club.open("Ada", "Bo", "Cy", days=1)
    club.do("Bo", type="order", id="price", value="1")
    club.do("Cy", type="order", id="price", value="never")
    assert club.problem("Cy", type="order", id="price", value="99") == "stale"
    club.restart()
    club.join("Ada", "Cy", table=table)
    club.move("Ada", "Mine with")
    club.move("Ada", "Ask for help")
    assert [each["offer"] for each in club.seen("Ada")["view"]["players"]] == [None, "$1", None]
    club.play_turn("Ada")
    assert turn(club, table) == 2
    assert all(each.get("decision") is None for each in club.transport.sent["Cy"])


def test_orders_and_notes_show_to_nobody_else(club):
    table = club.open("Ada", "Bo", days=1)
    club.join("Cy", table=table, watch=True)
    before = {name: len(club.transport.sent[name]) for name in ("Ada", "Cy")}
    club.do("Bo", type="order", id="events", value="keep")
    club.do("Bo", type="notes", text="Save for the drill")
    assert before == {name: len(club.transport.sent[name]) for name in before}
    club.restart()
    club.join("Ada", "Bo", table=table)
    assert club.seen("Bo")["club"]["notes"] == "Save for the drill"
    club.finish(table)
    assert "the drill" not in json.dumps(club.transport.sent["Ada"])
    save = tables.load(club.db, table).save
    assert b"the drill" not in save and b'"events":"keep"' not in save


def test_coming_back_says_how_much_has_been_seen(club, table):
    club.join("Ada", table=table)
    seen = club.seen("Ada")["club"]["lines_seen"]
    assert seen == len(club.log("Ada"))
    club.go_home()
    club.join("Bo", table=table)
    club.play_turn("Bo")
    club.join("Ada", table=table)
    assert club.seen("Ada")["club"]["lines_seen"] == seen < len(club.log("Ada"))


def test_evening_goes_on_over_days_and_becomes_live_again_when_all_are_there(club):
    table = club.open("Ada", "Bo", clock=30)
    club.do("Ada", type="hand-over", seat=1)
    club.do("Ada", type="pause")
    club.go_home("Ada")
    club.do("Bo", type="days", days=3)
    assert club.problem("Bo", type="days", days=None) == "not-allowed"
    assert club.problem("Bo", type="days", days=1) == "not-allowed"
    club.let_pass(days=1)
    assert (turn(club, table), club.notices_to("Ada")) == (1, ["Your turn"])
    club.join("Ada", table=table)
    club.do("Bo", type="days", days=None)
    assert club.seen("Ada")["seconds_left"] == pytest.approx(30, abs=1)
    assert club.seen("Bo")["view"]["signals"] and club.hall("Ada")["games"][0]["hours_left"] is None


def test_move_that_cannot_be_stored_changes_nothing(club, table, monkeypatch):
    def full(db, *_):
        raise SaveError(db.path, "can't be written: the disk is full")

    club.join("Bo", table=table)
    moves, update = club.registry.table(table).move_count(), club.seen("Bo")
    move = {
        "type": "move",
        "decision": update["decision"],
        "move": update["view"]["decision"]["usual"],
    }
    with monkeypatch.context() as patch:
        patch.setattr(tables, "_write_seats", full)
        assert club.problem("Bo", **move) == "not-saved"
    club.do("Bo", **move)
    club.restart()
    assert club.registry.table(table).move_count() == moves + 1


def test_damaged_save_holds_up_no_other_game(club, table, caplog):
    other = club.open("Ada", "Cy", days=2)
    club.go_home()
    club.db.run("UPDATE saves SET contents = zeroblob(5000) WHERE id = ?", table)
    club.let_pass(days=2.1)
    assert turn(club, other) == 2 and "damaged" in caplog.text


def test_plain_host_has_no_days(memory_host):
    host = memory_host()
    host.join("Ada")
    assert host.problem("Ada", type="open", game="cities", seats=2, days=1) == "not-allowed"


def test_stand_in_that_is_asked_for_and_sent_off_wins_no_time(club, table):
    club.let_pass(hours=47)
    club.join("Bo", table=table)
    club.post("Bo", type="hand-over", seat=1)
    club.do("Bo", type="present")
    assert hours_left(club) == 1


def test_holidays_can_not_be_chained(club, table):
    club.join("Bo")
    club.do("Bo", type="holiday", days=3)
    club.let_pass(days=3.1)
    assert club.problem("Bo", type="holiday", days=3) == "not-allowed"
    club.let_pass(days=3.2)
    club.do("Bo", type="holiday", days=3)


def test_time_in_which_nothing_can_be_stored_does_not_count(club, table):
    club.db.run("PRAGMA query_only = ON")
    club.let_pass(days=3)
    club.db.run("PRAGMA query_only = OFF")
    club.work()
    assert hours_left(club) == 48


def test_handle_that_is_given_in_a_turn_gets_its_notice_and_its_reminder(club):
    club.join("Di")
    club.open("Di", "Ada", days=1)
    for handle in ("Da", "Di"):
        club.do("Di", type="handle", service="ntfy", handle=handle)
    club.let_pass(hours=20)
    assert club.notices_to("Di")[-2:] == ["Your turn", "Your time is running out"]
    assert club.notices_to("Di").count("Your turn") == 1


def test_program_that_has_gone_has_a_deadline_too(club):
    club.do("Ada", type="open", game="undermined", seats=2, options={"first": 2}, days=1)
    club.join("bot", samples=True)
    club.go_home()
    club.let_pass(days=1.1)
    assert club.notices_to("Ada") == ["Your turn"]


def test_live_game_that_was_left_lying_can_not_be_played_on_behind_a_members_back(club):
    table = club.open("Ada", "Bo", clock=30, options={"first": 2})
    club.go_home()
    club.join("Ada", table=table)
    club.do("Ada", type="bot-after", seconds=0)
    assert club.problem("Ada", type="hand-over", seat=1) == "not-allowed"
    club.let_pass(hours=1)
    club.let_pass(hours=1)
    assert club.registry.table(table).move_count() == 0
    club.join("Bo", table=table)
    assert club.problem("Ada", type="hand-over", seat=1, level="easy") == "not-allowed"
    club.do("Ada", type="hand-over", seat=1)
