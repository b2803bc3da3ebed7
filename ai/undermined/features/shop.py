"""The features of what a seat could buy on its next turn, and of who could buy it first."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, UNLIMITED, Gear
from ai.undermined.features.cards import Treasures
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD
from core.undermined.model.components import Components, Item
from core.undermined.model.state import State
from core.undermined.model.terms import WAGE, ItemKind, Trait
from core.undermined.rules import gear

PLENTY: Final = 40  # dollars; more are not told apart
OUT_OF_REACH: Final = 12  # dollars
_FINE: Final = 8  # worths are multiplied by this, and then put in quarters
_KINDS: Final = {kind: place for place, kind in enumerate(ItemKind)}


class Ware:
    """An item on sale, as a seat that holds nothing would value it."""

    def __init__(self, components: Components, card: int, turns: int) -> None:
        item = components.items[card]
        alone = card_values.gear(components, ((card, item.uses or UNLIMITED),), turns)
        self.item, self.kind = item, _KINDS[item.kind]
        self.boosts, self.other_worth = alone.boosts, alone.total() - alone.tools

    def worth_beside(self, held: Gear, turns: int) -> float:
        """Each of its uses takes the place of the weakest that the seat has."""
        worth = self.other_worth
        for use, boost in enumerate(self.boosts):
            place = turns - 1 - use
            worth += max(0.0, boost - (held.boosts[place] if place < len(held.boosts) else 0.0))
        return worth


@lru_cache(maxsize=1 << 10)
def _ware(components: Components, card: int, turns: int) -> Ware:
    return Ware(components, card, turns)


class Offer:
    def __init__(self, ware: Ware, held: Gear, turns: int, discount: int) -> None:
        self.ware = ware
        self.price = max(0, ware.item.price - discount)
        self.worth = ware.worth_beside(held, turns)
        self.gain = self.worth - DOLLAR * self.price


class Shop:
    """The shop as one seat faces it. Only the seat's dollars are left open."""

    def __init__(
        self, state: State, seat: int, view: Viewpoint, held: Gear, treasures: Treasures, short: int
    ) -> None:
        """`short` is how many points the seat still needs."""
        components, discount = state.components, gear.total(state, seat, Trait.DISCOUNT)
        self._treasures, self._short, self._stock = treasures, short, view.stock
        self._offers: list[Offer] = []
        self._unseen = 0  # places that have been filled since the bot looked
        for card in state.shop:
            if card in view.shop and card != NO_CARD:
                ware = _ware(components, card, view.turns)
                self._offers.append(Offer(ware, held, view.turns, discount))
            elif card != NO_CARD:
                self._unseen += 1
        self._prizes = [offer.ware.item for offer in self._offers if offer.ware.item.points]
        self._rival_cash = _most_cash_before(state, seat)
        self._price_of_the_win = PLENTY + OUT_OF_REACH
        for prize in self._prizes:
            self._price_of_the_win = min(self._price_of_the_win, self._price_of_winning(prize))
        self._wins_in_stock = [self._price_of_winning(prize) for prize in self._stock.prizes]

    def _price_of_winning(self, prize: Item) -> int:
        """With this item, after selling the treasures that can be spared."""
        price, spare = prize.price, prize.points - self._short
        if spare < 0:
            return PLENTY + OUT_OF_REACH
        for treasure in self._treasures.for_sale:
            if treasure.points <= spare:
                spare, price = spare - treasure.points, price - treasure.value
        return price

    def lacking_for_the_win(self, dollars: int) -> int:
        return self._price_of_the_win - min(dollars, PLENTY) - WAGE

    def best_prize(self, dollars: int) -> int:
        """The most points that the dollars and a wage can buy."""
        points = 0
        for prize in self._prizes:
            if prize.price <= dollars + WAGE:
                points = max(points, prize.points)
        return points

    def chance_of_an_unseen_win(self, dollars: int) -> float:
        """That a place which has been filled anew holds an item that wins the game."""
        misses = 1.0
        for _ in range(self._unseen):
            misses *= 1 - self._share_that_wins(dollars)
        return 1 - misses

    def _share_that_wins(self, dollars: int) -> float:
        count = 0
        for price in self._wins_in_stock:
            count += int(price <= min(dollars, PLENTY) + WAGE)
        return count / self._stock.size

    def describe(self, features: FeatureVector, dollars: int) -> None:
        self._describe_what_is_within_reach(features, dollars + WAGE)
        self._describe_the_competition(features, dollars + WAGE)
        self._describe_what_is_to_come(features, dollars)

    def _describe_what_is_within_reach(self, features: FeatureVector, cash: int) -> None:
        gains, worths = [0.0] * len(_KINDS), [0.0] * len(_KINDS)
        best, second, count = 0.0, 0.0, 0
        out_of_reach, lacking = 0.0, 0
        for offer in self._offers:
            if offer.price <= cash:
                kind = offer.ware.kind
                gains[kind] = max(gains[kind], offer.gain)
                worths[kind] = max(worths[kind], offer.worth)
                best, second = max(best, offer.gain), max(second, min(best, offer.gain))
                count += 1
            elif offer.worth > out_of_reach:
                out_of_reach, lacking = offer.worth, offer.price - cash
        for worth in [*gains, *worths, best, second, out_of_reach]:
            features.quarters(_FINE * worth)
        features.put(OUT_OF_REACH - lacking if lacking else 0)
        features.put(count)

    def _describe_the_competition(self, features: FeatureVector, cash: int) -> None:
        """What is safe from the rivals who shop earlier, and what is not."""
        safe_gain, safe_points, contested_points, points_on_sale = 0.0, 0, 0, 0
        for offer in self._offers:
            points = offer.ware.item.points
            points_on_sale += points
            if self._rival_cash < offer.price <= cash:
                safe_gain, safe_points = max(safe_gain, offer.gain), max(safe_points, points)
            elif offer.price <= cash:
                contested_points = max(contested_points, points)
        features.quarters(_FINE * safe_gain)
        features.put_all([safe_points, contested_points, points_on_sale, len(self._prizes)])
        features.put(int(safe_points >= self._short))

    def _describe_what_is_to_come(self, features: FeatureVector, dollars: int) -> None:
        points = 0
        for prize in self._stock.prizes:
            points += prize.points if prize.price <= dollars + WAGE else 0
        features.put(int(self._unseen > 0))
        features.put(self._unseen)
        features.quarters(_FINE * points / self._stock.size)
        features.quarters(_FINE * points / self._stock.size * self._unseen)
        features.quarters(2 * _FINE * self._share_that_wins(dollars))
        features.quarters(2 * _FINE * self.chance_of_an_unseen_win(dollars))


def _most_cash_before(state: State, seat: int) -> int:
    """Of the rivals whose turns come before this seat's next. Below 0 if there are none."""
    most, players = -1, len(state.players)
    for wait in range((seat - state.active - 1) % players):
        most = max(most, state.players[(state.active + 1 + wait) % players].dollars + WAGE)
    return most
