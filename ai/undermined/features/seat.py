"""One seat as it will stand at the end of this turn, perhaps with a haul still to collect."""

import math
from functools import lru_cache
from typing import Final

from ai.estimator import Row
from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, Haul
from ai.undermined.features import cards
from ai.undermined.features.shop import Shop
from ai.undermined.viewpoint import TopRock, Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import DICE, MAX_PLAYERS, ItemKind

VERSION: Final = 3  # of all the features of this game
_DOLLARS: Final = [
    bytes([min(n, most) for most in (1, 2, 3, 4, 6, 8, 10, 14, n)]) for n in range(41)
]
# These are in points.
_FOR_A_TURN: Final = 0.6
_ABOUT_TO_WIN: Final = 3.0
_HAND: Final[tuple[float, ...]] = (0.0, 0.16, 0.31, 0.44, 0.55, 0.62, 0.66)  # by its size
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
        turns, self._finds, self._short = view.turns, view.finds, state.target - points[seat]
        gear = card_values.gear(components, card_values.held(state, player.items, tool), turns)
        known, wait = view.known_hand(state, seat), (seat - state.active - 1) % players
        best = max([each for other, each in enumerate(points) if other != seat])
        mean = (sum(points) - points[seat]) // (players - 1)
        self._vector = (
            _race(players, wait, self._short, state.target - best, state.target - mean)
            + view.vector
            + cards.items(components, gear)
            + cards.treasures(components, player.treasures)
            + cards.events(components, known, len(player.hand) - len(known), player.ongoing)
        )
        self._shop, self._gear = Shop(state, seat, view, gear, self._short), gear
        self._base = gear.worth + points[seat] - gear.points + 0.01 * state.treasure_value(seat)
        self._base += _HAND[min(len(player.hand), len(_HAND) - 1)] * min(1.0, turns / 4)
        self._base += _FOR_A_TURN * (turns - wait / players)
        for card in player.ongoing:
            self._base += card_values.ongoing(components.events[card], turns)
        self._dollar, self._daring = DOLLAR, 0.0
        if seat == view.seat:
            self._dollar, self._daring = DOLLAR * (1 + view.style.thrift), view.style.daring
            blasts = [(item, n) for item, n in gear.items if item.kind is ItemKind.EXPLOSIVE]
            explosives = math.fsum(
                [card_values.per_use(components, i) * min(n, 8) for i, n in blasts]
            )
            self._base += self._daring * (explosives - gear.protection)
            self._base += _NEW_EVENT * (len(player.hand) - len(known))

    def row(self, dollars: int, haul: Haul, exposure: float, rock: TopRock | None) -> Row:
        """`exposure` is how many finds may strike the seat, and `rock` what it will face next."""
        features, (to_come, reveals), finds = FeatureVector(), haul, self._finds
        winning = min(1.0, reveals) * finds.chance_of(self._short) if reveals else 0.0
        base = self._base + self._dollar * dollars + DOLLAR * to_come
        base += _ABOUT_TO_WIN * (winning + self._shop.chance_of_buying_the_win(dollars))
        base += reveals * (finds.treasure + self._daring / 2)
        base -= exposure * finds.peril * (0.6 if self._gear.protection else 1.0)
        self._shop.describe(features, dollars, round(to_come))
        for amount in [
            8 * exposure,
            to_come,
            8 * reveals,
            8 * reveals * finds.treasure,
            16 * winning,
        ]:
            features.quarters(amount)
        for amount in [0.0] * 6 if rock is None else self._facing(rock):
            features.quarters(amount)
        money = _DOLLARS[max(0, min(dollars, len(_DOLLARS) - 1))]
        return Row(self._vector + money + features.done(), base)

    def _facing(self, rock: TopRock) -> list[float]:
        tools, (dollars, reveals) = (
            [i for i, _ in self._gear.items if i.kind is ItemKind.TOOL],
            rock.haul,
        )
        odds = max(
            [card_values.chance(DICE + i.dice, rock.hardness - i.bonus) for i in tools] or [0.0]
        )
        return [1.0, rock.hardness / 4, dollars, 4 * reveals, 8 * odds, 8 * odds * reveals]
