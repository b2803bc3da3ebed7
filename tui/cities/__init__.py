"""The screens of Underwater Cities."""

from net.storage.seating import TableSetup
from tui.cities.faces import KIND_MARKS
from tui.cities.lessons import TUTORIAL_SEED
from tui.cities.table import CitiesTable
from tui.cities.theme import THEME
from tui.screens.game_ui import GameUI

UI = GameUI(
    THEME,
    CitiesTable,
    TableSetup(game="cities", seats=2, bots=["easy"], seed=TUTORIAL_SEED),
    KIND_MARKS,
)
