"""Lists check no cards, and the screen's thread reads no pack, save or history."""

import threading

import pytest

from core.packs import reader
from core.packs.files import PackError
from net.storage.content import challenges, deals, installed_packs
from net.storage.saves import save_list
from tests.net.hosting import played
from tests.net.storage.test_deals import WHALES
from tests.tui.driving import drive, press, text, until
from tui.app import Undercities
from tui.storage.history import History
from tui.terminal.base import navigation
from tui.terminal.screens.new_game import NewGame

BAD_CARD = WHALES.replace('"red"', '"rde"')
BAD_TWIST = WHALES + 'twist.era1 = [{ remove = "Nothing" }]'


def put(pack):
    installed_packs.folder().mkdir(parents=True, exist_ok=True)
    (installed_packs.folder() / "whales.toml").write_text(pack)


def words(app):
    return " ".join(text(app).split())


def test_screens_thread_reads_nothing_slow(monkeypatch):
    put(WHALES)
    played(turns=1, folder="offline")
    slow = [(reader, "read_files"), (reader, "built_in_data"), (History, "read")]
    slow += [(deals, "setup_for"), *[(save_list, job) for job in ("summary", "rename", "delete")]]
    calls = set()
    for owner, name in slow:

        def noted(*args, name=name, real=getattr(owner, name)):  # noqa: B008
            calls.add((name, threading.current_thread() is threading.main_thread()))
            return real(*args)

        monkeypatch.setattr(owner, name, noted)
    started = []
    monkeypatch.setattr("tui.router.Router.connect", lambda _, play: started.append(*play.args))
    app = Undercities()

    async def script(pilot):
        for request, keys in (
            (navigation.OpenSavedGames(), "r enter d y escape"),
            (navigation.OpenChallenges("Whale Watch"), "enter home down down enter enter escape q"),
            (navigation.OpenNewGameForm(hosting=False), "m down right enter"),
        ):
            app.post_message(request)
            await until(pilot, lambda: len(app.screen_stack) > 2)
            for key in keys.split():  # typed ahead
                app.simulate_key(key)
            await until(pilot, lambda: len(app.screen_stack) == 2)
        await until(pilot, lambda: len(started) == 2)

    drive(app, script)
    assert calls == {(name, False) for _, name in slow}
    assert [plan.setup.pack_name for plan in started] == ["Whale Watch", "whales"]


@pytest.mark.parametrize(("pack", "problem"), [(BAD_CARD, "'rde'"), (BAD_TWIST, "'Nothing'")])
def test_challenge_is_listed_unchecked_and_names_its_problem_when_started(pack, problem):
    put(pack)
    with pytest.raises(PackError, match=problem):
        installed_packs.read("whales")
    app = Undercities(navigation.OpenChallenges("Whale Watch"))

    async def script(pilot):
        await until(pilot, lambda: "Look." in text(app))
        await press(pilot, "enter")
        await until(pilot, lambda: problem in words(app))
        assert app.notices[0].text.startswith("whales.toml: ")

    drive(app, script)


def test_pack_with_a_bad_card_names_it_when_started():
    put(BAD_CARD)
    app = Undercities()

    async def script(pilot):
        await press(pilot, "enter", "down", "right", "enter")
        await until(pilot, lambda: "'rde'" in words(app))
        assert isinstance(app.screen, NewGame)

    drive(app, script)


def test_pack_read_bit_by_bit_is_the_same_as_read_whole():
    put(WHALES + 'twist.era1 = [{ change = "Whale", colour = "green" }]')
    whole, opened = installed_packs.read("whales"), installed_packs.opened("whales")
    assert opened.load()[:4] == whole[:4]
    assert opened.challenges[0].source() == whole.challenges[0].source() != whole.source


def test_challenge_with_an_unknown_goal_is_not_listed():
    put(WHALES.replace("city = 1", "cty = 1"))
    assert "Whale Watch" not in [each.challenge.name for each in challenges.on_offer()]
