"""Keys that arrive together act as if they had been typed slowly, on every screen."""

import random

import pytest
from textual import events
from textual.widgets import Input

from net.client.errors import JoinError
from net.transport.address import LOOPBACK, Address
from tests.net.hosting import played, table
from tests.tui.driving import drive, on_table, settle, text, until
from tests.tui.test_random_input import RARE, SEED, USUAL
from tui.app import Undercities
from tui.session.live import LiveSession
from tui.terminal.base import navigation
from tui.terminal.screens.home import Home


async def burst(pilot, keys):
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await settle(pilot)


@pytest.mark.parametrize("key", ["pagedown", "pageup", "down", "ctrl+end"])
def test_palette_takes_a_key_that_comes_with_its_own(key):
    async def script(pilot):
        await burst(pilot, ["ctrl+p", key, "escape", "escape"])
        assert pilot.app.is_running

    drive(Undercities(), script)


def test_text_typed_with_the_key_that_opens_its_field_lands_there_in_its_own_case():
    async def script(pilot, _):
        await burst(pilot, ["slash", *"KelP"])
        assert pilot.app.screen.query_one(Input).value == "KelP"

    on_table(table(2, ["easy"] * 2).game, script)


def test_capital_letters_do_what_small_ones_do():
    game, shown = table(2, ["easy"] * 2).game, []
    while not game.turn or game.waiting() != [0]:
        game.apply(game.waiting()[0], game.choices(game.waiting()[0])[0])

    async def script(pilot, _):
        for keys in ("r2", "R2", "l", "L"):
            await burst(pilot, keys)
            shown.append(text(pilot.app))
            await burst(pilot, ["escape"])

    on_table(game, script)
    assert shown[0] == shown[1] != shown[2] == shown[3]


def finished(game):
    return played(game, people=["Ada"], bots=["easy"])


# For each screen that the games' own random test doesn't reach: a request, and then keys.
WAYS_IN = {
    "home": (lambda: None, []),
    "palette": (lambda: None, ["ctrl+p"]),
    "settings": (lambda: None, ["end", "up", "enter"]),
    "rules": (lambda: None, ["question_mark", "enter"]),
    "new game": (navigation.OpenNewGameForm, []),
    "lobby": (lambda: navigation.Play(table(3).seating.setup, hosting=True), []),
    "cover": (lambda: navigation.Play(table(2).seating.setup, also=("Bo",)), []),
    "lesson": (lambda: navigation.StartTutorial("cities"), []),
    "join": (navigation.OpenJoinForm, []),
    "saved games": (lambda: played(turns=2) and navigation.OpenSavedGames(), []),
    "history": (navigation.OpenHistory, []),
    "replay": (lambda: navigation.OpenReplay(played(turns=5)), []),
    "scores": (lambda: navigation.OpenReplay(finished("cities"), 60), ["e"]),
    "review": (lambda: navigation.OpenReview(finished("undermined"), 0), []),
}


@pytest.mark.parametrize("screen", WAYS_IN)
def test_bursts_of_random_keys_crash_no_screen(screen, monkeypatch):
    def refuse(*_):
        raise JoinError("the test joins nobody")

    monkeypatch.setattr(LiveSession, "join", refuse)
    monkeypatch.setattr("tui.router.LAN", Address(LOOPBACK, 0))
    app, chance = Undercities(), random.Random(f"{screen}{SEED}")
    request, opening = WAYS_IN[screen]
    quit_for_real, app.exit = app.exit, lambda *_, **__: None

    async def script(pilot):
        if (start := request()) is not None:
            app.post_message(start)
            await until(pilot, lambda: type(app.screen).__name__ not in ("Home", "Waiting"))
        keys = [key for key in f"{USUAL} {RARE} ctrl+p pagedown".split() if key != "escape"]
        for _ in range(4):
            await burst(pilot, [*opening, *chance.choices(keys, k=8), "escape", "escape"])
        await until(pilot, lambda: type(app.screen).__name__ != "Waiting")
        app.post_message(navigation.Leave(asked=True))
        await until(pilot, lambda: isinstance(app.screen, Home))
        app.exit = quit_for_real

    drive(app, script)
