"""Animations: each is shown, any key skips it, and reduced motion turns it off."""

import re
from types import SimpleNamespace

import pytest

from net.storage.seating.setup import TableSetup
from tests.core.cities.table import Table
from tests.tui.driving import LARGE, drive, on_table, press, text, until
from tui.app import Undercities
from tui.cities.terminal.report import ReportScreen
from tui.parts.effects import Animation
from tui.parts.text import words
from tui.terminal.base.navigation import Play
from tui.terminal.table.animations import FRAME, Animations
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.screen import TableScreen


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still, so animations last until a key skips them or a test moves it on."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("tui.terminal.table.animations.monotonic", lambda: clock.now)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")
    return clock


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


@pytest.mark.parametrize("saved", ["end", "mine-end"])
def test_count_ends_on_time_however_few_ticks_arrive(saved, clock, monkeypatch):
    def set_interval(screen, interval, callback, real=ScoreScreen.set_interval, **more):
        return (
            ticks.append(callback)
            if interval == FRAME
            else real(screen, interval, callback, **more)
        )

    async def script(pilot, game):
        await until(pilot, lambda: "Counting…" in text(pilot.app))
        clock.now += 60
        ticks[0]()
        await until(pilot, lambda: f"with {max(game.scores())} points!" in text(pilot.app))
        assert all(f"{score:3}  ■" in text(pilot.app) for score in game.scores() if score)

    ticks = []
    monkeypatch.setattr(ScoreScreen, "set_interval", set_interval)
    on_table(saved, script, LARGE)


def test_animations_go_by_the_clock_and_not_by_ticks(clock):
    animations, shown = Animations(), []
    clock.now = 100
    for kind in "abc":
        animations.add(Animation(kind), 10)
    for frames in (0.5, 0, 0, 3, 21, 99):
        clock.now += frames * FRAME
        animations.advance()
        shown.append(animations.current and f"{animations.current.kind}{animations.frame}")
    assert shown == ["a0", "a0", "a0", "a3", "c4", None]


def test_metropolis_gets_a_banner():
    async def script(pilot, game):
        await press(pilot, *"a3m")
        name = game.view(0).players[0].metropolises[2].name
        await until(pilot, lambda: "★   ★" in text(pilot.app))
        assert words(pilot.app.screen.scene().animation.banner) == f"You connected {name}"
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
            await until(pilot, lambda: screen.presenter.view.decision)
        assert re.search(r"new|\*", text(app))
        await press(pilot, "down")
        assert screen.scene().floor_seat == 0

    drive(app, script, LARGE)
