"""The screens of Undermined! Pairadice City."""

from net.seating import TableSetup
from tui.games import Look
from tui.undermined.lessons import FIRST_DEAL
from tui.undermined.table import UnderminedTable
from tui.undermined.theme import THEME

_FIRST_GAME = TableSetup(
    game="undermined", seats=3, bots=["easy", "easy"], options={"first": 1}, seed=FIRST_DEAL
)

LOOK = Look(THEME, UnderminedTable, _FIRST_GAME)
