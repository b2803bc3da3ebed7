"""Undermined for the app."""

from functools import partial
from typing import Final

from tui.terminal.base.themes import theme_of
from tui.terminal.screens.game_ui import GameUI
from tui.terminal.table.screen import TableScreen
from tui.undermined.present.colours import COLOURS
from tui.undermined.terminal.layout import LAYOUT

UI: Final = GameUI(theme_of("undermined", COLOURS), partial(TableScreen, layout=LAYOUT))
