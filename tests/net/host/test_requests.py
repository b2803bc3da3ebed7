"""Every request from every role, and what happens when the host itself is at fault."""

from contextlib import closing
from dataclasses import replace

import pytest

from core.undermined.game import Undermined
from net import protocol
from net.cli.console import ClubConsole
from net.host import requests
from net.host.table.info import table_info
from net.storage.club import lists
from tests.net.club.in_memory import MemoryClub

ROLES = ["stranger", "in the hall", "onlooker", "player", "owner"]
# By type: its fields, and the first of the roles that may send it.
REQUESTS = {
    "join": ({"name": "Eve", "watch": True}, "stranger"),
    "verify": ({"message": "41"}, "stranger"),
    "prove": ({"proof": "00"}, "stranger"),
    "own-seats": ({}, "stranger"),
    "collect": ({"table": "abc"}, "in the hall"),
    "ping": ({}, "in the hall"),
    "open": ({"game": "cities", "seats": 2}, "in the hall"),
    "leave": ({}, "in the hall"),
    "hint": ({}, "in the hall"),
    "present": ({}, "in the hall"),
    "chat": ({"text": "Hello"}, "onlooker"),
    "rename": ({"name": "Eve"}, "in the hall"),
    "fetch": ({}, "in the hall"),
    "nudge": ({}, "onlooker"),
    "back-soon": ({}, "onlooker"),
    "ask-seat": ({"seat": 1}, "onlooker"),
    "rematch": ({}, "onlooker"),
    "move": ({"decision": 0, "move": 0}, "player"),
    "undo": ({"decision": 0}, "player"),
    "take-back": ({"turn": 1}, "player"),
    "signal": ({"signal": 0}, "player"),
    "interrupt": ({"move": 26}, "player"),
    "ready": ({}, "player"),
    "writing": ({}, "player"),
    "unpause": ({}, "player"),
    "pause": ({}, "owner"),
    "clock": ({"seconds": 60}, "owner"),
    "admit": ({"request": 1}, "player"),
    "hand-over": ({"seat": 1}, "player"),
    "readmit": ({"name": "Eve"}, "owner"),
    "bot-after": ({"seconds": 30}, "owner"),
    "adjust": ({"pace": 1}, "owner"),
    "start": ({"level": "random"}, "owner"),
    "configure": ({"game": "cities", "seats": 4}, "owner"),
    "remove": ({"seat": 1}, "owner"),
    "hello": ({}, None),
}
CLUB_REQUESTS = {
    "page": ({"topic": "past"}, "in the hall"),
    "decline": ({"table": "abc"}, "in the hall"),
    "add-device": ({}, "in the hall"),
    "drop-device": ({"number": 1}, "in the hall"),
    "holiday": ({"days": 1}, "in the hall"),
    "handle": ({"service": "ntfy", "handle": "eve"}, "in the hall"),
    "play-deal": ({"deal": "day/cities/2027-02-01"}, "in the hall"),
    "open-tournament": ({"game": "cities", "deals": 1, "days": 1}, "in the hall"),
    "notes": ({"text": "Kelp"}, "player"),
    "order": ({"id": "price", "value": "1"}, "player"),
    "days": ({"days": 1}, "player"),
    "invite": ({"name": "onlooker"}, "owner"),
}
LOBBY_ONLY = ("start", "configure", "invite")


@pytest.fixture
def with_roles(memory_host):
    def with_roles(started):
        host = memory_host("undermined", seats=2 if started else 3, options={"first": 1})
        host.join("owner", "player")
        host.join("onlooker", "in the hall", watch=True)
        host.ask("in the hall", type="leave", to_hall=True)
        return host

    return with_roles


def test_every_request_of_the_protocol_is_tested_here():
    assert {*REQUESTS, *CLUB_REQUESTS} == set(
        protocol.REQUESTS.json_schema()["discriminator"]["mapping"]
    )


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "game"])
@pytest.mark.parametrize("kind", REQUESTS)
def test_request_reaches_its_handler_from_just_the_roles_that_may_send_it(
    kind, started, with_roles, monkeypatch
):
    host, (fields, first_role), handled = with_roles(started), REQUESTS[kind], []
    for request, route in list(requests.ROUTES.items()):
        spy = route._replace(handler=lambda call, _: handled.append(call.incoming.key))
        monkeypatch.setitem(requests.ROUTES, request, spy)
    problems = {role: host.problem(role, type=kind, **fields) for role in ROLES}

    closed = first_role is None or (started and kind in LOBBY_ONLY)
    allowed = [] if closed else ROLES[ROLES.index(first_role) :]
    refusals = dict.fromkeys(ROLES, "not-allowed") | {"stranger": "not-joined"}
    assert handled == allowed
    assert problems == refusals | dict.fromkeys(allowed)


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "game"])
@pytest.mark.parametrize("kind", REQUESTS)
def test_no_request_from_any_role_causes_a_fault(kind, started, with_roles, caplog):
    for role in ROLES:
        host = with_roles(started)
        host.table.seating.setup.hints = False  # a hint would start a worker
        assert host.problem(role, type=kind, **REQUESTS[kind][0]) != "fault"
    assert "fault" not in caplog.text


