"""Members, their devices, and their tables."""

import pytest

from net.cli.console import ClubConsole
from net.host.club.registry import MOST_SEATS
from net.storage.club import members
from tests.net.hosting import CODE


def device_code(club, device):
    replies = club.ask(device, type="add-device")
    return next(reply["code"] for reply in replies if reply["type"] == "device-code")


def reason(club, device, **fields):
    return next(reply["reason"] for reply in club.ask(device, **fields) if reply["type"] == "error")


def roles(club, name):
    return [game["role"] for game in club.hall(name)["games"]]


def test_code_makes_a_member_who_needs_it_no_more(club):
    assert club.problem("Di", type="join", name="Di", code="WRONG1") == "code"
    club.join("Di")
    club.restart()
    club.join("Di", name="Somebody else", code=None)
    assert club.seen("Di")["club"]["name"] == "Di"


@pytest.mark.parametrize("name", ["Ada", "ADA", "Ａda", "A\u200bda"])
def test_a_members_name_is_not_for_another_device(name, club):
    assert "device code" in reason(club, "stranger", type="join", name=name, code=CODE)
    assert club.problem("Bo", type="rename", name=name) == "not-allowed"


def test_new_name_reaches_the_members_games(club):
    club.open("Ada", "Bo", days=1)
    club.hall("Ada")
    club.do("Ada", type="rename", name="Adele")
    assert [seat["name"] for seat in club.seen("Bo")["table"]["seats"]] == ["Adele", "Bo"]


def test_device_code_gives_a_second_device_the_members_seats_once(club):
    table = club.open("Ada", "Bo", days=1)
    code = device_code(club, "Ada")
    club.join("phone", code=f" {code.lower().replace('-', ' ')} ", table=table)
    assert club.seen("phone")["view"] == club.seen("Ada")["view"]
    assert club.problem("tablet", type="join", name="X", code=code) == "code"
    club.leave("Ada")
    assert not club.seen("Bo")["table"]["seats"][0]["away"]
    club.leave("phone")
    assert club.seen("Bo")["table"]["seats"][0]["away"]


def test_device_code_expires_and_can_be_guessed_only_a_few_times(club):
    code = device_code(club, "Ada")
    guesses = [reason(club, "thief", type="join", name="X", code="1-AAAAAA") for _ in range(6)]
    assert guesses[0] == "that code is wrong" and "too many" in guesses[-1]
    club.let_pass(hours=0.3)
    assert club.problem("phone", type="join", name="X", code=code) == "code"


def test_dropped_device_is_shut_out_at_once_and_for_good(club):
    table = club.open("Ada", "Bo", days=1)
    club.join("phone", code=device_code(club, "Ada"), table=table)
    thiefs_code = device_code(club, "phone")
    this, lost = club.page("Ada", "account")["devices"]
    assert club.problem("Ada", type="drop-device", number=this["number"]) == "not-allowed"
    assert club.problem("Bo", type="drop-device", number=lost["number"]) == "not-allowed"
    before = len(club.transport.sent["phone"])
    club.do("Ada", type="drop-device", number=lost["number"])
    club.play_turn("Ada")
    assert {reply["type"] for reply in club.transport.sent["phone"][before:]} == {"error"}
    assert "dropped" in reason(club, "phone", type="join", name="New", code=CODE)
    assert club.problem("thief", type="join", name="X", code=thiefs_code) == "code"


def test_removed_member_loses_their_seats_and_can_be_restored(club):
    table, console = club.open("Ada", "Bo", days=1), ClubConsole(club.registry, None)
    club.go_home("Ada")
    assert console.answer("remove bo").startswith("Bo is removed")
    club.work()
    assert "removed" in reason(club, "Bo", type="join", name="Bo", code=CODE)
    assert club.registry.table(table).seats[1].given_up
    assert "Bo: removed" in console.answer("members")
    club.connected.discard("Bo")
    club.join("new laptop", code=console.answer("restore Bo").split()[-1])
    assert club.seen("new laptop")["club"]["name"] == "Bo"


def test_restoring_drops_the_lost_devices_and_keeps_the_games(club):
    club.open("Ada", "Bo", days=1)
    _, code = members.restore(club.db, "Ada")
    club.work()
    assert "Ada" not in club.registry.guests
    club.connected.discard("Ada")
    club.let_pass(hours=20)
    club.join("new laptop", code=code)
    assert [game["role"] for game in club.seen("new laptop")["club"]["games"]] == ["turn"]


def test_onlooker_is_no_member_and_gets_no_seat(club):
    club.do("Ada", type="open", game="cities", seats=2)
    club.join("TV", watch=True)
    club.join("TV", table=club.seen("Ada")["table"]["id"])
    assert (club.seen("TV")["seat"], club.seen("TV")["club"]) == (None, None)
    assert club.problem("TV", type="page", topic="past") == "not-allowed"
    assert club.problem("TV", type="open", game="cities", seats=2) == "not-allowed"


def test_program_takes_an_open_seat(club):
    assert club.problem("bot", type="join", name="Bot", code=CODE, samples=True) == "full"
    club.do("Ada", type="open", game="cities", seats=2)
    club.join("bot", samples=True)
    assert club.seen("bot")["sample"] and len(members.everyone(club.db)) == 3


