"""Every screen survives every size: opened at it, resized to it and back, and with keys pressed.

By default it tries a few screens. `UC_SIZES=20` tries them all, each at about that many sizes.
"""

import os
import random
import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

from net.protocol import Join
from net.storage.saves import reviews
from net.storage.seating.setup import TableSetup
from tests.net.hosting import hosting, played, registry_of, table
from tests.tui.driving import SMALL, drive, position, press, seated, text, until
from tests.tui.test_snapshots import fixed_review
from tui.app import Undercities
from tui.session.live import LiveSession
from tui.terminal.base import navigation

SIZES = int(os.environ.get("UC_SIZES", 0))
# None of them leaves a screen.
KEYS = ["up", "left", "right", "pageup", "home", "end", "tab", "shift+tab", "x"]


def home(start=None, **more):
    return lambda: nullcontext(Undercities(start, **more))


def at_table(saved):
    return lambda: seated(position(saved))


@contextmanager
def at_host(held, **join):
    with hosting(held, web_link="http://192.168.1.20:7432/?code=KELP42") as address:
        yield Undercities(LiveSession.join(address, Join(name="Ada", **join)))


def in_hall():
    running = [table(2, ["easy"] * 2, pace=60) for _ in range(2)]
    return at_host(registry_of(table(3), *running), watch=True)


def with_save(request, turns=2):
    return lambda: home(request(played("undermined", turns)))()


def with_history():
    (folder := Path(os.environ["UC_DATA_DIR"])).mkdir()
    shutil.copy(Path(__file__).parent / "fixtures" / "history-1.json", folder / "history.json")
    return home(navigation.OpenHistory())()


# How to start the app, and then the keys that open a screen from there.
SCREENS = {
    "Home": (home(first_start=True), ""),
    "Palette": (home(), "ctrl+p"),
    "GamePicker": (home(), "question_mark"),
    "Help": (home(), "question_mark enter"),
    "SettingsScreen": (home(), "end up enter"),
    "NewGame": (home(), "enter"),
    "NamesForm": (home(), "enter down down right right right right right enter"),
    "JoinForm": (home(navigation.OpenJoinForm()), ""),
    "ChallengesScreen": (home(navigation.OpenChallenges()), ""),
    "CodeForm": (home(navigation.OpenChallenges()), "down down enter"),
    "SavedGames": (with_save(lambda _: navigation.OpenSavedGames()), ""),
    "_TitleForm": (with_save(lambda _: navigation.OpenSavedGames()), "r"),
    "HistoryScreen": (with_history, ""),
    "PracticeScreen": (home(navigation.OpenPractice()), ""),
    "ReviewScreen": (with_save(lambda save: navigation.OpenReview(save, 0)), ""),
    "Lobby": (lambda: at_host(table(3)), ""),
    "TableList": (in_hall, ""),
    "Cover": (home(navigation.Play(TableSetup(game="cities", seats=2), ("Bo",))), ""),
    "TableScreen cities": (at_table("middle"), ""),
    "TableScreen undermined": (at_table("mine-turn"), ""),
    "Confirm": (at_table("middle"), "q"),
    "ReportScreen": (at_table("end"), ""),
    "Results": (at_table("mine-end"), ""),
}
# A table that is too small takes no keys, so these can only be resized.
FROM_A_TABLE = {
    "FormScreen": (at_table("mine-turn"), "o enter"),
    "TableMenu": (at_table("middle"), "asterisk"),
}
QUICK = ("Home", "Palette", "Lobby", "FormScreen")


@pytest.mark.parametrize("name", SCREENS | FROM_A_TABLE if SIZES else QUICK)
def test_screen_survives_every_size(name, monkeypatch):
    monkeypatch.setattr(reviews, "stored", lambda *_: fixed_review())
    monkeypatch.setattr(reviews, "fits", lambda *_: True)
    chance, (start, keys) = random.Random(f"{name} {SIZES}"), (SCREENS | FROM_A_TABLE)[name]
    sizes = [(8, 24), (1, 1)]
    sizes += [(chance.randint(1, 44), chance.randint(1, 40)) for _ in range(SIZES)]
    sizes += [(chance.randint(45, 130), chance.randint(1, 12)) for _ in range(SIZES // 4)]

    async def resize(pilot, size):
        await pilot.resize_terminal(*size)
        await until(pilot, lambda: pilot.app.screen.outer_size == pilot.app.size)

    async def script(pilot):
        await press(pilot, *keys.split())
        await until(pilot, lambda: type(app.screen).__name__ == name.split()[0])
        for size in sizes:
            await resize(pilot, size)
            app.warn(f"A toast at {size}")
            await press(pilot, "down", "pagedown", *chance.sample(KEYS, 2))
            assert len(text(app).split("\n")) == size[1]
            app.clear_notifications()
        await resize(pilot, SMALL)
        assert "too small" not in text(app)
        assert len(text(app).split()) > 5

    with start() as app:
        drive(app, script, SMALL if name in FROM_A_TABLE else chance.choice(sizes))
