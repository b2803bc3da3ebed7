"""The date of the deal of the day."""

import datetime
from functools import partial

import pytest

from tests.net.hosting import table
from tests.tui import driving
from tests.tui.driving import LARGE, NARROW, SMALL, WIDE, drive, on_table, resize, text, until
from tui.app import Undercities
from tui.terminal.base.navigation import OpenChallenges

DAY = datetime.date(2026, 3, 14)


@pytest.fixture(autouse=True)
def deal_of_the_day(monkeypatch):
    monkeypatch.setattr(driving, "table", partial(table, day=DAY))
    monkeypatch.setattr("net.storage.content.deal_day.today", lambda: DAY)


@pytest.mark.parametrize(("saved", "fact"), [("middle", "/3"), ("mine-turn", "first to 12★")])
def test_table_shows_the_date_at_every_size_and_cuts_nothing_short(saved, fact):
    async def script(pilot, game):
        for size in (NARROW, SMALL, LARGE, WIDE):
            await resize(pilot, *size)
            header = text(pilot.app).split("\n")[0]
            assert "14 Mar" in header and fact in header and "…" not in header

    on_table(saved, script)


@pytest.mark.parametrize("saved", ["solo-end", "mine-end"])
def test_final_scores_show_the_date(saved):
    async def script(pilot, game):
        await until(pilot, lambda: "Game over" in text(pilot.app))
        assert "The deal of the day, 14 Mar 2026." in text(pilot.app)

    on_table(saved, script, NARROW)


def test_list_shows_the_date_and_when_it_changes():
    async def script(pilot):
        await until(pilot, lambda: "Everyone" in text(pilot.app))
        words = " ".join(text(pilot.app).replace("│", " ").split())
        assert words.count("Deal of the day, 14 Mar") == 2
        assert "The day changes at midnight UTC." in words

    drive(Undercities(OpenChallenges()), script)
