"""Turns colours into Textual's themes."""

from typing import Any, Final

from textual.theme import Theme

from tui.parts import colours
from tui.parts.colours import BACKGROUNDS, Colours

# The colours that are a theme's own fields. The others are its variables.
_FIELDS: Final = (
    *BACKGROUNDS, "primary", "secondary", "accent", "warning", "error", "success", "foreground",
)  # fmt: skip
# A terminal with 256 colours has no dark tints, and would turn them garish.
_GREYS: Final = {True: ("#080808", "#1c1c1c", "#303030"), False: ("#ffffff", "#eeeeee", "#dadada")}


def theme_of(name: str, given: Colours, dark: bool = True) -> Theme:
    variables = dict(given)
    fields: dict[str, Any] = {field: variables.pop(field) for field in _FIELDS}
    return Theme(name=name, dark=dark, variables=variables, **fields)


DEEP_WATER: Final = theme_of("deep-water", colours.DEEP_WATER)


def variant(theme: Theme, palette: str, few_colours: bool) -> Theme:
    given = {field: getattr(theme, field) for field in _FIELDS} | theme.variables
    found, dark = colours.in_palette(given, palette), palette != "light"
    if few_colours:
        found |= zip(BACKGROUNDS, _GREYS[dark], strict=True)
    return theme_of(f"{theme.name}-{palette}", found, dark)
