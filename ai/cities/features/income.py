"""The value network's features of what a player's board, tiles and cards produce and score."""

from typing import Final

from ai.cities.features import board, profiles
from ai.cities.features.board import BoardFeatures
from ai.cities.features.profiles import Payout
from ai.cities.worth import card_values
from ai.cities.worth.prices import price
from ai.feature_vector import FeatureVector
from core.cards import Cards
from core.cities.model.board import BROWN, METROPOLIS_LINKS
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
)
from core.cities.rules import counts
from core.cities.rules.era_end import production

# A reward's worth is multiplied by this for each thing that it still needs.
_FALLING_SHORT: Final = 0.55
# The city site next to each metropolis.
_GATEWAYS: Final = tuple([city for city, _ in METROPOLIS_LINKS[1:]])
_CACHE_SIZE: Final = 20_000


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
        self._productions = productions
        self.facts = facts = profiles.of(components)
        self.values = card_values.for_round(components, ERA_ENDS[-max(1, productions)] - 1)
        self.board_features = board_features
        self.cities_to_feed = production.cities_to_feed(player)
        self.output = board_features.output.copy()
        self.scored = [0] * (POINTS + 1)  # by the brown metropolis and the end-scoring cards
        # By group of counted things: what one more would bring.
        self._marginal = [0.0] * profiles.GROUPS
        self._partly_earned = 0.0  # the worth of the progress towards unearned rewards
        self._trades: list[Trade] = []
        self._offers: dict[int, float] = {}
        for card in player.producers:
            self._collect(facts.payouts[card], self.output, productions)
        for tile in player.annexed:
            self._collect(facts.tiles[tile], self.output, productions)
        for card in player.scorers:
            self._collect(facts.payouts[card], self.scored, 1)
            if isinstance(trade := components.cards[card].effect, Trade):
                self._trades.append(trade)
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
            # These features outlast a round, and a place on the track doesn't.
            had = 0 if what is Count.TRACK else counts.count(self._components, self._player, what)
            short += max(0, least - had)
        return short

    def _collect(self, payouts: list[Payout], totals: list[int], times: int) -> None:
        for payout in payouts:
            gain, merit = payout.gain, payout.worth * times
            if short := self.short_of(payout.needs):
                self._partly_earned += merit * _FALLING_SHORT**short
                self._marginal[payout.group] += merit / (2 + short) / payout.effort
            elif gain.per is None:
                board.add(totals, gain.goods, 1)
            else:
                count = counts.count(self._components, self._player, gain.per)
                earned = gain.multiple_for(count)
                if gain.thresholds:
                    self._next_threshold(payout, count, merit)
                elif gain.most is None or earned < gain.most:
                    self._partly_earned += merit * (count % gain.every) / gain.every
                    self._marginal[payout.group] += merit / gain.every / payout.effort
                board.add(totals, gain.goods, earned)

    def _next_threshold(self, payout: Payout, count: int, merit: float) -> None:
        earned = payout.gain.multiple_for(count)
        for least, multiple in payout.gain.thresholds:
            if least > count:
                more = merit * (multiple - earned)
                short = (least - count) * payout.effort
                self._partly_earned += more * _FALLING_SHORT**short
                self._marginal[payout.group] += more / (1 + short)
                return

    def _would_give(self, payouts: list[Payout]) -> float:
        total = 0.0
        for payout in payouts:
            times = counts.multiple(self._components, self._player, payout.gain)
            total += payout.worth * times * _FALLING_SHORT ** self.short_of(payout.needs)
        return total

    def offer(self, card: int) -> float:
        """The worth of one payment by a card that the player doesn't have in play."""
        if card not in self._offers:
            self._offers[card] = self._would_give(self.facts.payouts[card])
        return self._offers[card]

    def _metropolises(self, vector: FeatureVector) -> None:
        player, values = self._player, self.values
        for place, index in enumerate(player.metropolises):
            tile, payouts = self._components.metropolises[index], self.facts.tiles[index]
            missing = (player.board.layout.serving(place) & ~player.built[TUNNEL]).bit_count()
            steps = missing + self.board_features.distances[_GATEWAYS[place]]
            times, prize = 1 if place == BROWN else self._productions, 0.0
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
        for card in player.permanents:
            self.facts.cards[card].add_to(abilities)
        vector.put_all(abilities)
        later = 0.0
        for card in player.actions:
            later += self.values.effect(self._components.cards[card].effect) * (
                self._productions - 1
            )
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

    def cash_in(self, stock: list[int]) -> int:
        """The points for a stock in the final scoring, through conversions and as leftovers."""
        left, points = [stock[good] + self.scored[good] for good in range(POINTS)], 0
        for trade in self._trades:
            times = trade.times
            for good in range(POINTS):
                if due := trade.price[good]:
                    times = min(times, left[good] // due)
            for good in range(POINTS):
                left[good] -= trade.price[good] * times
            points += times * trade.reward.goods[POINTS]
        return points + (sum(n for n in left) + left[BIOMATTER]) // LEFTOVERS_PER_POINT


_seen: Final[dict[object, IncomeFeatures]] = {}


def of(components: Components, player: Player, productions: int) -> IncomeFeatures:
    board_features = board.of(components, player)
    cards: Cards = player.claimed() + player.kept
    key = (board_features, productions, player.biodome, player.metropolises + player.annexed, cards)
    found = _seen.get(key)
    if found is None:
        if len(_seen) >= _CACHE_SIZE:
            _seen.clear()
        found = _seen[key] = IncomeFeatures(components, player.copy(), board_features, productions)
    return found
