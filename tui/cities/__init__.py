"""The screens of Underwater Cities."""

from net.storage.seating import TableSetup
from tui.cities.present.faces import KIND_MARKS
from tui.cities.present.lessons import TUTORIAL_SEED
from tui.cities.present.presenter import CitiesTable
from tui.cities.terminal.theme import THEME
from tui.terminal.screens.game_ui import GameUI

UI = GameUI(
    THEME,
    CitiesTable,
    TableSetup(game="cities", seats=2, bots=["easy"], seed=TUTORIAL_SEED),
    KIND_MARKS,
)
