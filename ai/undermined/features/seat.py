"""One seat as it will stand at the end of this turn, perhaps with a haul still to collect."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ai.estimator import Row
from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, Haul
from ai.undermined.features import cards
from ai.undermined.viewpoint import TopRock, Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import DICE, MAX_PLAYERS, WAGE

VERSION: Final = 1  # of all the features of this game
_PLENTY: Final = 40
_DOLLARS: Final = [
    bytes([min(n, enough) for enough in (1, 2, 3, 4, 6, 8, 10, 14, n)]) for n in range(_PLENTY + 1)
]
_OUT_OF_REACH: Final = 12  # dollars
_NOTHING_PENDING: Final = bytes(4)
_NO_ROCK: Final = bytes(6)
# These are in points.
_FOR_A_TURN: Final = 0.6
_ABOUT_TO_WIN: Final = 3.0


@lru_cache(maxsize=1 << 12)
def _race(players: int, wait: int, short: int, least_short: int, mean_short: int) -> bytes:
    """How many points the seat, its best rival and its average rival still need."""
    features = FeatureVector()
    features.put_all([1, wait, short, least_short, mean_short])
    features.put_all([short - least_short, least_short - short])
    features.one_of(players - 2, MAX_PLAYERS - 1)
    features.one_of(wait, 3)
    features.one_of(short - 1, 6)
    features.one_of(least_short - 1, 6)
    return features.done()


class SeatFeatures:
    """All that doesn't depend on the seat's dollars or on the outcome of the roll."""

    def __init__(self, state: State, seat: int, view: Viewpoint, points: list[int], tool: int):
        """`tool` is an item that is about to be worn by a roll, or `NO_CARD`."""
        components, player, players = state.components, state.players[seat], len(points)
        turns, self._finds = view.turns, view.finds
        self._items = cards.items(components, card_values.held(state, player.items, tool), turns)
        treasures = cards.treasures(components, player.treasures)
        ongoing = cards.ongoing(components, player.ongoing, turns)
        known = view.known_hand(state, seat)
        hand = cards.hand(components, known, len(player.hand) - len(known))
        wait, self._short = (seat - state.active - 1) % players, state.target - points[seat]
        best = max([each for other, each in enumerate(points) if other != seat])
        mean = (sum(points) - points[seat]) // (players - 1)
        race = _race(players, wait, self._short, state.target - best, state.target - mean)
        parts = [race, view.vector, self._items.vector, treasures.vector, ongoing.vector]
        self._vector = b"".join([*parts, hand.vector])
        self._prizes = view.prizes(state)
        self._price_of_the_win = self._cheapest_win(treasures)
        self._base = self._items.worth + treasures.worth + ongoing.worth
        self._base += hand.worth * min(1.0, turns / 4) + _FOR_A_TURN * (turns - wait / players)
        self._dollar, self._daring = DOLLAR, 0.0
        if seat == view.seat:
            self._dollar, self._daring = DOLLAR * (1 + view.style.thrift), view.style.daring
            self._base += self._daring * (self._items.explosives - self._items.protection)

    def _cheapest_win(self, treasures: cards.Treasures) -> int:
        """The dollars that would buy the win, after selling the treasures that can be spared."""
        cheapest = _PLENTY + _OUT_OF_REACH
        for prize in self._prizes:
            if (spare := prize.points - self._short) >= 0:
                price = prize.price
                for treasure in treasures.for_sale:
                    if treasure.points <= spare:
                        spare, price = spare - treasure.points, price - treasure.value
                cheapest = min(cheapest, price)
        return cheapest

    def row(self, dollars: int, haul: Haul | None, exposure: float, rock: TopRock | None) -> Row:
        """`exposure` is how many finds may strike the seat, and `rock` what it will face next."""
        features, base = FeatureVector(), self._base + self._dollar * dollars
        lacking, buyable = self._price_of_the_win - min(dollars, _PLENTY) - WAGE, 0
        for prize in self._prizes:
            if prize.price <= dollars + WAGE:
                buyable = max(buyable, prize.points)
        features.put(_OUT_OF_REACH - max(0, lacking))
        features.put(int(lacking <= 0))
        features.put(buyable)
        features.quarters(8 * exposure)
        base += _ABOUT_TO_WIN if lacking <= 0 else 0.0
        base -= exposure * self._finds.peril * (0.6 if self._items.protection else 1.0)
        pending, facing = _NOTHING_PENDING, _NO_ROCK
        if haul is not None:
            winning = min(1.0, haul.reveals) * self._finds.chance_of(self._short)
            base += DOLLAR * haul.dollars + _ABOUT_TO_WIN * winning
            base += haul.reveals * (self._finds.treasure + self._daring / 2)
            pending = self._pending(haul, winning)
        if rock is not None:
            facing = self._facing(rock)
        money = _DOLLARS[max(0, min(dollars, _PLENTY))]
        return Row(b"".join([self._vector, money, features.done(), pending, facing]), base)

    def _pending(self, haul: Haul, winning: float) -> bytes:
        features = FeatureVector()
        features.quarters(haul.dollars)
        features.quarters(8 * haul.reveals)
        features.quarters(8 * haul.reveals * self._finds.treasure)
        features.quarters(16 * winning)
        return features.done()

    def _facing(self, rock: TopRock) -> bytes:
        features = FeatureVector()
        chance = card_values.chance(DICE, rock.hardness - self._items.best_bonus)
        features.put(1)
        features.put(rock.hardness)
        features.quarters(rock.haul.dollars)
        features.quarters(4 * rock.haul.reveals)
        features.quarters(8 * chance)
        features.quarters(8 * chance * rock.haul.reveals)
        return features.done()
