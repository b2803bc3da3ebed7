"""What a player's board, tiles and claimed cards produce and score, and what they hold out."""

from typing import Final

from ai.cities import ground, profiles, worth
from ai.cities.ground import Ground
from ai.cities.profiles import Payout
from ai.cities.row import Row
from core.cards import Cards
from core.cities import counts, production
from core.cities.board import BROWN, METROPOLIS_LINKS
from core.cities.components import Components
from core.cities.effects import Needs, Trade
from core.cities.scoring import LEFTOVERS_PER_POINT
from core.cities.state import Player
from core.cities.terms import (
    BIOMATTER,
    ERA_ENDS,
    HUNGER_POINTS,
    KELP,
    POINTS,
    ROUNDS,
    TUNNEL,
)

_FALLING_SHORT: Final = 0.55  # what is left of a reward's worth for each thing that it lacks
_GATEWAYS: Final = tuple([city for city, _ in METROPOLIS_LINKS[1:]])  # by metropolis
_MOST_REMEMBERED: Final = 20_000


class Holdings:
    def __init__(self, box: Components, player: Player, land: Ground, harvests: int) -> None:
        """`harvests` is the number of productions to come."""
        self._box = box
        self._player = player
        self._harvests = harvests
        self.facts = facts = profiles.of(box)
        self.appraiser = worth.appraiser(box, ERA_ENDS[-max(1, harvests)] - 1)
        self.ground = land
        self.mouths = production.mouths(player)
        self.harvest = land.harvest.copy()
        self.scored = [0] * (POINTS + 1)  # by the brown metropolis and the end-scoring cards
        self._appetite = [0.0] * profiles.GROUPS  # what one more of each sort of thing would bring
        self._nearly = 0.0  # what has been partly earned
        self._trades: list[Trade] = []
        self._offers: dict[int, float] = {}
        for card in player.producers:
            self._collect(facts.payouts[card], self.harvest, harvests)
        for card in player.scorers:
            self._collect(facts.payouts[card], self.scored, 1)
            if isinstance(trade := box.cards[card].effect, Trade):
                self._trades.append(trade)
        row = Row()
        self._metropolises(row)
        self._cards(row)
        self.points = self.harvest[POINTS] * harvests + land.city_points + self.scored[POINTS]
        later = range(len(ERA_ENDS) - harvests + 1, len(ERA_ENDS) + 1)
        resources = tuple(self.harvest[:POINTS])
        self.supplies = 0.6 * sum([worth.price(resources, era) for era in later])
        self.row = land.row + row.done()

    def short_of(self, needs: Needs) -> int:
        short = 0
        for what, least in needs:
            short += max(0, least - counts.count(self._box, self._player, what))
        return short

    def _collect(self, payouts: list[Payout], totals: list[int], times: int) -> None:
        for payout in payouts:
            gain, merit = payout.gain, payout.worth * times
            if short := self.short_of(payout.needs):
                self._nearly += merit * _FALLING_SHORT**short
                self._appetite[payout.group] += merit / (2 + short)
            elif gain.per is None:
                ground.add(totals, gain.goods, 1)
            else:
                count = counts.count(self._box, self._player, gain.per)
                earned = count // gain.every
                if gain.most is not None and earned >= gain.most:
                    earned = gain.most
                else:
                    self._nearly += merit * (count % gain.every) / gain.every
                    self._appetite[payout.group] += merit / gain.every
                ground.add(totals, gain.goods, earned)

    def _would_give(self, payouts: list[Payout]) -> float:
        total = 0.0
        for payout in payouts:
            times = counts.multiple(self._box, self._player, payout.gain)
            total += payout.worth * times * _FALLING_SHORT ** self.short_of(payout.needs)
        return total

    def offer(self, card: int) -> float:
        """The worth of one payment by a card that the player doesn't have in play."""
        if card not in self._offers:
            self._offers[card] = self._would_give(self.facts.payouts[card])
        return self._offers[card]

    def _metropolises(self, row: Row) -> None:
        player, appraiser = self._player, self.appraiser
        for place, index in enumerate(player.metropolises):
            tile, payouts = self._box.metropolises[index], self.facts.tiles[index]
            missing = (player.board.layout.serving(place) & ~player.built[TUNNEL]).bit_count()
            steps = missing + self.ground.distances[_GATEWAYS[place]]
            times, prize = 1 if place == BROWN else self._harvests, 0.0
            if missing:
                prize = self._would_give(payouts) * times
                prize += appraiser.effect(tile.connect) if tile.connect else 0.0
            else:
                self._collect(payouts, self.scored if place == BROWN else self.harvest, times)
            row.put(steps)
            row.put(int(not missing))
            row.quarters(prize)
            row.quarters(4 * prize * 0.6**steps)
            if place == BROWN:
                hoped = tile.scoring if missing else None
                row.quarters(appraiser.payout(hoped, ROUNDS, -1) if hoped else 0.0)

    def _cards(self, row: Row) -> None:
        player, abilities = self._player, [0] * profiles.ABILITIES
        for card in player.permanents:
            self.facts.cards[card].add_to(abilities)
        row.put_all(abilities)
        later = 0.0
        for card in player.actions:
            later += self.appraiser.effect(self._box.cards[card].effect) * (self._harvests - 1)
        row.quarters(later)
        row.put(len(player.actions))
        for appetite in self._appetite:
            row.quarters(appetite)
        row.quarters(self._nearly)
        row.put(self.scored[POINTS])
        convertible = [0] * POINTS
        for trade in self._trades:
            for good in range(POINTS):
                if trade.price[good]:
                    convertible[good] += trade.times * trade.reward.goods[POINTS]
        row.put_all(convertible)
        row.put_all(self.harvest)
        row.put(self.mouths - self.harvest[KELP])
        row.put(int(player.biodome))

    def produce(self, stock: list[int]) -> None:
        """Run a stock through one production."""
        ground.add(stock, tuple(self.harvest), 1)
        hungry = self.mouths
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


_seen: Final[dict[object, Holdings]] = {}


def of(box: Components, player: Player, harvests: int) -> Holdings:
    land = ground.of(box, player)
    cards: Cards = player.claimed() + player.kept
    key = (land, harvests, player.biodome, player.metropolises, cards)
    found = _seen.get(key)
    if found is None:
        if len(_seen) >= _MOST_REMEMBERED:
            _seen.clear()
        found = _seen[key] = Holdings(box, player.copy(), land, harvests)
    return found
