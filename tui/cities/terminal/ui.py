"""Underwater Cities for the app."""

from functools import partial
from typing import Final

from tui.cities.terminal.layout import LAYOUT
from tui.cities.terminal.theme import THEME
from tui.terminal.screens.game_ui import GameUI
from tui.terminal.table.screen import TableScreen

UI: Final = GameUI(THEME, partial(TableScreen, layout=LAYOUT))
