"""The colours of a lamp-lit mine."""

from typing import Final

from tui.parts.colours import DEEP_WATER, Colours

COLOURS: Final[Colours] = {
    **DEEP_WATER,
    "primary": "#e0a040",
    "secondary": "#a86a2c",
    "accent": "#f0b050",
    "warning": "#ffcf5c",
    "error": "#ff8a7a",
    "success": "#9fd878",
    "foreground": "#f2e6d0",
    "background": "#17100a",
    "surface": "#261a10",
    "panel": "#3f2b18",
    "frame": "#8a6a44",
    "muted": "#bfa88a",
    "faint": "#84705a",
    "key": "#f0b050",
    "rock": "#9c9288",
    "timber": "#b07c40",
    "earth": "#77593c",
    "tool": "#b8c8d4",
    "explosive": "#ff8a5c",
    "equipment": "#7fd0c0",
    "treasure": "#ffd866",
    "peril": "#ff7b72",
    "event": "#d0a8f0",
    "safe-equipment": "#56b4e9",
    "safe-explosive": "#f07020",
    "safe-peril": "#f07020",
    "safe-event": "#e0a0cc",
}