def test_lobby_with_an_invitation_an_open_seat_and_a_bot_outlasts_a_kill(club):
    club.do("Ada", type="open", game="undermined", seats=4, bots=["easy"], days=2)
    assert club.seen("Ada")["club"]["invitable"] == ["Bo", "Cy"]
    assert "no member called Di" in reason(club, "Ada", type="invite", name="Di")
    club.do("Ada", type="invite", name="bo")
    club.restart()
    club.work()
    assert club.notices_to("Bo") == ["An invitation"] and roles(club, "Bo") == ["invited"]
    (table,) = club.hall("Cy")["open_tables"]
    club.join("Cy", table=table["id"])
    assert club.seen("Cy")["table"]["owner"] == 0  # Ada's, though she is away
    club.join("Di")
    assert club.hall("Di")["open_tables"] == []
    assert club.problem("Di", type="join", name="Di", table=table["id"]) == "full"
    club.join("Bo", table=table["id"])
    assert club.seen("Bo")["table"]["started"]


def test_declined_invitation_frees_the_seat_and_an_empty_lobby_goes(club):
    club.do("Ada", type="open", game="cities", seats=2)
    club.do("Ada", type="invite", name="Bo")
    club.do("Bo", type="decline", table=club.hall("Bo")["games"][0]["id"])
    assert roles(club, "Bo") == [] and len(club.seen("Cy")["club"]["open_tables"]) == 1
    club.do("Ada", type="leave", for_good=True, to_hall=True)
    assert club.seen("Cy")["club"]["open_tables"] == [] == roles(club, "Ada")


def test_games_that_wait_come_first_by_their_deadlines(club):
    theirs, slow = club.open("Bo", "Ada", days=1), club.open("Ada", "Bo", days=7)
    quick = club.open("Ada", "Cy", days=2)
    assert club.seen("Ada")["club"]["waiting"] == [slow]
    games = club.hall("Ada")["games"]
    assert [(game["id"], game["hours_left"]) for game in games] == [
        (quick, 48),
        (slow, 168),
        (theirs, None),
    ]


def test_rematch_is_an_invitation_for_whoever_has_gone(club):
    table = club.open("Ada", "Bo", days=1)
    club.finish(table)
    club.go_home("Bo")
    club.do("Ada", type="rematch")
    following = club.seen("Ada")["table"]["id"]
    club.go_home()
    assert club.notices_to("Bo")[-1] == "An invitation"
    club.join("Bo", table=table)
    club.do("Bo", type="rematch")
    assert club.seen("Bo")["table"]["id"] == following and club.seen("Bo")["table"]["started"]


def test_member_has_a_limit_of_tables(club):
    for _ in range(MOST_SEATS):
        club.do("Ada", type="open", game="cities", seats=2)
    assert "30 tables" in reason(club, "Ada", type="open", game="cities", seats=2)
    club.do("Bo", type="open", game="cities", seats=2)
    assert (
        club.problem("Ada", type="join", name="Ada", table=club.seen("Bo")["table"]["id"]) == "full"
    )


def test_device_that_dropped_out_a_moment_ago_is_back_at_its_table(club):
    table = club.open("Ada", "Bo")
    for hours, kind in ((0.05, "update"), (1, "tables")):
        club.connected.discard("Ada")
        club.wait(10)
        club.let_pass(hours=hours)
        club.join("Ada")
        assert club.seen("Ada")["type"] == kind
        club.join("Ada", table=table)


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "remove", "seat": 1},
        {"type": "hand-over", "seat": 1},
        {"type": "adjust", "hints": True},
        {"type": "pause"},
    ],
    ids=lambda request_: request_["type"],
)
def test_owner_has_no_power_over_a_member_who_is_away(request_, club):
    club.open("Ada", "Bo", days=1)
    club.go_home("Bo")
    assert club.problem("Ada", **request_) == "not-allowed"


def test_nobody_can_ask_for_a_members_seat(club):
    club.join("Cy", table=club.open("Ada", "Bo"), watch=True)
    assert club.problem("Cy", type="ask-seat", seat=1) == "not-allowed"


def test_console_lists_and_ends_a_table(club):
    table, console = (
        club.open("Ada", "Bo", days=1),
        ClubConsole(club.registry, club.host.tell_closed),
    )
    assert "Ada 0, Bo 0; waits for Ada" in console.answer("list")
    assert console.answer(f"end {table[:4]}").endswith("is ended.")
    club.let_pass(days=2)
    assert roles(club, "Ada") == [] == club.page("Ada", "past")["games"] == club.delivered
    assert club.problem("Ada", type="join", name="Ada", table=table) == "closed"


def test_onlooker_who_dropped_out_is_not_seated_on_coming_back(club):
    club.do("Ada", type="open", game="cities", seats=2, days=1)
    club.join("Bo", table=club.seen("Ada")["table"]["id"], watch=True)
    club.connected.discard("Bo")
    club.wait(10)
    assert club.hall("Bo")["games"] == []
