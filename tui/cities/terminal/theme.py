"""The game's colours, and the short ways to write its slots and amounts."""

from dataclasses import replace
from typing import Final

from core.cities.model.terms import Colour
from core.cities.view.schema import Item, Stock
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.widgets.symbols import SYMBOLS

THEME: Final = replace(
    DEEP_WATER,
    name="cities",
    variables=DEEP_WATER.variables
    | {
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
    },
)

SHORT_NAMES: Final = {"steelplast": "steel", "science": "sci", "biomatter": "bio"}


def colour_style(colour: Colour | None) -> str:
    return f"${colour}" if colour else "$muted"


def slot_tag(name: str) -> str:
    """`green 2` as `G2`, which is also how it is typed. The open slot is `0`."""
    return f"{name[0].upper()}{name[-1]}" if name[-1].isdigit() else "0"


def change_text(change: Stock) -> str:
    """`+2♣ -1¢`."""
    return " ".join(f"{n:+}{SYMBOLS[good]}" for good, n in change if n) or "nothing"


def stock_text(stock: Stock) -> str:
    """The resources, without the points."""
    return " ".join(f"{amount}{SYMBOLS[good]}" for good, amount in stock if good != "points")


def total(items: list[Item]) -> Stock:
    goods = Stock.model_fields
    return Stock(**{good: sum(getattr(item.change, good) for item in items) for good in goods})
