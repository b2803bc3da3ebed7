"""What an effect or a card is roughly worth, in final points. It reads effects, never names."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final

from ai.cities.effect_values import EFFECT_VALUES
from ai.cities.prices import PRICES, price
from core.cities.model import effects
from core.cities.model.board import SITES_PER_CITY
from core.cities.model.components import Ability, Card, Components
from core.cities.model.effects import Effect
from core.cities.model.terms import (
    COSTS,
    CREDITS,
    ERA_ENDS,
    ROUNDS,
    Count,
    Kind,
    Occasion,
    Piece,
)

_HELD: Final = 0.25  # the part of a card's worth that it has while in the hand
_HELD_SPECIAL: Final = 0.55

# What a decent player ends a game with.
_USUAL: Final[dict[Count, float]] = {
    Count.CITY: 6.0,
    Count.SYMBIOTIC: 3.0,
    Count.VARIED_CITY: 4.0,
    Count.METROPOLIS: 2.0,
    Count.TUNNEL: 10.0,
    Count.FARM: 6.0,
    Count.PLANT: 5.0,
    Count.LAB: 4.0,
    Count.BUILDING: 15.0,
    Count.UPGRADED_TUNNEL: 2.0,
    Count.UPGRADED_FARM: 4.0,
    Count.UPGRADED_PLANT: 3.0,
    Count.UPGRADED_LAB: 1.5,
    Count.UPGRADED_BUILDING: 8.0,
    Count.UPGRADE: 10.0,
    Count.PAIR: 2.0,
    Count.ACTION_CARD: 3.0,
    Count.PERMANENT_CARD: 3.5,
    Count.PRODUCTION_CARD: 4.0,
    Count.SPECIAL: 2.0,
    Count.CITY_TUNNEL: 8.5,
    Count.UPGRADE_SET: 0.8,
    Count.TRACK: 1.3,  # in any turn
}
_USUAL_BUILDS: Final = {
    Piece.CITY: 2,
    Piece.SYMBIOTIC: 3,
    Piece.TUNNEL: 10,
    Piece.FARM: 6,
    Piece.PLANT: 5,
    Piece.LAB: 4,
}
_USUAL_OCCASIONS: Final = {
    Occasion.CONNECT_CITY: 5,
    Occasion.CONNECT_METROPOLIS: 2,
    Occasion.SLOT: 9,
    Occasion.ADVANCE: 7,
    Occasion.MISMATCH: 8,
    Occasion.SLOT_GIVES: 4,
    Occasion.TURN: 10,  # of the thirty turns, those in which it is of use
}
_USUAL_USES_OF_A_SLOT: Final = 2.5
_USUAL_ARRIVALS: Final[tuple[float, ...]] = (0.0, 6.0, 4.5, 2.5, 1.5)  # by position on the track
_RARER: Final = 0.3  # how often an occasion happens once more, at one city or in one turn


def _usual(what: Count, by_round: int) -> float:
    return _USUAL[what] if what is Count.TRACK else _USUAL[what] * by_round / ROUNDS


def usual_occasions(ability: Ability) -> float:
    """How often a card would be set off in a whole game."""
    assert ability.occasion is not None
    builds = float(sum([_USUAL_BUILDS[piece] for piece in ability.pieces]))
    if ability.occasion is Occasion.BUILD:
        often = builds
    elif ability.occasion is Occasion.UPGRADE:
        often = 0.5 * builds
    elif ability.occasion is Occasion.PAIR:
        often = 0.17 * builds
    elif ability.occasion is Occasion.REACH:
        often = _USUAL_ARRIVALS[ability.position]
    else:
        often = _USUAL_USES_OF_A_SLOT if ability.slot else float(_USUAL_OCCASIONS[ability.occasion])
    return often * nth_share(ability)


def nth_share(ability: Ability) -> float:
    """The share of its occasions that a card reacts to."""
    nth = ability.nth_at_city or ability.nth_in_turn
    if ability.nth_at_city and len(ability.pieces) > 1:
        return 0.3 if nth < SITES_PER_CITY else 0.03  # most cities fill their usual sites
    return (1 - _RARER) * math.pow(_RARER, nth - 1) if nth else 1.0


@lru_cache(maxsize=8 * ROUNDS)
def for_round(components: Components, round_: int) -> CardValues:
    return CardValues(components, round_)


class CardValues:
    """Values things in one round, for a player who has built about as much as is usual."""

    def __init__(self, components: Components, round_: int) -> None:
        self.components = components
        self.round = round_
        self._effects: dict[Effect, float] = {}
        self.era = sum(round_ > end for end in ERA_ENDS)
        self.ahead = (ROUNDS - round_ + 0.5) / ROUNDS  # the part of the game still to come
        # What each card is worth if it takes effect in this round.
        self.cards = [self._card(card) for card in components.cards]
        self.held = [
            max(0.0, worth - card.cost * PRICES[self.era][CREDITS])
            * (_HELD_SPECIAL if card.cost else _HELD)
            for card, worth in zip(components.cards, self.cards, strict=True)
        ]

    def payout(self, effect: Effect, by_round: int, era: int) -> float:
        """What a production or scoring effect can be expected to give after a round."""
        if isinstance(effect, effects.Gain):
            return price(effect.goods, era) * self.multiple(effect, by_round)
        if isinstance(effect, effects.Trade):
            profit = price(effect.reward.goods, era) - price(effect.price, era)
            if isinstance(effect, effects.Replace):
                pieces = _USUAL_BUILDS[effect.piece] * by_round / ROUNDS
                return (profit if effect.forced else max(0.0, profit)) * min(pieces, effect.times)
            return max(0.0, profit) * min(effect.times, 3) * 0.8
        if isinstance(effect, effects.Either):
            return max([self.payout(side, by_round, era) for side in effect.sides])
        chance = self.chance(effect, by_round) if isinstance(effect, effects.If) else 1.0
        return chance * sum([self.payout(part, by_round, era) for part in effect.inside()])

    def multiple(self, gain: effects.Gain, by_round: int) -> float:
        if gain.per is None:
            return 1.0
        if gain.thresholds:
            return self._thresholds(gain, _usual(gain.per, by_round))
        earned = _usual(gain.per, by_round) / gain.every
        return earned if gain.most is None else min(earned, float(gain.most))

    def _thresholds(self, gain: effects.Gain, usual: float) -> float:
        """The mean over some counts around the usual one."""
        return sum([gain.multiple_for(round(usual * share)) for share in (0.8, 1.0, 1.25)]) / 3

    def chance(self, effect: effects.If, by_round: int) -> float:
        short = max([least - _usual(what, by_round) for what, least in effect.needs])
        return min(1.0, max(0.0, 1 - short / 1.3))

    def effect(self, effect: Effect) -> float:
        """The worth of an effect that is resolved in this round."""
        if effect not in self._effects:
            self._effects[effect] = EFFECT_VALUES[type(effect)].worth(self, effect)
        return self._effects[effect]

    def production(self, effect: Effect) -> float:
        """The worth of an effect that acts in each production still to come."""
        ends = enumerate(ERA_ENDS[self.era :], start=self.era + 1)
        return sum([self.payout(effect, end, next_era) for next_era, end in ends])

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
            profit = price(card.effect.reward.goods, -1) - 0.8 * price(card.effect.price, 2)
            return max(0.0, profit) * card.effect.times
        return self.payout(card.effect, ROUNDS, -1)

    def _permanent(self, card: Card) -> float:
        """The worth of a permanent card that is in play for a whole game."""
        ability = card.ability
        if ability.occasion is None:
            savings = [
                _USUAL_BUILDS[piece] * price(tuple(map(min, ability.discount, COSTS[piece])), 1)
                for piece in ability.pieces
            ]
            return sum(savings) + 1.5 * math.sqrt(ability.hand)
        return usual_occasions(ability) * self.effect(card.effect)

    def metropolis(self, index: int) -> float:
        """The worth of a blue tile that is connected in this round."""
        tile = self.components.metropolises[index]
        once = self.effect(tile.connect) if tile.connect else 0.0
        return once + (self.production(tile.production) if tile.production else 0.0)
