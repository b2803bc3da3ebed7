"""The features of what a seat could buy on its next turn, and of who could buy it first."""

import math
from typing import Final

from ai.feature_vector import FeatureVector
from ai.undermined.card_values import DOLLAR, Gear
from ai.undermined.features import cards
from ai.undermined.features.cards import FINE
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD
from core.undermined.model.components import Item
from core.undermined.model.state import State
from core.undermined.model.terms import WAGE, ItemKind, Trait
from core.undermined.rules import gear

_OUT_OF_REACH: Final = 12  # dollars
_NEVER: Final = 999  # dollars
_KINDS: Final = {kind: place for place, kind in enumerate(ItemKind)}


class Shop:
    """The shop as one seat faces it. Only the seat's dollars are left open."""

    def __init__(self, state: State, seat: int, view: Viewpoint, held: Gear, short: int) -> None:
        """`short` is how many points the seat still needs."""
        components, discount = state.components, gear.total(state, seat, Trait.DISCOUNT)
        self._for_sale = cards.for_sale(components, state.players[seat].treasures)
        self._short, self._stock_size = short, view.stock_size
        self._offers: list[tuple[Item, int, float]] = []  # each with its price and its worth
        for card in [card for card in state.shop if card in view.shop and card != NO_CARD]:
            item, worth = components.items[card], held.gain_from(view.alone(state, card))
            self._offers.append((item, gear.discounted(item.price, discount), worth))
        # The places that have been filled since the bot looked.
        self._unseen = len(state.shop) - state.shop.count(NO_CARD) - len(self._offers)
        earlier = state.seats()[1 : (seat - state.active - 1) % len(state.players) + 1]
        self._rival_cash = max([state.players[each].dollars + WAGE for each in earlier] or [-1])
        self._win = min([self._price_of_winning(offer[0]) for offer in self._offers] or [_NEVER])
        self._wins_in_stock = [
            self._price_of_winning(prize) for prize in view.prizes_in_stock if prize.points >= short
        ]

    def _price_of_winning(self, prize: Item) -> int:
        """With this item, after selling the treasures that can be spared."""
        price, spare = prize.price, prize.points - self._short
        for treasure in self._for_sale:
            if treasure.points <= spare:
                spare, price = spare - treasure.points, price - treasure.value
        return price if spare >= 0 else _NEVER

    def _share_that_wins(self, cash: int) -> float:
        return sum(price <= cash for price in self._wins_in_stock) / self._stock_size

    def chance_of_buying_the_win(self, dollars: int) -> float:
        """With an item on sale, or one in a place that has been filled anew."""
        if self._win <= dollars + WAGE or not self._unseen:
            return float(self._win <= dollars + WAGE)
        return 1 - math.pow(1 - self._share_that_wins(dollars + WAGE), self._unseen)

    def describe(self, features: FeatureVector, dollars: int, to_come: int) -> None:
        cash, gains, worths = dollars + to_come + WAGE, [0.0] * len(_KINDS), [0.0] * len(_KINDS)
        out_of_reach, lacking, safe_gain = 0.0, _OUT_OF_REACH, 0.0
        safe_points, contested_points, points_on_sale = 0, 0, 0
        for item, price, worth in self._offers:
            kind, gain = _KINDS[item.kind], worth - DOLLAR * price
            points_on_sale += item.points
            if price > cash:
                if worth > out_of_reach:
                    out_of_reach, lacking = worth, price - cash
                continue
            gains[kind], worths[kind] = max(gains[kind], gain), max(worths[kind], worth)
            if price > self._rival_cash:
                safe_gain, safe_points = max(safe_gain, gain), max(safe_points, item.points)
            else:
                contested_points = max(contested_points, item.points)
        odds = [self._share_that_wins(cash), self.chance_of_buying_the_win(dollars + to_come)]
        odds.append(self.chance_of_buying_the_win(dollars))
        for amount in [*gains, *worths, max(gains), out_of_reach, safe_gain, *odds]:
            features.quarters(FINE * amount)
        features.put_all(
            [_OUT_OF_REACH - lacking, _OUT_OF_REACH - max(0, self._win - dollars - WAGE)]
        )
        features.put_all([safe_points, contested_points, points_on_sale, self._unseen])
        features.put(int(safe_points >= self._short))
