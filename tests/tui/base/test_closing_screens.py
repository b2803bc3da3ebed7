"""A screen can be closed before it is built: by news from the host, or by leaving the game."""

import asyncio
import itertools

import pytest

from tests.tui.driving import drive, settle, until
from tui.app import Undercities
from tui.parts.forms import Field, Form
from tui.terminal.base.screen import Confirm
from tui.terminal.screens.home import Home
from tui.terminal.screens.new_game import NewGame
from tui.terminal.screens.palette import Palette
from tui.terminal.screens.settings import SettingsScreen
from tui.terminal.table.form import FormScreen
from tui.undermined.present.deal import CANCEL, SEND


def deal_screen():
    field = Field("dollars", "Dollars, now", "", ("none",), "none")
    return FormScreen(Form("A deal with Kelpie", (field,), acts=(SEND, CANCEL)), print)


SCREENS = {
    "deal": deal_screen,
    "question": lambda: Confirm("Leave?"),
    "new game": lambda: NewGame(None, lan_seats=False, local_seats=True),
    "settings": SettingsScreen,
    "palette": Palette,
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_can_be_closed_at_any_step_of_its_building(name):
    app = Undercities(pace=0)

    async def script(pilot):
        for steps in itertools.count():
            screen = SCREENS[name]()
            app.push_screen(screen)
            for _ in range(steps):
                await asyncio.sleep(0)
            built = screen.is_mounted
            app.pop_screen()
            await until(pilot, lambda closed=screen: app.return_code or not closed.is_attached)
            assert not app.return_code, f"the app crashed after {steps} steps"
            if built:
                break
        await settle(pilot)
        assert steps > 0 and isinstance(app.screen, Home)

    drive(app, script)
