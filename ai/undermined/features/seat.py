"""One seat as it will stand at the end of this turn, perhaps with a haul still to collect."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ai.estimator import Row
from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, Haul
from ai.undermined.features import cards
from ai.undermined.features.shop import OUT_OF_REACH, PLENTY, Shop
from ai.undermined.viewpoint import TopRock, Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import DICE, MAX_PLAYERS

VERSION: Final = 2  # of all the features of this game
_DOLLARS: Final = [
    bytes([min(n, enough) for enough in (1, 2, 3, 4, 6, 8, 10, 14, n)]) for n in range(PLENTY + 1)
]
_NOTHING_PENDING: Final = bytes(4)
_NO_ROCK: Final = bytes(6)
# These are in points.
_FOR_A_TURN: Final = 0.6
_ABOUT_TO_WIN: Final = 3.0
_NEW_EVENT: Final = 0.05  # beyond one in a hidden hand, which its holder chose not to play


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
        unknown = len(player.hand) - len(known)
        drawn = unknown if seat == view.seat else 0
        hand = cards.hand(components, known, unknown)
        wait, self._short = (seat - state.active - 1) % players, state.target - points[seat]
        best = max([each for other, each in enumerate(points) if other != seat])
        mean = (sum(points) - points[seat]) // (players - 1)
        race = _race(players, wait, self._short, state.target - best, state.target - mean)
        parts = [race, view.vector, self._items.vector, treasures.vector, ongoing.vector]
        self._vector = b"".join([*parts, hand.vector])
        self._shop = Shop(state, seat, view, self._items.gear, treasures, self._short)
        self._protection = self._items.gear.protection
        self._base = self._items.worth + treasures.worth + ongoing.worth + _NEW_EVENT * drawn
        self._base += hand.worth * min(1.0, turns / 4) + _FOR_A_TURN * (turns - wait / players)
        self._dollar, self._daring = DOLLAR, 0.0
        if seat == view.seat:
            self._dollar, self._daring = DOLLAR * (1 + view.style.thrift), view.style.daring
            self._base += self._daring * (self._items.explosives - self._protection)

    def row(self, dollars: int, haul: Haul | None, exposure: float, rock: TopRock | None) -> Row:
        """`exposure` is how many finds may strike the seat, and `rock` what it will face next."""
        features, base = FeatureVector(), self._base + self._dollar * dollars
        lacking = self._shop.lacking_for_the_win(dollars)
        features.put(OUT_OF_REACH - max(0, lacking))
        features.put(int(lacking <= 0))
        features.put(self._shop.best_prize(dollars))
        features.quarters(8 * exposure)
        self._shop.describe(features, dollars + (round(haul.dollars) if haul is not None else 0))
        base += _ABOUT_TO_WIN * (self._shop.chance_of_an_unseen_win(dollars) if lacking > 0 else 1)
        base -= exposure * self._finds.peril * (0.6 if self._protection else 1.0)
        pending, facing = _NOTHING_PENDING, _NO_ROCK
        if haul is not None:
            winning = min(1.0, haul.reveals) * self._finds.chance_of(self._short)
            base += DOLLAR * haul.dollars + _ABOUT_TO_WIN * winning
            base += haul.reveals * (self._finds.treasure + self._daring / 2)
            pending = self._pending(haul, winning)
        if rock is not None:
            facing = self._facing(rock)
        money = _DOLLARS[max(0, min(dollars, PLENTY))]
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
