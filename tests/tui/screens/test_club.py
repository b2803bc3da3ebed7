"""The club in a terminal, at a host in memory."""

from contextlib import closing, contextmanager
from random import Random
from unittest.mock import patch

import pytest

from net.storage.content import deals, tried_deals
from net.storage.paths import data_dir
from tests.net.club.founding import fill
from tests.net.club.in_memory import MemoryClub
from tests.net.hosting import CODE
from tests.net.memory_client import client_at
from tests.tui.driving import NARROW, drive, press, text, until
from tui.app import Undercities
from tui.parts.acts import Act
from tui.session.live import LiveSession
from tui.storage import app_state


@contextmanager
def at_the_club():
    """Ada's app."""
    with closing(MemoryClub(days=3)) as club, patch("secrets.randbits", Random(1).getrandbits):
        fill(club)
        club.transport.sent.clear()
        club.connected.add("Ada")
        session = LiveSession(client_at(club, "Ada", code=CODE))
        session.clock = club.clock
        app = Undercities(session)
        app.club = club
        yield app


@pytest.fixture
def app():
    with at_the_club() as app:
        yield app


async def go(pilot, keys, shown):
    await press(pilot, *keys.split())
    await until(pilot, lambda: shown in text(pilot.app))


def test_enter_opens_the_most_urgent_game_and_one_key_the_next(app):
    async def script(pilot):
        await go(pilot, "", "Your turn")
        await go(pilot, "enter", "Save for a drill")
        await go(pilot, "escape quotation_mark", "Only you see them")
        await go(pilot, "s enter", "Your notes are kept")
        assert app.session.update.club.notes == "Save for a drills"
        await go(pilot, "at", "Your price for help")
        await press(pilot, "right", "enter")
        app.club.play_turn("Ada")
        await go(pilot, "", "next game")
        assert app.session.update.club.orders[0].value == "3"
        await press(pilot, "greater_than_sign")
        await until(pilot, lambda: app.session.update.table.days == 7 and "Your turn" in text(app))
        await until(pilot, lambda: app.simulate_key("q") or "Ada's games" in text(app))

    drive(app, script)
    assert app_state.load().club_names == {str(app.club.transport.address): "Ada"}


def test_past_game_is_replayed_and_the_results_are_saved(app):
    async def script(pilot):
        await go(pilot, "", "Your turn")
        await go(pilot, "r down down down enter", "Choose one to replay")
        await go(pilot, "enter", "Replay")
        await go(pilot, "q", "Choose one to replay")
        await go(pilot, "escape end enter", "The results are in")

    drive(app, script, NARROW)
    assert (data_dir() / "club-results.csv").read_text("utf-8-sig").count("\n") == 9


def test_deal_that_was_played_on_this_machine_is_no_first_try(app):
    tried_deals.add(deals.of_the_day("cities", app.club.db.today()))

    async def script(pilot):
        await go(pilot, "", "Your turn")
        await go(pilot, "d enter", "The deal of 1 Feb")
        await go(pilot, "enter", "won't count")
        await press(pilot, "enter")
        assert not app.club.registry.guests["Ada"].table.seating.setup.first_try

    drive(app, script)


def test_stand_in_over_days_plays_on_after_leaving_and_a_member_is_invited_by_name(app):
    async def script(pilot):
        await go(pilot, "", "Your turn")
        await go(pilot, "down enter", "Shop if you like")
        await until(pilot, lambda: app.simulate_key("asterisk") or "Go on live" in text(app))
        await go(pilot, "down down enter", "A bot is playing for you")
        await go(pilot, "q", "A bot plays for you")
        await until(pilot, lambda: app.simulate_key("n") or "New game" in text(app))
        await go(pilot, "enter", "Invite a member by name")
        app.screen.perform(Act("by-name"))
        await go(pilot, "b o enter", "Bo is invited")

    drive(app, script)
