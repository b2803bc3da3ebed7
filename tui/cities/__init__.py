"""The screens of Underwater Cities."""

from tui.cities.table import CitiesTable
from tui.cities.theme import THEME
from tui.games import Look

LOOK = Look(THEME, CitiesTable)