@pytest.mark.parametrize("kind", CLUB_REQUESTS)
def test_plain_host_refuses_a_clubs_request(kind, with_roles):
    assert with_roles(False).problem("owner", type=kind, **CLUB_REQUESTS[kind][0]) == "not-allowed"


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "game"])
def test_at_a_club_no_request_causes_a_fault_and_none_passes_from_too_low_a_role(started, caplog):
    with closing(MemoryClub()) as club:
        for kind, (fields, first_role) in (REQUESTS | CLUB_REQUESTS).items():
            club.clock.now += 2  # or else the host finds it too fast
            club.join(*ROLES[1:])
            for each in ROLES[1:]:
                club.do(each, type="leave", to_hall=True)
            table = club.open("owner", "player", seats=2 if started else 3)
            club.join("onlooker", table=table, watch=True)
            for role in ROLES:
                problem = club.problem(role, type=kind, **fields)
                assert problem != "fault"
                assert problem or ROLES.index(role) >= ROLES.index(first_role)
                club.ask("stranger", type="leave")
            for each in lists.unfinished(club.db):
                ClubConsole(club.registry, club.host.tell_closed).answer(f"end {each.id}")
    assert "fault" not in caplog.text


def test_request_without_an_entry_is_refused(with_roles, monkeypatch):
    host = with_roles(started=True)
    monkeypatch.delitem(requests.ROUTES, protocol.Chat)
    assert host.problem("owner", type="chat", text="Hello") == "not-allowed"
    assert host.table.seating.chat == []


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "open", "game": "chess", "seats": 2},
        {"type": "open", "game": "cities", "seats": 9},
        {"type": "open", "game": "cities", "seats": 1, "bots": ["easy"]},
        {"type": "configure", "game": "cities", "seats": 1},
        {"type": "configure", "game": "cities", "seats": 3, "options": {"sharks": True}},
        {"type": "start", "level": "godlike"},
        {"type": "hand-over", "seat": 1, "level": "godlike"},
        {"type": "remove", "seat": 9},
    ],
    ids=str,
)
def test_set_up_that_cannot_be_played_is_malformed_and_no_fault(fields, with_roles, caplog):
    assert with_roles(started=False).problem("owner", **fields) == "malformed"
    assert "fault" not in caplog.text


@pytest.mark.parametrize("function", ["choices", "play", "dump", "view"])
def test_value_error_in_the_engine_is_logged_as_a_fault(function, with_roles, caplog, monkeypatch):
    def fail(*_):
        raise ValueError("a secret detail")

    host = with_roles(started=True)
    move = host.table.game.choices(0)[0]
    monkeypatch.setattr(Undermined, "engine", replace(Undermined.engine, **{function: fail}))
    replies = host.ask("owner", type="move", decision=0, move=move)
    assert [reply["problem"] for reply in replies if reply["type"] == "error"] == ["fault"]
    assert "ValueError: a secret detail" in caplog.text
    assert "secret" not in str(replies)


def test_each_seat_is_charged_the_time_that_it_was_waited_for(memory_host):
    host = memory_host()
    host.join("Ada", "Bo")
    for seat, name in enumerate(["Ada", "Bo"]):
        host.clock.now += 3
        host.ask(name, type="move", decision=0, move=host.table.game.choices(seat)[0])
    assert [seat.seconds for seat in table_info(host.table).seats] == [3, 6]


def test_silent_player_is_away_after_eight_seconds(memory_host):
    host = memory_host()
    host.join("Ada", "Bo")
    for seconds, away in ((7.5, []), (8, ["Bo"])):
        host.clock.now = seconds
        host.ask("Ada", type="ping")
        assert list(host.table.attendance.away) == away
