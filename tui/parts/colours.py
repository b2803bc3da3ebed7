"""The colours of the shared screens, and the light and colour-blind forms of any game's colours.

A game's colours start from these. One called `safe-NAME` takes the place of `NAME` in the
colour-blind form; those follow Okabe and Ito's palette, lightened for a dark ground.
"""

import colorsys
from collections.abc import Mapping
from typing import Final

Colours = Mapping[str, str]  # by name, as `#rrggbb`

DEEP_WATER: Final[Colours] = {
    "primary": "#3fb6d3",
    "secondary": "#2a7f9e",
    "accent": "#6fd6e8",
    "warning": "#ffcf5c",
    "error": "#ff8a7a",
    "success": "#7bdc8c",
    "foreground": "#dcecf2",
    "background": "#061521",
    "surface": "#0b2233",
    "panel": "#14384f",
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
}
BACKGROUNDS: Final = ("background", "surface", "panel")

_SAFE: Final = "safe-"
_LIGHTNESS: Final = (0.985, 0.95, 0.88)  # of the backgrounds in the light form
_CONTRAST: Final = {
    "earth": 2.5,
    "frame": 3.0,
    "faint": 3.0,
    "muted": 5.0,
    "foreground": 12.0,
    "points": 12.0,
}
_USUAL_CONTRAST: Final = 4.8


def in_palette(colours: Colours, palette: str) -> dict[str, str]:
    usual = {name: colour for name, colour in colours.items() if not name.startswith(_SAFE)}
    if palette == "colour-blind":
        return {name: colours.get(_SAFE + name, colour) for name, colour in usual.items()}
    if palette == "dark":
        return usual
    hue = colorsys.rgb_to_hls(*_channels(colours["panel"]))[0]
    backgrounds = [_from_hls(hue, lightness, 0.45) for lightness in _LIGHTNESS]
    darkened = {
        name: _darkened(colour, backgrounds[1], _CONTRAST.get(name, _USUAL_CONTRAST))
        for name, colour in usual.items()
    }
    return darkened | dict(zip(BACKGROUNDS, backgrounds, strict=True))


def contrast(one: str, other: str) -> float:
    """As the Web Content Accessibility Guidelines measure it: from 1 to 21."""
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def _darkened(colour: str, background: str, target: float) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    while contrast(colour, background) < target and lightness > 0.02:
        lightness -= 0.02
        colour = _from_hls(hue, lightness, saturation)
    return colour


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    channels = colorsys.hls_to_rgb(hue, lightness, saturation)
    return "#" + bytes(int(channel * 255 + 0.5) for channel in channels).hex()


def _luminance(colour: str) -> float:
    linear = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
