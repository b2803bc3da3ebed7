"""Undermined for the app."""

from functools import partial
from typing import Final

from tui.terminal.screens.game_ui import GameUI
from tui.terminal.table.screen import TableScreen
from tui.undermined.terminal.layout import LAYOUT
from tui.undermined.terminal.theme import THEME

UI: Final = GameUI(THEME, partial(TableScreen, layout=LAYOUT))
