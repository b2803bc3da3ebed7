"""Feature vectors of cards and slots. The network knows a card only by what it does."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ai.cities.worth.effect_values import (
    ACTION_CARDS,
    BUILDS,
    CARDS,
    EFFECT_FEATURES,
    PAID,
    effect_features,
)
from ai.cities.worth.prices import price
from ai.cities.worth.usual import nth_share, usual_count, usual_occasions
from core.cities.model import effects
from core.cities.model.components import Ability, Card, Components
from core.cities.model.effects import Effect, Needs
from core.cities.model.terms import (
    COSTS,
    PIECES,
    POINTS,
    ROUNDS,
    STRUCTURES,
    Colour,
    Count,
    Kind,
    Occasion,
    Piece,
    plus,
    times,
)

# A permanent card's profile has two amounts, resources and points: first for building each piece,
# and then for each of these occasions.
_OCCASIONS: Final = (
    Occasion.UPGRADE, Occasion.CONNECT_CITY, Occasion.CONNECT_METROPOLIS, Occasion.SLOT,
    Occasion.ADVANCE,
)  # fmt: skip
# Every other occasion counts as one of those, happening more or less often.
_LIKE: Final = {
    Occasion.PAIR: Occasion.UPGRADE,
    Occasion.MISMATCH: Occasion.SLOT,
    Occasion.SLOT_GIVES: Occasion.SLOT,
    Occasion.TURN: Occasion.SLOT,
    Occasion.REACH: Occasion.ADVANCE,
}
_LARGER_HAND: Final = 2 * (len(PIECES) + len(_OCCASIONS))
ABILITIES: Final = _LARGER_HAND + 1

# What is counted, grouped by how a player gets more of it.
_GROUPS: Final = (
    (Count.CITY,),
    (Count.SYMBIOTIC,),
    (Count.VARIED_CITY,),
    (Count.METROPOLIS,),
    (Count.TUNNEL, Count.CITY_TUNNEL),
    (Count.FARM, Count.PLANT, Count.LAB),
    (Count.BUILDING,),
    (Count.UPGRADED_TUNNEL, Count.UPGRADED_FARM, Count.UPGRADED_PLANT, Count.UPGRADED_LAB,
     Count.PAIR),
    (Count.UPGRADED_BUILDING, Count.UPGRADE, Count.UPGRADE_SET),
    (Count.ACTION_CARD, Count.PERMANENT_CARD, Count.PRODUCTION_CARD, Count.SPECIAL),
)  # fmt: skip
GROUPS: Final = len(_GROUPS)
COUNTS: Final = tuple(Count)
COLOURS: Final[tuple[Colour | None, ...]] = tuple(Colour)
KINDS: Final = tuple(Kind)
_WORKING: Final = {
    Piece.SYMBIOTIC: Count.SYMBIOTIC,
    Piece.TUNNEL: Count.CITY_TUNNEL,
    Piece.FARM: Count.FARM,
    Piece.PLANT: Count.PLANT,
    Piece.LAB: Count.LAB,
}


class Profile:
    """A sparse feature vector, in quarters."""

    def __init__(self, amounts: list[float]) -> None:
        quarters = [round(4 * amount) for amount in amounts]
        self.places = [place for place, amount in enumerate(quarters) if amount]
        self.quarters = [amount for amount in quarters if amount]

    def add_to(self, totals: list[int]) -> None:
        for i, place in enumerate(self.places):
            totals[place] += self.quarters[i]


def _effect_profile(effect: Effect) -> Profile:
    return Profile(effect_features(effect))


def _ability(card: Card) -> Profile:
    ability, amounts = card.ability, [0.0] * ABILITIES
    does = effect_features(card.effect) if ability.occasion else [0.0] * EFFECT_FEATURES
    resources = sum(does) - does[POINTS] - 2 * does[PAID] - 0.7 * does[CARDS]
    if ability.occasion is not None and ability.occasion is not Occasion.BUILD:
        like = _LIKE.get(ability.occasion, ability.occasion)
        plain = Ability(like, STRUCTURES if like is Occasion.UPGRADE else ())
        often = usual_occasions(ability) / usual_occasions(plain)
        place = 2 * (len(PIECES) + _OCCASIONS.index(like))
        amounts[place], amounts[place + 1] = often * max(0.0, resources), often * does[POINTS]
    else:
        often = nth_share(ability)
        for piece in ability.pieces:
            saved = sum([min(COSTS[piece][good], n) for good, n in enumerate(ability.discount)])
            amounts[2 * piece] = often * max(0.0, resources + saved)
            amounts[2 * piece + 1] = often * does[POINTS]
    amounts[_LARGER_HAND] = float(ability.hand)
    return Profile(amounts)


class Payout:
    """One gain of a production or scoring effect, with the conditions that it depends on."""

    def __init__(self, gain: effects.Gain, needs: Needs) -> None:
        self.gain = gain
        self.needs = needs
        self.worth = price(gain.goods, 2)
        counted = gain.per or (needs[0][0] if needs else None)
        # How many things must be built or upgraded for one more to be counted.
        self.effort = len(STRUCTURES) if counted is Count.UPGRADE_SET else 1
        self.counted = COUNTS.index(counted or Count.CITY)
        self.usual = usual_count(counted or Count.CITY, ROUNDS)  # at the end of a game
        self.group = next((i for i, group in enumerate(_GROUPS) if counted in group), 0)


def payouts(effect: Effect | None, needs: Needs = ()) -> list[Payout]:
    """A choice is taken to go the way that is worth most to an average player."""
    if effect is None:
        return []
    if isinstance(effect, effects.Trade):
        return _conversion(effect, needs)
    if isinstance(effect, effects.Either):
        sides = [payouts(side, needs) for side in effect.sides]
        return max(sides, key=lambda side: sum([payout.worth for payout in side]))
    if isinstance(effect, effects.Gain):
        return [Payout(effect, needs)]
    more = effect.needs if isinstance(effect, effects.If) else ()
    return [payout for part in effect.inside() for payout in payouts(part, needs + more)]


def _pays_out(card: Card) -> bool:
    """A card that buys points at the end is reckoned with the stock instead."""
    if card.kind is Kind.SCORING:
        return not isinstance(card.effect, effects.Trade)
    return card.kind is Kind.PRODUCTION


def _conversion(trade: effects.Trade, needs: Needs) -> list[Payout]:
    change = plus(trade.reward.goods, times(trade.price, -1))
    if not isinstance(trade, effects.Replace):
        gain = effects.Gain(times(change, min(trade.times, 2)))
    else:
        gain = effects.Gain(change, per=_WORKING[trade.piece], most=trade.times)
        if trade.forced:
            return [Payout(gain, needs)]
    return [Payout(gain, needs)] if price(change, 2) > 0 else []


class Profiles:
    """The profiles and payouts of a pack's slots, cards and tiles, by index."""

    def __init__(self, components: Components) -> None:
        self.slots = [_effect_profile(slot.effect) for slot in components.slots]
        self.cards = [
            _ability(card) if card.kind is Kind.PERMANENT else _effect_profile(card.effect)
            for card in components.cards
        ]
        self.payouts = [
            payouts(card.effect) if _pays_out(card) else [] for card in components.cards
        ]
        # Of an end-scoring card that buys points with resources.
        self.trades = [
            card.effect
            if card.kind is Kind.SCORING and isinstance(card.effect, effects.Trade)
            else None
            for card in components.cards
        ]
        # The open slot and the assistants have a colour of their own, after the others.
        colours = (*COLOURS, None)
        self.slot_colours = [colours.index(slot.colour) for slot in components.slots]
        self.colours = [colours.index(card.colour) for card in components.cards]
        self.kinds = [KINDS.index(card.kind) for card in components.cards]
        self.tiles = [payouts(tile.scoring or tile.production) for tile in components.metropolises]
        self.slot_effects = [effect_features(slot.effect) for slot in components.slots]
        self.uses_actions = [does[ACTION_CARDS] > 0 for does in self.slot_effects]
        self._abilities = [card.ability for card in components.cards]

    def builds_for(self, card: int, slot: int) -> float:
        """How many pieces the slot builds that a permanent card cheapens or reacts to."""
        builds = 0.0
        for piece in self._abilities[card].pieces:
            builds += self.slot_effects[slot][BUILDS[piece]]
        return builds


@lru_cache(maxsize=8)
def of(components: Components) -> Profiles:
    return Profiles(components)
