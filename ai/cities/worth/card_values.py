"""What a card is roughly worth, in final points. It reads effects, never names."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Final

from ai.cities.worth.effect_values import RoundValues
from ai.cities.worth.prices import price
from ai.cities.worth.usual import USUAL_BUILDS, usual_occasions
from core.cities.model import effects
from core.cities.model.components import Card, Components
from core.cities.model.terms import (
    COSTS,
    ERA_ENDS,
    ROUNDS,
    Kind,
)

# The networks know cards up to about these worths. What goes beyond is counted plainly.
FAMILIAR_CARD: Final = 15.0
FAMILIAR_EFFECT: Final = 9.0


@lru_cache(maxsize=8 * ROUNDS)
def for_round(components: Components, round_: int) -> CardValues:
    return CardValues(components, round_)


class CardValues(RoundValues):
    def __init__(self, components: Components, round_: int) -> None:
        super().__init__(components, round_)
        # What each card is worth if it takes effect in this round.
        self.cards = [self._card(card) for card in components.cards]

    def surplus(self, card: int) -> float:
        """By how much a card is stronger than any that the networks know."""
        return max(0.0, self.cards[card] - FAMILIAR_CARD)

    def surplus_of_use(self, card: int) -> float:
        """The same for one use of an action card."""
        return max(0.0, self.effect(self.components.cards[card].effect) - FAMILIAR_EFFECT)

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
                USUAL_BUILDS[piece] * price(tuple(map(min, ability.discount, COSTS[piece])), 1)
                for piece in ability.pieces
            ]
            return sum(savings) + 1.5 * math.sqrt(ability.hand)
        return usual_occasions(ability) * self.effect(card.effect)
