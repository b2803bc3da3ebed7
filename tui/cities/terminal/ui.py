"""Underwater Cities for the app."""

from functools import partial
from typing import Final

from tui.cities.present.colours import COLOURS
from tui.cities.terminal.layout import LAYOUT
from tui.terminal.base.themes import theme_of
from tui.terminal.screens.game_ui import GameUI
from tui.terminal.table.screen import TableScreen

UI: Final = GameUI(theme_of("cities", COLOURS), partial(TableScreen, layout=LAYOUT))
