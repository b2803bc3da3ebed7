"""What the screens say and offer when something about a LAN game or a save goes wrong."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from textual.events import Paste

from net.client.client import Client
from net.client.errors import JoinError
from net.protocol import Join, Remove
from net.storage.paths import offline_folder
from net.storage.saves.save_file import Save, SaveError
from net.storage.seating.setup import TableSetup
from net.transport import discovery
from net.transport.address import Address
from net.transport.keys import Identity
from tests.net.hosting import hosting, table
from tests.tui.driving import drive, press, text, until
from tui.app import Undercities
from tui.session.live import LiveSession
from tui.terminal.base.navigation import OpenJoinForm


def test_host_that_starts_later_is_listed_too(monkeypatch):
    hosts = [discovery.Found(f"reef{n}", Address(f"10.0.0.{n}")) for n in range(20)]
    answering = hosts[:1]
    monkeypatch.setattr(discovery, "allowed", lambda: True)
    monkeypatch.setattr(discovery, "find", lambda: list(answering))

    async def script(pilot):
        await until(pilot, lambda: "reef0" in text(pilot.app))
        await press(pilot, "tab")
        answering[:] = hosts[1:]
        await until(pilot, lambda: "reef1" in text(pilot.app))
        assert pilot.app.focused.id == "address"
        assert all(part in text(pilot.app) for part in ("reef0", "Your name", "╰"))

    drive(Undercities(OpenJoinForm()), script)


def test_key_that_changes_during_a_game_is_a_warning(monkeypatch):
    monkeypatch.setattr("net.client.connection._REDIAL_AFTER", 0.3)

    async def script(pilot):
        first.close()
        with hosting(other := table(), address.port, identity=Identity.new()):
            await until(pilot, lambda: "the host's key has changed" in text(pilot.app))
            assert not other.seating.people

    with ExitStack() as first:
        address = first.enter_context(hosting(table(1)))
        drive(Undercities(LiveSession.join(address, Join(name="Ada"))), script)


def test_leaving_for_good_says_so_when_it_is_refused(monkeypatch):
    def full(*_):
        raise SaveError(Path("save"), "the disk is full")

    async def script(pilot):
        await until(pilot, lambda: "Pick a card" in text(pilot.app))
        monkeypatch.setattr(Save, "write", full)
        await press(pilot, "t", "tab", "end", "enter", "y")
        await until(pilot, lambda: "The seat is still yours" in text(pilot.app))

    with hosting(table(1)) as address:
        drive(Undercities(LiveSession.join(address, Join(name="Ada"))), script)


def test_name_and_chat_that_are_too_long_are_refused_in_words():
    async def script(pilot):
        await press(pilot, "tab")
        pilot.app.post_message(Paste("x" * 25))
        await press(pilot, "enter")
        await until(pilot, lambda: "1 to 24 characters" in text(pilot.app))
        pilot.app.focused.value = "Ada"
        await press(pilot, "enter")
        await until(pilot, lambda: "Say something" in text(pilot.app))
        await press(pilot, "tab")
        pilot.app.post_message(Paste("x" * 501))
        await press(pilot, "enter")
        await until(pilot, lambda: "Not sent" in text(pilot.app))
        assert len(pilot.app.focused.value) == 501

    with hosting(table()) as address:
        drive(Undercities(OpenJoinForm(address, "Ada")), script)


def test_removed_player_is_told_and_is_not_offered_the_seat():
    async def script(pilot):
        owner.send(Remove(seat=1))
        await until(pilot, lambda: "you were removed" in text(pilot.app))
        assert "Sit at" not in text(pilot.app)

    with hosting(table(3)) as address, closing(Client(address, Join(name="Bo"))) as owner:
        drive(Undercities(LiveSession.join(address, Join(name="Ada"))), script)


def test_every_saved_game_can_be_reached_from_the_home_screen():
    for age in range(15):
        path = offline_folder() / f"{'undermined' if age == 14 else 'cities'}-{age}.ucsave"
        path.touch()
        os.utime(path, (1e9 - age, 1e9 - age))

    async def script(pilot):
        assert "Quit" in text(pilot.app)
        await press(pilot, "down", "down", "down", "enter")
        await until(pilot, lambda: "Reading" not in text(pilot.app))
        await press(pilot, "end")
        assert "undermined-14" in text(pilot.app)

    drive(Undercities(), script)


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        ("net.child_host.tempfile.TemporaryFile", OSError(28, "the disk is full")),
        ("tui.session.live.Client", JoinError("can't join 127.0.0.1:9: no", "the disk is full")),
    ],
)
def test_offline_game_that_cannot_start_names_the_cause_and_no_address(monkeypatch, failing, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(failing, fail)
    with pytest.raises(JoinError, match=r"^the game could not be started: the disk is full$"):
        LiveSession.play_offline(TableSetup(game="cities", seats=1), ["Ada"])
