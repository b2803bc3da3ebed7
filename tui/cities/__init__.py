"""The screens of Underwater Cities."""

from net.seating import TableSetup
from tui.cities.lessons import FIRST_DEAL
from tui.cities.table import CitiesTable
from tui.cities.theme import THEME
from tui.games import Look

LOOK = Look(THEME, CitiesTable, TableSetup(game="cities", seats=2, bots=["easy"], seed=FIRST_DEAL))
