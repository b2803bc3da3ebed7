"""The screens of Undermined! Pairadice City."""

from tui.games import Look
from tui.undermined.table import UnderminedTable
from tui.undermined.theme import THEME

LOOK = Look(THEME, UnderminedTable)
