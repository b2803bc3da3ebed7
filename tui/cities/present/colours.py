"""The game's colours."""

from typing import Final

from tui.parts.colours import DEEP_WATER, Colours

COLOURS: Final[Colours] = {
    **DEEP_WATER,
    "green": "#5fd38a",
    "red": "#ff7b72",
    "yellow": "#f2cc4d",
    "city": "#dfeaf0",
    "symbiotic": "#c08cf0",
    "biodome": "#7bdc8c",
    "tunnel": "#6fd6e8",
    "farm": "#7bdc8c",
    "plant": "#f2d98a",
    "lab": "#79c0ff",
    "brown": "#c99660",
    "blue": "#5c9dff",
    "bonus": "#ffa94d",
    "safe-green": "#40c8e0",
    "safe-red": "#f07020",
    "safe-yellow": "#fff27a",
    "safe-farm": "#40c8e0",
    "safe-lab": "#e0a0cc",
}
