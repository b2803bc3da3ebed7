"""The colours of the shared screens, and the light and colour-blind forms of any theme.

A game's theme starts from these and adds its own. A variable `safe-NAME` takes the place of `NAME`
in the colour-blind form; those follow Okabe and Ito's palette, lightened for a dark ground.
"""

from dataclasses import replace
from typing import Any, Final

from textual.color import Color
from textual.theme import Theme

DEEP_WATER: Final = Theme(
    name="deep-water",
    primary="#3fb6d3",
    secondary="#2a7f9e",
    accent="#6fd6e8",
    warning="#ffcf5c",
    error="#ff8a7a",
    success="#7bdc8c",
    foreground="#dcecf2",
    background="#061521",
    surface="#0b2233",
    panel="#14384f",
    variables={
        "frame": "#3d7590",
        "muted": "#8aa9b8",
        "faint": "#557a8f",
        "key": "#6fd6e8",
        "cursor": "#ffd866",
        "target": "#ffd866",
        "seat0": "#7fd1ff",
        "seat1": "#ffa98f",
        "seat2": "#c7a8ff",
        "seat3": "#9fe6c0",
        "seat4": "#ffa8d8",
        "seat5": "#e0dd8f",
        "credits": "#f2d98a",
        "kelp": "#7bdc8c",
        "steelplast": "#b9c7d4",
        "science": "#79c0ff",
        "biomatter": "#e39bf0",
        "points": "#ffffff",
        "money": "#9fd878",
        "safe-kelp": "#40c8e0",
        "safe-science": "#e0a0cc",
        "safe-biomatter": "#f09a50",
        "safe-money": "#6cc0f0",
        "safe-success": "#6cc0f0",
        "safe-error": "#ff9440",
        "safe-seat0": "#56b4e9",
        "safe-seat1": "#f08a30",
        "safe-seat2": "#f0e442",
        "safe-seat3": "#f4f4f4",
        "safe-seat4": "#cc79a7",
        "safe-seat5": "#20b890",
    },
)

_BACKGROUNDS: Final = ("background", "surface", "panel")
_FOREGROUNDS: Final = (
    "primary",
    "secondary",
    "accent",
    "warning",
    "error",
    "success",
    "foreground",
)
_LIGHTNESS: Final = (0.985, 0.95, 0.88)
# A terminal with 256 colours has no dark tints, and would turn them garish.
_GREYS: Final = {True: ("#080808", "#1c1c1c", "#303030"), False: ("#ffffff", "#eeeeee", "#dadada")}
_CONTRAST: Final = {
    "earth": 2.5,
    "frame": 3.0,
    "faint": 3.0,
    "muted": 5.0,
    "foreground": 12.0,
    "points": 12.0,
}
_USUAL_CONTRAST: Final = 4.8


def variant(theme: Theme, palette: str, few_colours: bool) -> Theme:
    colours = {
        name: getattr(theme, name) for name in (*_BACKGROUNDS, *_FOREGROUNDS)
    } | theme.variables
    dark = palette != "light"
    if palette == "colour-blind":
        colours |= {name.removeprefix("safe-"): c for name, c in colours.items() if "safe-" in name}
    if not dark:
        hue = Color.parse(colours["panel"]).hsl.h
        backgrounds = [Color.from_hsl(hue, 0.45, lightness) for lightness in _LIGHTNESS]
        colours = {
            name: _darkened(
                Color.parse(foreground), backgrounds[1], _CONTRAST.get(name, _USUAL_CONTRAST)
            ).hex
            for name, foreground in colours.items()
        } | {
            name: background.hex for name, background in zip(_BACKGROUNDS, backgrounds, strict=True)
        }
    if few_colours:
        colours |= zip(_BACKGROUNDS, _GREYS[dark], strict=True)
    own: dict[str, Any] = {name: colours.pop(name) for name in (*_BACKGROUNDS, *_FOREGROUNDS)}
    return replace(theme, name=f"{theme.name}-{palette}", dark=dark, variables=colours, **own)


def _darkened(foreground: Color, background: Color, target: float) -> Color:
    hue, saturation, lightness = foreground.hsl
    while contrast(foreground, background) < target and lightness > 0.02:
        lightness -= 0.02
        foreground = Color.from_hsl(hue, saturation, lightness)
    return foreground


def contrast(one: Color, other: Color) -> float:
    """As the Web Content Accessibility Guidelines measure it: from 1 to 21."""
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def _luminance(colour: Color) -> float:
    linear = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    )
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
