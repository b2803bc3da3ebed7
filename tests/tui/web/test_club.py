"""A member's pages at a club in memory, and in Chromium at a real one."""

import asyncio
import csv
import html
from contextlib import closing
from random import Random

import pytest

from net.storage.club import database, members
from net.storage.club.database import Database
from tests.net.club.founding import LONG_NAME, fill, found_club
from tests.net.club.in_memory import MemoryClub
from tests.net.hosting import CODE
from tests.tui.web.pages import Page, wait
from tests.tui.web.serving import web_host
from tests.tui.web.tabs import Tab
from tests.tui.web.test_looks import SIZES, check


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)
    with closing(MemoryClub(days=3)) as club:
        club.with_notes = fill(club)
        club.transport.sent.clear()
        yield club


def page_of(club, name="Ada"):
    club.connected.add(name)
    return Page(club, name, code=CODE)


def taps(page, *names):
    for name in names:
        page.tap(name)
    return page.text()


def answer(page, text):
    return page.send(("answer", "", ""), text).text()


def end_turn(page):
    page.host.play_turn(page.session.client.joined.name)
    return page.refresh()


def test_coming_back_shows_what_has_happened_and_one_tap_leads_to_the_next_game(club):
    ada = page_of(club)
    text = ada.text()
    assert (
        text.index("Your turn") < text.index("Invitations") < text.index("Waiting for the others")
    )
    text = taps(ada, "Undermined, round 1: 3 days")
    assert all(
        each in text
        for each in ("Welcome back", "Save for a drill", "Bo: Over to you", "Bo rolled")
    )
    ada.tap("Your turn.")
    assert "Bo has 3 days left. 1 other game waits for you." in end_turn(ada).text()
    assert "(away)" not in ada.text()
    ada.tap("Next game")
    assert ada.session.needed() and ada.session.update.table.days == 7
    assert "Ada's games" in taps(end_turn(ada), "Your games")


def test_notes_and_orders_are_kept_by_the_host(club):
    ada = page_of(club)
    taps(ada, "Undermined, round 1: 3 days", "Your turn.", "Menu", "Your notes")
    assert "at most 500" in answer(ada, "x" * 501)
    taps(ada, "Menu", "Your notes")
    answer(ada, "<b>Mind Bo")
    taps(ada, "Menu", "Your standing orders", "$5", "Keep")
    assert ada.session.update.club.orders[0].value == "5"
    taps(ada, "Menu", "Back to your games", "Undermined, round 1: 3 days")
    assert "&lt;b&gt;Mind Bo" in ada.html()


def test_own_turn_stops_for_an_event_only_where_anyone_can_see_that_it_goes_badly(club):
    ada, seen = page_of(club), set()
    taps(ada, "Undermined, round 1: 3 days", "Your turn.")
    table, guest = club.registry.table(club.with_notes), club.registry.guests["Ada"]
    club.join("Bo", table=table.id)
    while len(seen) < 2:
        club.play_turn("Bo")
        while table.game.active == guest.seat and not table.game.view(guest.seat).reacting:
            club.move("Ada", "Roll" if table.game.state.tool >= 0 else "")
        decision = table.game.view(guest.seat).decision
        if decision and decision.topic == "react":
            assert bool(ada.refresh().session.needed()) == decision.at_stake
            seen.add(decision.at_stake)
        end_turn(ada)


def test_table_is_opened_with_an_invitation_and_a_bot_and_is_taken_up(club):
    ada, bo = page_of(club), page_of(club, "Bo")
    taps(ada, "Open a table", "3", "1 day a turn", "Open the table", "Invite a member by")
    assert ada.shell.notices == []
    assert "no member called Di" in answer(ada, "Di")
    assert "Bo is invited" in taps(ada, "Invite Bo", "Add easy bots")
    assert "not started" in taps(ada, "Back to your games")
    taps(bo.refresh(), "Undermined with Ada, 1 day", "Take the seat")
    assert bo.session.update.table.started and bo.session.update.table.days == 1


def test_invitation_is_declined_and_a_live_game_goes_on_over_days(club):
    ada, cy = page_of(club), page_of(club, "Cy")
    assert "Invitations" not in taps(ada, "Underwater Cities with Bo", "Decline")
    taps(ada, f"Undermined with {LONG_NAME}", "Take the seat")
    taps(cy, "Undermined, not started", "Start now, with easy")
    taps(ada.refresh(), "Menu", "Go on over days")
    assert "gave each turn 3 days" in cy.refresh().text()
    taps(cy, "Menu", "Go on live")
    assert ada.refresh().session.update.table.days is None


def test_account_has_handles_devices_a_holiday_and_a_name(club):
    ada = page_of(club)
    taps(ada, "Your devices", "ntfy: Ada")
    assert "never a link" in answer(ada, "https://example.org/")
    ada.tap("ntfy: Ada")
    assert "ntfy: ada-7" in answer(ada, "@ada-7")
    ada.tap("Add a device")
    club.join("phone", code=ada.session.device_code.code)
    assert ada.session.device_code.code in ada.text()
    assert "Drop the" not in taps(ada, "Back", "Drop the terminal", "Drop")
    ada.tap("Change your name")
    assert "has a member called bo" in answer(ada, "bo")
    assert "on holiday for 7 days" in taps(ada, "Take a holiday", "For 7 days")
    assert "on holiday" not in taps(ada, "Your devices", "End your holiday", "End it now")


