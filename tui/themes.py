"""The colours that the shared screens use. A game's theme starts from these and adds its own."""

from typing import Final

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
    },
)
