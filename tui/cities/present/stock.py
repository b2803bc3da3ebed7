"""Resources and points in marked words, and a production or a scoring line by line."""

from typing import Final

from core.cities.view import schema
from core.cities.view.schema import Stock
from core.text import marks
from tui.cities.present.table import Item, Items
from tui.parts.text import text_of

_SINGULARS: Final = {"credits": "credit", "points": "point"}


def amount(count: int, good: str, signed: bool = False) -> str:
    noun = _SINGULARS.get(good, good) if abs(count) == 1 else good
    return marks.amount(f"{count:{'+' if signed else ''}} {noun}", good)


def change_text(change: Stock) -> str:
    return " ".join(amount(n, good, signed=True) for good, n in change if n) or "nothing"


def stock_text(stock: Stock) -> str:
    """The resources, without the points."""
    return " ".join(amount(n, good) for good, n in stock if good != "points")


def total(items: list[schema.Item]) -> Stock:
    goods = Stock.model_fields
    return Stock(**{good: sum(getattr(item.change, good) for item in items) for good in goods})


def itemised(items: list[schema.Item]) -> Items:
    lines = tuple(
        Item(each.label, text_of(change_text(each.change)), each.hunger) for each in items
    )
    return Items(lines, text_of(change_text(total(items))))
