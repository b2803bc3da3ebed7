"""Thousands of random keys, clicks and resizes must neither crash the app nor leave it stuck."""

import os
import random
import time

import pytest
from textual import events

from core import catalog
from net.client.errors import JoinError
from net.storage.seating.setup import TableSetup
from net.transport.address import LOOPBACK, Address
from tests.net.hosting import TIMEOUT
from tests.tui.driving import LARGE, NARROW, SMALL, drive, press, settle, until
from tui.app import Undercities
from tui.session.live import LiveSession
from tui.terminal.base.navigation import Leave, Play
from tui.terminal.screens.home import Home
from tui.terminal.table.form import FormScreen
from tui.terminal.table.screen import TableScreen

SEED = int(os.environ.get("UC_MONKEY_SEED", 1))
ROUNDS, EVENTS = 4, 275
USUAL = "enter enter enter up down left right tab escape escape escape 1 2 3 space"
RARE = (
    "4 5 9 0 g r y d u i o p c s l e k t b v n q x h question_mark slash plus minus backspace"
    " a f m w z home end pageup pagedown shift+tab ctrl+p left_square_bracket asterisk"
)
SIZES = [SMALL, SMALL, LARGE, (81, 37), (125, 25), (200, 60), (50, 12), NARROW, NARROW]


async def mash(pilot, chance):
    app, kind = pilot.app, chance.random()
    if kind < 0.01:
        await pilot.resize_terminal(*chance.choice(SIZES))
    elif kind < 0.2:
        x, y = chance.randrange(app.size.width), chance.randrange(app.size.height)
        for event in (events.MouseMove, events.MouseDown, events.MouseUp):
            app.post_message(event(None, x, y, 0, 0, 1, False, False, False))
    else:
        app.simulate_key(chance.choice((USUAL if kind < 0.8 else RARE).split()))
    if chance.random() < 0.15:  # the rest come in bursts, with no settling between them
        await settle(pilot)


async def sit_down(pilot, game):
    """Escape must lead back to a table, or to the home screen."""
    app = pilot.app
    await pilot.resize_terminal(*SMALL)
    await settle(pilot)

    def arrived():
        if app.session is None:
            return isinstance(app.screen, Home)
        return app.screen is app.router.screen and not app.session.busy

    deadline = time.monotonic() + TIMEOUT
    while not arrived():
        assert time.monotonic() < deadline, f"stuck in {app.screen_stack}"
        await press(pilot, "escape")
    session = app.session  # the random keys may have left the game, and begun another kind
    if (
        not (session and isinstance(app.screen, TableScreen))
        or session.shared
        or session.update.table.over
        or session.update.table.paused
    ):
        app.post_message(Leave(asked=True))
        app.post_message(Play(TableSetup(game=game, seats=3, bots=["random", "easy"], seed=SEED)))
        await until(
            pilot, lambda: isinstance(app.screen, TableScreen) and app.session is not session
        )
    await press(pilot, "escape", "escape")
    if not arrived() or app.session is None:  # one of the last keys was still on its way
        await sit_down(pilot, game)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_random_input(game, monkeypatch):
    def refuse(*_):
        raise JoinError("the test joins nobody")

    monkeypatch.setattr(LiveSession, "join", refuse)
    monkeypatch.setattr("tui.router.LAN", Address(LOOPBACK, 0))
    monkeypatch.setattr("tui.present.commands.PACES", (0.0, 0.01))
    app, chance = Undercities(pace=0), random.Random(SEED)
    quit_for_real, app.exit = app.exit, lambda *_, **__: None

    async def script(pilot):
        for _ in range(ROUNDS):
            await sit_down(pilot, game)
            session = app.session
            lines = len(session.log)
            for _ in range(60):  # Enter alone must get the game on
                if session.update.table.over or len(session.log) > lines + 3:
                    break
                await until(pilot, lambda s=session: s.needed() or s.update.table.over)
                keys = ["right", "enter"] if isinstance(app.screen, FormScreen) else ["enter"]
                await press(pilot, *keys)
            else:
                pytest.fail(f"stuck on {app.screen}")
            for _ in range(EVENTS):
                await mash(pilot, chance)
            await settle(pilot)
        app.exit = quit_for_real

    drive(app, script)
