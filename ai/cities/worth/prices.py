"""What goods are worth to the bots, in final points."""

from typing import Final

from core.cities.model.terms import Goods

# The price of each good when it is spent in era 1, 2 and 3, and when it is left over at the end.
PRICES: Final[tuple[tuple[float, ...], ...]] = (
    (1.15, 1.25, 1.35, 1.3, 3.2, 1.0),
    (0.75, 0.8, 0.95, 1.0, 2.4, 1.0),
    (0.5, 0.5, 0.6, 0.6, 1.3, 1.0),
    (0.25, 0.25, 0.25, 0.25, 0.5, 1.0),
)


def price(goods: Goods, era_index: int) -> float:
    """Goods at the prices of an era, counted from 0."""
    prices, total = PRICES[era_index], 0.0
    for good, amount in enumerate(goods):
        total += amount * prices[good]
    return total
