"""A hand or pile of cards, by index. It is a tuple, so that copies of a game can share it."""

Cards = tuple[int, ...]


def without(cards: Cards, card: int) -> Cards:
    return tuple([other for other in cards if other != card])
