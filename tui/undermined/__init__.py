"""The screens of Undermined! Pairadice City."""

from net.storage.seating import TableSetup
from tui.terminal.screens.game_ui import GameUI
from tui.undermined.present.faces import KIND_MARKS
from tui.undermined.present.lessons import TUTORIAL_SEED
from tui.undermined.present.presenter import UnderminedTable
from tui.undermined.terminal.theme import THEME

_TUTORIAL_SETUP = TableSetup(
    game="undermined", seats=3, bots=["easy", "easy"], options={"first": 1}, seed=TUTORIAL_SEED
)

UI = GameUI(THEME, UnderminedTable, _TUTORIAL_SETUP, KIND_MARKS)
