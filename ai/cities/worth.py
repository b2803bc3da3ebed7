"""What an effect or a card is worth to a player, in final points. It reads effects, never names."""

from __future__ import annotations

import math
from typing import Final

from core.cities import counts, effects
from core.cities.components import Card, Components
from core.cities.effects import Effect
from core.cities.state import Player
from core.cities.terms import (
    COSTS,
    ERA_ENDS,
    ROUNDS,
    UPGRADE_PRICE,
    Count,
    Goods,
    Kind,
    Occasion,
    Piece,
)

# A unit of each good that is spent in each era, and then one that is left over.
PRICES: Final = (
    (1.0, 1.0, 1.5, 1.3, 1.8, 1.0),
    (0.8, 0.8, 1.2, 1.0, 1.5, 1.0),
    (0.55, 0.6, 0.9, 0.7, 1.1, 1.0),
    (0.25, 0.25, 0.25, 0.25, 0.5, 1.0),
)
_CARD: Final = 0.25
_STEP: Final = 0.6
_EXTRA_DEED: Final = 1.0  # a build or upgrade that takes no slot
_INVOKING: Final = {
    effects.UseAction: 1.3,
    effects.ReadyAction: 0.7,
    effects.TakeSpecial: 1.5,
    effects.Borrow: 2.5,
}

# What a decent player ends a game with.
_USUAL: Final = {
    Count.CITY: 5,
    Count.SYMBIOTIC: 2,
    Count.VARIED_CITY: 3,
    Count.METROPOLIS: 1.5,
    Count.TUNNEL: 8,
    Count.FARM: 4,
    Count.PLANT: 4,
    Count.LAB: 4,
    Count.BUILDING: 12,
    Count.UPGRADED_TUNNEL: 2,
    Count.UPGRADED_FARM: 3,
    Count.UPGRADED_PLANT: 2,
    Count.UPGRADED_LAB: 2,
    Count.UPGRADED_BUILDING: 7,
    Count.UPGRADE: 9,
    Count.PAIR: 1.5,
    Count.ACTION_CARD: 2,
    Count.PERMANENT_CARD: 3,
    Count.PRODUCTION_CARD: 4,
    Count.SPECIAL: 2,
}
_USUAL_BUILDS: Final = {
    Piece.CITY: 3,
    Piece.SYMBIOTIC: 2,
    Piece.TUNNEL: 8,
    Piece.FARM: 4,
    Piece.PLANT: 4,
    Piece.LAB: 4,
}
_USUAL_OCCASIONS: Final = {
    Occasion.CONNECT_CITY: 5,
    Occasion.CONNECT_METROPOLIS: 2,
    Occasion.SLOT: 9,
    Occasion.ADVANCE: 4,
}


def price(goods: Goods | list[float], era: int) -> float:
    """Goods at the prices of an era, counted from 0."""
    return sum([amount * each for amount, each in zip(goods, PRICES[era], strict=True)])


class Appraiser:
    """Values things for one position in one round, remembering what it has worked out."""

    def __init__(self, box: Components, player: Player, round_: int) -> None:
        self._box = box
        self._player = player
        self._round = round_
        self.era = sum(round_ > end for end in ERA_ENDS)
        self.ahead = (ROUNDS - round_ + 0.5) / ROUNDS  # the part of the game still to come
        self._counts: dict[Count, int] = {}
        self._cards: dict[Card, float] = {}

    def _count(self, what: Count, by_round: int) -> float:
        """The count that the player can expect by the end of a round."""
        if what not in self._counts:
            self._counts[what] = counts.count(self._box, self._player, what)
        return self._counts[what] + _USUAL[what] * 0.8 * max(0, by_round - self._round) / ROUNDS

    def payout(self, effect: Effect, by_round: int) -> list[float]:
        """What a production or scoring effect can be expected to give after a round."""
        if isinstance(effect, effects.Gain):
            return [amount * self._multiple(effect, by_round) for amount in effect.goods]
        chance = self._chance(effect, by_round) if isinstance(effect, effects.If) else 1.0
        parts = [self.payout(part, by_round) for part in effect.inside()]
        return [chance * sum(amounts) for amounts in zip(*parts, strict=True)]

    def _multiple(self, gain: effects.Gain, by_round: int) -> float:
        if gain.per is None:
            return 1
        count = self._count(gain.per, by_round)
        earned = count / gain.every if by_round > self._round else count // gain.every
        return min(earned, gain.most or earned)

    def _chance(self, effect: effects.If, by_round: int) -> float:
        short = max(least - self._count(what, by_round) for what, least in effect.needs)
        return min(1.0, max(0.0, 1 - short / 1.3))

    def effect(self, effect: Effect) -> float:
        """An effect that is resolved about now."""
        match effect:
            case effects.Gain():
                once = price(effect.goods, self.era) + effect.cards * _CARD + effect.steps * _STEP
                return once * self._multiple(effect, self._round)
            case effects.Trade():
                profit = self.effect(effect.reward) - price(effect.price, self.era)
                return max(0.0, profit) * min(effect.times, 3) * 0.8
            case effects.Build():
                cost = sum(price(COSTS[p], self.era) for p in effect.pieces) / len(effect.pieces)
                saved = cost + effect.upgraded if effect.free else price(effect.discount, self.era)
                return (_EXTRA_DEED * (1 + 0.5 * effect.upgraded) + saved) * effect.times * 0.85
            case effects.Upgrade():
                saved = price(UPGRADE_PRICE, self.era) - price(effect.price, self.era)
                return (_EXTRA_DEED + saved) * effect.times * 0.85
            case effects.All():
                return sum(map(self.effect, effect.parts))
            case effects.Either():
                return max(map(self.effect, effect.sides))
            case effects.If():
                return self._chance(effect, self._round) * self.effect(effect.then)
        return _INVOKING[type(effect)]

    def production(self, effect: Effect) -> float:
        """An effect that acts in each production still to come."""
        ends = enumerate(ERA_ENDS[self.era :], start=self.era + 1)
        return sum([price(self.payout(effect, end), next_era) for next_era, end in ends])

    def card(self, card: Card) -> float:
        """A card that takes effect about now, before its cost."""
        if card not in self._cards:
            self._cards[card] = self._card(card)
        return self._cards[card]

    def _card(self, card: Card) -> float:
        if card.kind is Kind.INSTANT:
            return self.effect(card.effect)
        if card.kind is Kind.PRODUCTION:
            return self.production(card.effect)
        if card.kind is Kind.ACTION:
            return self.effect(card.effect) * (len(ERA_ENDS) - self.era) * 0.5
        if card.kind is Kind.PERMANENT:
            return self._permanent(card) * self.ahead * 0.75
        if isinstance(card.effect, effects.Trade):
            profit = price(card.effect.reward.goods, -1) - price(card.effect.price, 2)
            return max(0.0, profit) * card.effect.times
        return price(self.payout(card.effect, ROUNDS), -1)

    def _permanent(self, card: Card) -> float:
        """Over a whole game."""
        ability = card.ability
        if ability.occasion is None:
            savings = [
                _USUAL_BUILDS[piece] * price(tuple(map(min, ability.discount, COSTS[piece])), 1)
                for piece in ability.pieces
            ]
            return sum(savings) + 1.5 * math.sqrt(ability.hand)
        builds = sum(_USUAL_BUILDS[piece] for piece in ability.pieces)
        often = builds * (0.5 if ability.occasion is Occasion.UPGRADE else 1)
        return (often or _USUAL_OCCASIONS[ability.occasion]) * self.effect(card.effect)
