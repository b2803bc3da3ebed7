"""A browser's guest can reach one host's tables, and nothing else."""

import asyncio
import subprocess
import sys

from aiohttp import WSMessage, WSMsgType
from textual import events
from textual.geometry import Size

from net.storage.seating.setup import TableSetup
from net.transport.address import Address
from net.transport.keys import host_identity
from tests.net.hosting import CODE, hosting, played, table
from tests.tui.driving import drive, press, settle, text, until
from tui.terminal.base import navigation
from tui.terminal.screens.lobby.screens import Lobby
from tui.web import guest_process
from tui.web.guest_app import GuestApp, GuestHome
from tui.web.guest_config import GuestConfig


def test_guest_is_offered_no_way_elsewhere_and_no_request_leads_there():
    save = played(turns=2, people=["Ada"], bots=["easy"], folder="offline")
    requests = [
        navigation.OpenNewGameForm(hosting=True),
        navigation.Play(TableSetup(game="cities", seats=1)),
        navigation.StartTutorial("cities"),
        navigation.Resume(save),
        navigation.OpenReplay(save),
        navigation.OpenJoinForm(),
        navigation.OpenSavedGames(),
        navigation.OpenHistory(),
    ]
    with hosting(table(3), needs_code=True) as address:
        app = GuestApp(
            GuestConfig(host=address, host_key=host_identity().public, code=CODE, name="Ada")
        )

        async def script(pilot):
            await until(pilot, lambda: isinstance(app.screen, Lobby))
            app.post_message(events.Resize(Size(900, 900), Size(900, 900)))
            await press(pilot, "q")
            assert app.screen.size == (80, 24)
            await until(pilot, lambda: isinstance(app.screen, GuestHome))
            assert not any(word in text(app) for word in ("Continue", "New game", "Host", "Join"))
            for request in requests:
                app.post_message(request)
                await settle(pilot)
                assert isinstance(app.screen, GuestHome), request
            await press(pilot, "enter")
            await until(pilot, lambda: isinstance(app.screen, Lobby))

        drive(app, script)


class SilentSocket:
    """It is open, and sends nothing but pings."""

    async def send_str(self, _):
        pass

    send_bytes = send_str

    async def __aiter__(self):
        while True:
            yield WSMessage(WSMsgType.TEXT, '["ping", "1"]', None)
            await asyncio.sleep(0.01)


def test_tab_that_is_left_alone_loses_its_process_and_is_not_asked_back(monkeypatch, tmp_path):
    monkeypatch.setattr(guest_process, "ABANDONED_AFTER", 0.1)
    with hosting(table(3)) as address:
        config = GuestConfig(
            host=Address(*address), host_key=host_identity().public, code=CODE, name="Ada"
        )

        async def serve():
            guest = guest_process.GuestProcess(config, tmp_path, SilentSocket())
            return await guest.serve(guest_process.TerminalSize())

        assert asyncio.run(serve()) is False


def test_guest_loads_none_of_the_large_libraries_even_for_the_cards():
    code = (
        "import sys, tui.web.guest_app, tui.terminal.screens.help, "
        "tui.cities.terminal.ui, tui.undermined.terminal.ui;"
        "from core import catalog;"
        "[catalog.game_info(game).card_groups(None) for game in catalog.GAMES];"
        "print(*{'networkx', 'numpy', 'aiohttp', 'zeroconf'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []
