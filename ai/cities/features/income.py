"""The value network's features of what a player's board, tiles and cards produce and score."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.features import board, profiles
from ai.cities.features.board import BoardFeatures
from ai.cities.features.profiles import Payout
from ai.cities.worth import card_values
from ai.cities.worth.prices import price
from ai.feature_vector import FeatureVector
from core.cache import Cache
from core.cards import Cards
from core.cities.model.board import BROWN, METROPOLIS_LINKS, size
from core.cities.model.components import Components
from core.cities.model.effects import Needs, Trade
from core.cities.model.state import Player
from core.cities.model.terms import (
    BIOMATTER,
    ERA_ENDS,
    HUNGER_POINTS,
    KELP,
    LEFTOVERS_PER_POINT,
    POINTS,
    ROUNDS,
    TUNNEL,
    Count,
    Kind,
)
from core.cities.rules import counts
from core.cities.rules.era_end import production

# A reward's worth is multiplied by this for each thing that it still needs.
_FALLING_SHORT: Final = 0.55
# The city site next to each metropolis.
GATEWAYS: Final = tuple([city for city, _ in METROPOLIS_LINKS[1:]])
# By the productions still to come: the share of a usual game's building that is too.
_STILL_TO_BUILD: Final[tuple[float, ...]] = (0.0, 0.2, 0.5, 0.8)
_BEST_SPECIALS: Final = 3
# The share of a very strong card's surplus that counts while it is in play but has not yet paid.
UNPAID_SURPLUS: Final = 0.5
_UNCOUNTED: Final = -1


@mypyc_attr(acyclic=True)
class IncomeFeatures:
    def __init__(
        self,
        components: Components,
        player: Player,
        board_features: BoardFeatures,
        productions: int,
    ) -> None:
        """`productions` is the number of productions still to come."""
        self._components = components
        self._player = player
        self.productions = productions
        self.facts = facts = profiles.of(components)
        self.values = card_values.for_round(components, ERA_ENDS[-max(1, productions)] - 1)
        self.board_features = board_features
        self.cities_to_feed = production.cities_to_feed(player)
        self.output = board_features.output.copy()
        self.scored = [0] * (POINTS + 1)  # by the brown metropolis and the end-scoring cards
        self._counts = [_UNCOUNTED] * len(profiles.COUNTS)
        self._marginal = [0.0] * len(profiles.COUNTS)  # what one more of each would bring
        self._headroom = [0.0] * profiles.GROUPS  # what a usual number more would
        self._partly_earned = 0.0  # the worth of the progress towards unearned rewards
        self._trades: list[Trade] = []
        self._offers: dict[int, float] = {}
        self._prospects: dict[int, float] = {}
        self._face_up: Cards | None = None  # that `_specials` is about
        self._specials = b""
        self.surplus = 0.0  # see `CardValues.surplus`
        for card in player.producers:
            self._collect(facts.payouts[card], self.output, productions)
        for tile in player.annexed:
            self._collect(facts.tiles[tile], self.output, productions)
        for card in player.scorers:
            self._collect(facts.payouts[card], self.scored, 1)
            if (trade := facts.trades[card]) is not None:
                self._trades.append(trade)
        self.card_points = self.scored[POINTS]
        vector = FeatureVector()
        self._metropolises(vector)
        self._cards(vector)
        self.points = (
            self.output[POINTS] * productions + board_features.city_points + self.scored[POINTS]
        )
        later = range(len(ERA_ENDS) - productions + 1, len(ERA_ENDS) + 1)
        resources = tuple(self.output[:POINTS])
        self.supplies = 0.6 * sum([price(resources, era) for era in later])
        self.vector = board_features.vector + vector.done()

    def short_of(self, needs: Needs) -> int:
        short = 0
        for what, least in needs:
            short += max(0, least - counts.count(self._components, self._player, what))
        return short

    def _collect(self, payouts: list[Payout], totals: list[int], times: int) -> None:
        for payout in payouts:
            gain, merit = payout.gain, payout.worth * times
            self._headroom[payout.group] += times * (self._later(payout) - self._now(payout))
            if short := self.short_of(payout.needs):
                self._partly_earned += merit * _FALLING_SHORT**short
                self._marginal[payout.counted] += merit / (2 + short) / payout.effort
            elif gain.per is None:
                board.add(totals, gain.goods, 1)
            else:
                count = self._count(payout)
                earned = gain.multiple_for(count)
                if gain.thresholds:
                    self._next_threshold(payout, count, merit)
                elif gain.most is None or earned < gain.most:
                    self._partly_earned += merit * (count % gain.every) / gain.every
                    self._marginal[payout.counted] += merit / gain.every / payout.effort
                board.add(totals, gain.goods, earned)

    def _next_threshold(self, payout: Payout, count: int, merit: float) -> None:
        earned = payout.gain.multiple_for(count)
        for least, multiple in payout.gain.thresholds:
            if least > count:
                more = merit * (multiple - earned)
                short = (least - count) * payout.effort
                self._partly_earned += more * _FALLING_SHORT**short
                self._marginal[payout.counted] += more / (1 + short)
                return

    def _count(self, payout: Payout) -> int:
        """Of the thing that a gain is given for."""
        if self._counts[payout.counted] == _UNCOUNTED:
            what = profiles.COUNTS[payout.counted]
            self._counts[payout.counted] = counts.count(self._components, self._player, what)
        return self._counts[payout.counted]

    def _now(self, payout: Payout) -> float:
        times = 1 if payout.gain.per is None else payout.gain.multiple_for(self._count(payout))
        if not payout.needs:
            return payout.worth * times
        return payout.worth * times * math.pow(_FALLING_SHORT, self.short_of(payout.needs))

    def _later(self, payout: Payout) -> float:
        """The worth of one payment, if the player goes on to build as much as is usual."""
        gain, share, times = payout.gain, _STILL_TO_BUILD[self.productions], 1.0
        if gain.per is not None:
            count = self._count(payout) + int(0.5 + share * payout.usual)
            times = (gain.multiple_for(count) + gain.multiple_for(count + 1)) / 2
        if payout.needs:
            short = max(0.0, self.short_of(payout.needs) - share * payout.usual)
            times *= math.pow(_FALLING_SHORT, short)
        return payout.worth * times

    def _would_give(self, payouts: list[Payout]) -> float:
        total = 0.0
        for payout in payouts:
            total += self._now(payout)
        return total

    def offer(self, card: int) -> float:
        """The worth of one payment by a card that the player doesn't have in play."""
        if card not in self._offers:
            self._offers[card] = self._would_give(self.facts.payouts[card])
        return self._offers[card]

    def prospect(self, card: int) -> float:
        """What such a card may bring this player in all, by the end of the game."""
        if card not in self._prospects:
            self._prospects[card] = self._prospect(card)
        return self._prospects[card]

    def _prospect(self, card: int) -> float:
        if (trade := self.facts.trades[card]) is not None:
            times = float(trade.times)
            for good in range(POINTS):
                if trade.price[good]:
                    produced = max(0, self.output[good]) + 2 * self.productions
                    times = min(times, produced / trade.price[good])
            return times * trade.reward.goods[POINTS]
        total, payouts = 0.0, self.facts.payouts[card]
        for payout in payouts:
            total += self._later(payout)
        if self._components.cards[card].kind is Kind.PRODUCTION:
            return total * self.productions
        return total if payouts else self.values.cards[card]

    def specials(self, face_up: Cards) -> bytes:
        """The features of the Specials on offer, as they would serve this player."""
        if face_up is not self._face_up:
            vector, best = FeatureVector(), 0.0
            for card in face_up:
                best = max(best, self.offer(card))
            vector.quarters(best)
            prospects = sorted([self.prospect(card) for card in face_up])
            for _ in range(_BEST_SPECIALS):
                vector.quarters(prospects.pop() if prospects else 0.0)
            vector.put(len(face_up))
            self._face_up, self._specials = face_up, vector.done()
        return self._specials

    def _metropolises(self, vector: FeatureVector) -> None:
        player, values = self._player, self.values
        for place, index in enumerate(player.metropolises):
            tile, payouts = self._components.metropolises[index], self.facts.tiles[index]
            missing = size(player.board.layout.serving(place) & ~player.built[TUNNEL])
            steps = missing + self.board_features.distances[GATEWAYS[place]]
            times, prize = 1 if place == BROWN else self.productions, 0.0
            if missing:
                prize = self._would_give(payouts) * times
                prize += values.effect(tile.connect) if tile.connect else 0.0
            else:
                self._collect(payouts, self.scored if place == BROWN else self.output, times)
            vector.put(steps)
            vector.put(int(not missing))
            vector.quarters(prize)
            vector.quarters(4 * prize * 0.6**steps)
            if place == BROWN:
                hoped = tile.scoring if missing else None
                vector.quarters(values.payout(hoped, ROUNDS, -1) if hoped else 0.0)

    def _cards(self, vector: FeatureVector) -> None:
        player, abilities = self._player, [0] * profiles.ABILITIES
        lasting = 0.0
        for card in player.permanents:
            self.facts.cards[card].add_to(abilities)
            lasting += self.values.cards[card]
            self.surplus += UNPAID_SURPLUS * self.values.surplus(card)
        vector.put_all(abilities)
        later, eras = 0.0, max(0, self.productions - 1)
        for card in player.actions:
            later += self.values.effect(self._components.cards[card].effect) * eras
            self.surplus += UNPAID_SURPLUS * self.values.surplus_of_use(card) * eras
        vector.quarters(later)
        vector.put(len(player.actions))
        for marginal in self._marginal:
            vector.quarters(marginal)
        vector.quarters(self._partly_earned)
        vector.put(self.scored[POINTS])
        convertible = [0] * POINTS
        for trade in self._trades:
            for good in range(POINTS):
                if trade.price[good]:
                    convertible[good] += trade.times * trade.reward.goods[POINTS]
        vector.put_all(convertible)
        vector.put_all(self.output)
        vector.put(self.cities_to_feed - self.output[KELP])
        vector.put(int(player.biodome))
        for headroom in self._headroom:
            vector.quarters(headroom)
        vector.quarters(lasting)
        vector.put(len(player.permanents))
        vector.put(len(player.producers))
        vector.put(counts.count(self._components, player, Count.SPECIAL))

    def produce(self, stock: list[int]) -> None:
        """Run a stock through one production."""
        board.add(stock, tuple(self.output), 1)
        for good in range(len(stock)):  # the output counts on conversions that may be too dear
            stock[good] = max(0, stock[good])
        hungry = self.cities_to_feed
        for good in (KELP, BIOMATTER):
            eaten = min(hungry, stock[good])
            stock[good] -= eaten
            hungry -= eaten
        stock[POINTS] = max(0, stock[POINTS] - hungry * HUNGER_POINTS)

    def cash_in(self, stock: list[int]) -> tuple[int, int]:
        """The points for a stock in the final scoring: through conversions, and as leftovers."""
        left, points = stock.copy(), 0
        for good in range(POINTS):
            left[good] += self.scored[good]
        for trade in self._trades:
            times = trade.times
            for good in range(POINTS):
                if due := trade.price[good]:
                    times = min(times, left[good] // due)
            for good in range(POINTS):
                left[good] -= trade.price[good] * times
            points += times * trade.reward.goods[POINTS]
        worth = left[BIOMATTER]
        for good in range(POINTS):
            worth += left[good]
        return points, worth // LEFTOVERS_PER_POINT


_seen: Final = Cache[IncomeFeatures](6_000)


def of(components: Components, player: Player, productions: int) -> IncomeFeatures:
    built = board.of(components, player)
    key = (
        built, productions, player.biodome, player.metropolises, player.annexed,
        player.actions, player.permanents, player.producers, player.scorers, player.kept,
    )  # fmt: skip
    return _seen.get(key) or _seen.put(
        key, IncomeFeatures(components, _off_the_track(player), built, productions)
    )


def _off_the_track(player: Player) -> Player:
    """These features outlast a round, and a place on the Federation track doesn't."""
    copied = player.copy()
    copied.track = 0
    return copied
