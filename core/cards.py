"""A hand or pile of cards, by index. It is a tuple, so that copies of a game can share it."""

from typing import Final

Cards = tuple[int, ...]
NO_CARD: Final = -1


def without(cards: Cards, card: int) -> Cards:
    return tuple([other for other in cards if other != card])
