"""The game's colours, and the short names and letters that go with them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from core.cities.model.terms import Colour
from core.cities.view.schema import Item, Stock
from tui.base.themes import DEEP_WATER
from tui.widgets.canvas import Run

THEME: Final = replace(
    DEEP_WATER,
    name="cities",
    variables=DEEP_WATER.variables
    | {
        "green": "#5fd38a",
        "red": "#ff7b72",
        "yellow": "#f2cc4d",
        "credits": "#f2d98a",
        "kelp": "#7bdc8c",
        "steelplast": "#b9c7d4",
        "science": "#79c0ff",
        "biomatter": "#e39bf0",
        "points": "#ffffff",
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
        "safe-kelp": "#40c8e0",
        "safe-farm": "#40c8e0",
        "safe-science": "#e0a0cc",
        "safe-lab": "#e0a0cc",
        "safe-biomatter": "#f09a50",
    },
)

SHORT_NAMES: Final = {"steelplast": "steel", "science": "sci", "biomatter": "bio", "points": "pts"}
SHORTEST_NAMES: Final = SHORT_NAMES | {
    "credits": "cr",
    "steelplast": "st",
    "kelp": "k",
    "science": "sc",
}


def colour_style(colour: Colour | None) -> str:
    return f"${colour}" if colour else "$muted"


def good_name(good: str, amount: int, names: Mapping[str, str]) -> str:
    name = names.get(good, good)
    return name.removesuffix("s") if abs(amount) == 1 else name


def change_runs(change: Stock, room: int) -> list[Run]:
    """`+2 kelp -1 credit`, each in its colour, with names as long as the room allows."""
    for names in ({}, SHORT_NAMES, SHORTEST_NAMES):
        runs = [
            (f"{amount:+} {good_name(good, amount, names)} ", f"${good}")
            for good, amount in change
            if amount
        ]
        if sum(len(text) for text, _ in runs) <= room:
            break
    return runs or [("nothing", "$muted")]


def total(items: list[Item]) -> Stock:
    goods = Stock.model_fields
    return Stock(**{good: sum(getattr(item.change, good) for item in items) for good in goods})