def test_record_leads_to_head_to_head_results_and_to_replays(club):
    async def script():
        ada = page_of(club)
        assert "Highest score" in taps(ada, "Ladders", "The ladder of Underwater")
        assert "Ada 1 0 1" in taps(ada, "Bo")
        taps(ada, "The games of Bo", "Underwater Cities, Tournament")
        assert "hidden until you have played it" in ada.text()
        ada.tap("Underwater Cities (")
        assert "Replay" in (await ada.finish_work()).text()
        assert "Past games" in taps(ada, "Leave")
        hidden = club.db.value("SELECT table_id FROM tries")
        for place in (
            f"replay/{hidden}/0/0",
            f"review/{hidden}/0",
            f"replay/{club.with_notes}/0/0",
        ):
            assert "no such finished game" in (await ada.go(place).finish_work()).text()

    asyncio.run(script())


def test_tournament_is_opened_and_a_deal_is_played_from_its_leaderboard(club):
    ada = page_of(club)
    assert "Tournament 2: Undermined" in taps(
        ada, "Deals", "Tournaments", "Open a tournament", "3 deals", "Open it"
    )
    taps(ada, "Tournament 1", "Tournament 1, deal 1", "Play it")
    club.finish(ada.session.update.table.id)
    ada.session.to_hall()
    text = taps(ada.refresh(), "Deals", "Tournaments", "Tournament 1", "Tournament 1, deal 1")
    assert "Choose a name to replay" in text and "for practice" in text


@pytest.mark.parametrize(
    "place",
    [
        "club/",
        "club/results",
        "club/ladder",
        "club/ladder/chess",
        "club/rivals/cities/%00/9",
        "club/board//x",
        "club/season//%ff/99999",
        "club/table",
        "club/device",
    ],
)
def test_address_that_makes_no_sense_leaves_a_way_back(place, club):
    ada = page_of(club)
    wait([ada.go(place)], 1)
    while "Ada's games" not in ada.text():
        ada.tap("Back")
    assert "Your turn" in ada.text()


def test_back_leaves_a_table_and_a_reload_finds_it(club):
    ada = page_of(club)
    taps(ada, "Underwater Cities with Bo", "Take the seat")
    at_the_table = ada.frame.place
    assert at_the_table == f"table/{ada.session.update.table.id}"
    text = ada.go(at_the_table.replace("table/", "club/table//")).refresh().text()
    assert "Ada's games" in text and "Your turn" in text and "no longer" not in text
    assert ada.go(at_the_table).refresh().session.update.seat == 1
    assert "Ada's games" in ada.go("").refresh().text()
    assert ada.go("table/0123").refresh().frame.place == ""


def test_stand_in_over_days_plays_on_until_it_is_sent_off(club):
    ada = page_of(club)
    taps(ada, "Undermined, round 1: waits", "Menu", "Let a bot play for me", "Menu", "Back to your")
    assert "A bot is playing for you" in taps(ada, "Undermined, round 1: waits")
    assert "A bot is playing" not in taps(ada, "Take over")


def test_phone_joins_by_a_device_code_and_every_page_fits(chromium):
    code, few = found_club(), [SIZES[0], SIZES[2], SIZES[-2]]
    with web_host("--club") as host:
        ada = Tab(chromium, host)
        assert ada.context.request.get(f"{host.origin}/results.csv").status == 403
        ada.page.get_by_label("Your name").fill("Ada")
        ada.page.keyboard.press("Enter")
        ada.wait_for("If that is you")
        ada.page.get_by_label("The club's code").fill(code)
        ada.page.keyboard.press("Enter")
        ada.wait_for("Ada's games")
        check(ada)
        for place, words in (
            ("ladder/cities", "Records"),
            ("board/cities/tournament%2F1%2F1", "Leaderboard"),
        ):
            ada.page.evaluate("place => location.hash = place", f"club/{place}")
            ada.wait_for(words)
            check(ada, few)
        rows = ada.context.request.get(f"{host.origin}/results.csv").text().splitlines()
        assert len(list(csv.DictReader(rows))) == 8
        ada.page.evaluate("location.hash = 'club/account'")
        ada.tap("Change your name")
        check(ada, few)
        ada.tap("Close")
        ada.tap("Back")
        ada.tap("Undermined, round 1: 3 days")
        ada.wait_for("Save for a drill")
        check(ada, few)
        assert ada.errors == []
        with closing(Database(database.path())) as db:
            members.remove(db, "Ada")
        ada.page.get_by_label("The club's code").wait_for()
        assert "The host's code" in html.unescape(
            ada.context.request.get(f"{host.origin}/room").text()
        )
