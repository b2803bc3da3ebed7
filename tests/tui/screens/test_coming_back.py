"""Next week: the saved games, hosting one again, and rejoining the last host."""

from contextlib import closing
from urllib.request import urlopen

import pytest

from net.client.client import Client
from net.host.table.seats import sit
from net.protocol import Join
from net.storage.paths import hosted_folder, offline_folder, saves_in
from net.storage.saves import save_list
from net.storage.saves.save_file import Save, SaveError
from net.transport.address import LOOPBACK, Address
from net.transport.keys import claim_identity
from tests.net.hosting import CODE, TIMEOUT, hosting, played, table
from tests.tui.driving import drive, press, text, until
from tui.app import Undercities
from tui.session.live import LiveSession
from tui.terminal.base.navigation import OpenJoinForm, OpenNewGameForm, OpenSavedGames
from tui.terminal.screens.home import Home
from tui.terminal.screens.join import JoinForm
from tui.terminal.screens.lobby.screens import Lobby
from tui.terminal.table.screen import TableScreen


def hosted_game(*names):
    """The id of a saved game of people whose keys are in the data folder."""
    held = table(len(names))
    for name in names:
        identity, lock = claim_identity(name)
        lock.release()
        sit(held, identity.public, name)
    held.close(for_good=False)
    return held.id


def test_saved_games_are_listed_renamed_and_deleted():
    played("undermined", turns=7, people=["Bo", "Cy"])
    path = played("cities", turns=14, people=["Ada"], bots=["easy"], folder="offline")
    before = save_list.summary(path)

    async def script(pilot):
        await until(pilot, lambda: "hosted" in text(pilot.app))
        shown = " ".join(text(pilot.app).split())
        assert f"Underwater Cities, offline, {before.played:%d %b %Y}, round 3" in shown
        assert f"Ada {before.scores[0]}, Coral {before.scores[1]}" in shown
        await press(pilot, "r")
        pilot.app.focused.value = "[b"
        await press(pilot, "enter")
        await until(pilot, lambda: "[b, offline" in text(pilot.app))
        await press(pilot, "down", "d", "enter", "d", "y")
        await until(pilot, lambda: "hosted" not in text(pilot.app))
        await press(pilot, "escape")
        assert "Continue [b," in text(pilot.app)

    drive(Undercities(OpenSavedGames()), script)
    after = save_list.summary(path)
    assert (after.played, after.scores, saves_in(hosted_folder())) == (
        before.played,
        before.scores,
        [],
    )


def test_save_that_a_host_has_open_is_not_renamed_or_deleted():
    path = played(turns=2, people=["Ada"], bots=["easy"], folder="offline")
    with closing(Save.open(path)[0]):
        for change in (save_list.delete, save_list.end, lambda path: save_list.rename(path, "x")):
            with pytest.raises(SaveError, match="another host has it open"):
                change(path)
    assert saves_in(offline_folder()) == [path]


@pytest.mark.parametrize("new", [True, False], ids=["new game", "old game"])
def test_hosting_asks_about_old_games_and_gathers_the_friends_at_the_chosen_one(new, monkeypatch):
    monkeypatch.setattr("tui.router.LAN", Address(LOOPBACK, 0))
    older = hosted_game("Ada", "Bo")
    hosted_game("Ada", "Bo", "Cy")
    app = Undercities(OpenNewGameForm(hosting=True), name="Ada")

    async def script(pilot):
        await until(pilot, lambda: "Host which game?" in text(app) and "Reading" not in text(app))
        await press(pilot, *(["enter", "enter"] if new else ["end", "enter"]))
        await until(pilot, lambda: isinstance(app.screen, Lobby if new else TableScreen))
        here = app.session.update.table.id
        join = Join(name="Bo", watch_if_late=True)
        with closing(Client(app.session.client.address, join, TIMEOUT)) as bo:
            assert (bo.update.table.id, bo.update.seat, here == older) == (here, 1, not new)

    drive(app, script)


def test_home_rejoins_the_last_host_and_the_form_remembers_it():
    with hosting(table(3), needs_code=True) as address:

        async def leave(pilot):
            await until(pilot, lambda: isinstance(pilot.app.screen, Lobby))
            await press(pilot, "q")
            await until(pilot, lambda: isinstance(pilot.app.screen, Home))

        async def rejoin(pilot):
            assert f"Rejoin {address}" in text(pilot.app)
            await press(pilot, "enter")
            await until(pilot, lambda: "Zoë  you" in text(pilot.app))

        async def form(pilot):
            await until(pilot, lambda: isinstance(pilot.app.screen, JoinForm))
            assert all(each in text(pilot.app) for each in (str(address), CODE, "Zoë"))

        drive(Undercities(LiveSession.join(address, Join(name="Zoë", code=CODE))), leave)
        drive(Undercities(), rejoin)
        drive(Undercities(OpenJoinForm()), form)


def test_switch_in_the_form_serves_browsers_and_the_lobby_shows_their_link(monkeypatch):
    monkeypatch.setattr("tui.router.LAN", Address(LOOPBACK, 0))
    monkeypatch.setattr("tui.router.DEFAULT_WEB_PORT", 0)
    app = Undercities(OpenNewGameForm(hosting=True))

    async def script(pilot):
        await until(pilot, lambda: "Browsers" in text(app))
        await press(pilot, "up", "up", "right", "enter")
        await until(pilot, lambda: "http://127.0.0.1:" in text(app))
        with urlopen(app.session.update.web_link) as page:
            assert app.session.host.code.encode() in page.read()

    drive(app, script)
