"""The big moments: each is shown, any key skips it, and reduced motion turns it off."""

import re
from dataclasses import replace

import pytest

from net.storage.seating import TableSetup
from tests.core.cities.table import Table
from tests.tui.driving import LARGE, drive, on_table, press, text, until
from tui.app import Undercities
from tui.base.navigation import Play
from tui.cities.report import ReportScreen
from tui.table.screen import TableScreen


@pytest.fixture(autouse=True)
def slow_motion(monkeypatch):
    """Moments last until a key skips them."""
    add = TableScreen.add_moment
    monkeypatch.setattr(TableScreen, "add_moment", lambda s, m: add(s, replace(m, frames=10**6)))
    monkeypatch.setattr("tui.table.scores.FRAME", 10**6)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")


def last_turn_of(round_):
    table = Table(players=1, round=round_)
    while (view := table.game.view(0)).turns_left != [1]:
        table.game.apply(0, view.decision.choices[-1].move)
    while table.game.view(0).decision.topic == "discard":
        table.game.apply(0, table.game.choices(0)[0])
    return table.game


async def take_the_open_slot(pilot):
    await press(pilot, "enter", "0")


def test_production_runs_before_its_report_and_a_key_only_skips_it():
    async def script(pilot, game):
        await take_the_open_slot(pilot)
        await until(pilot, lambda: "Era I production" in text(pilot.app))
        assert pilot.app.screen.scene().during("production")
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, ReportScreen)

    on_table(last_turn_of(4), script)


def test_reduced_motion_goes_straight_to_the_report():
    async def script(pilot, game):
        pilot.app.change_settings(reduced_motion=True)
        await take_the_open_slot(pilot)
        await until(pilot, lambda: isinstance(pilot.app.screen, ReportScreen))

    on_table(last_turn_of(4), script)


@pytest.mark.parametrize("saved", ["end", "mine-end"])
def test_final_scores_count_up_until_a_key_is_pressed(saved):
    async def script(pilot, game):
        await until(pilot, lambda: "Counting…" in text(pilot.app))
        await press(pilot, "enter")
        assert f"with {max(game.scores())} points!" in text(pilot.app)
        assert ("The winning roll" in text(pilot.app)) == (saved == "mine-end")

    on_table(saved, script, LARGE)


def test_metropolis_gets_a_banner():
    async def script(pilot, game):
        await press(pilot, *"a3m")
        name = game.view(0).players[0].metropolises[2].name
        await until(pilot, lambda: "★   ★" in text(pilot.app))
        assert pilot.app.screen.scene().moment.banner == f"You connected {name}"
        await press(pilot, "i")
        assert "★   ★" not in text(pilot.app)

    table = Table(tunnels="B3-C3 A3-B3", stock={"credits": 1, "steelplast": 1})
    on_table(table.play("red 1").game, script)


def test_rivals_board_shows_for_a_moment_with_the_new_piece_marked():
    app = Undercities(Play(TableSetup(game="cities", seats=2, bots=["greedy"], seed=13)), pace=0)

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        screen = app.screen
        while screen.scene().floor_seat == 0:
            await press(pilot, "enter")
            await until(pilot, lambda: screen.view.decision)
        assert re.search(r"new|\*", text(app))
        await press(pilot, "down")
        assert screen.scene().floor_seat == 0

    drive(app, script, LARGE)
