"""What each kind of effect is worth to the bots, and how the value network is told of it."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

from ai.cities import site_ratings
from ai.cities.prices import price
from core.cities.model import effects
from core.cities.model.effects import Effect
from core.cities.model.moves import DecodedMove, Verb
from core.cities.model.state import Player
from core.cities.model.terms import (
    CITIES,
    CITY,
    COSTS,
    ERA_ENDS,
    NOTHING,
    PIECES,
    POINTS,
    SYMBIOTIC,
    TUNNEL,
    UPGRADE_PRICE,
    YIELDS,
)

if TYPE_CHECKING:
    from ai.cities.card_values import CardValues

E = TypeVar("E", bound=Effect)

# An effect's features are amounts of the six goods, followed by these. The shipped network was
# trained on this layout, so a new kind of effect adds to the features that it is most like.
PAID: Final = 6  # resources paid
CARDS: Final = 7
STEPS: Final = 8
BUILDS: Final = (9, 9, 10, 11, 12, 13)  # by piece
SAVED: Final = 14  # resources saved by discounts
UPGRADES: Final = 15
ACTION_CARDS: Final = 16
SPECIALS: Final = 17
BORROWED_SLOTS: Final = 18
EFFECT_FEATURES: Final = 19

# These are in final points.
_CARD: Final = 0.25
_STEP: Final = 1.0
_EXTRA_BUILD: Final = 2.2  # a build or upgrade that takes no slot
_EXTRA_CITY: Final = 3.6


class EffectValue(ABC, Generic[E]):
    @abstractmethod
    def worth(self, values: CardValues, effect: E) -> float:
        """In final points, for an average player in the round that `values` is for."""

    @abstractmethod
    def add_features(self, effect: E, weight: float, features: list[float]) -> None:
        """Add what it does, times the weight, to the value network's features."""

    def rate(self, player: Player, values: CardValues, effect: E, move: DecodedMove) -> float:
        """How good one of its moves looks, in points. Stopping instead is rated 0."""
        return min(2.0, values.effect(effect))


def effect_features(effect: Effect) -> list[float]:
    features = [0.0] * EFFECT_FEATURES
    _add_features(effect, 1.0, features)
    return features


def _add_features(effect: Effect, weight: float, features: list[float]) -> None:
    EFFECT_VALUES[type(effect)].add_features(effect, weight, features)


def _repeated(worth: float, repetitions: int) -> float:
    """A player can't always afford an effect, and still less all of its repetitions."""
    return worth * math.pow(repetitions, 0.7) * 0.85


class GainValue(EffectValue[effects.Gain]):
    def worth(self, values: CardValues, effect: effects.Gain) -> float:
        once = price(effect.goods, values.era) + effect.cards * _CARD + effect.steps * _STEP
        return once * values.multiple(effect, values.round)

    def add_features(self, effect: effects.Gain, weight: float, features: list[float]) -> None:
        if effect.thresholds:
            weight *= effect.thresholds[0][1]
        elif effect.per is not None:
            weight *= 2.0
        for good, amount in enumerate(effect.goods):
            features[good] += weight * amount
        features[CARDS] += weight * effect.cards
        features[STEPS] += weight * effect.steps


class TradeValue(EffectValue[effects.Trade]):
    def worth(self, values: CardValues, effect: effects.Trade) -> float:
        profit = values.effect(effect.reward) - price(effect.price, values.era)
        return max(0.0, profit) * min(effect.times, 3) * 0.8

    def add_features(self, effect: effects.Trade, weight: float, features: list[float]) -> None:
        features[PAID] += weight * min(effect.times, 3) * sum(effect.price)
        _add_features(effect.reward, weight * min(effect.times, 3), features)

    def rate(
        self, player: Player, values: CardValues, effect: effects.Trade, move: DecodedMove
    ) -> float:
        return (values.effect(effect.reward) - price(effect.price, values.era)) * move.trades


class PricedValue(EffectValue[effects.Priced]):
    def worth(self, values: CardValues, effect: effects.Priced) -> float:
        profit = values.effect(effect.then) - price(effect.price, values.era)
        return _repeated(max(0.0, profit), effect.times)

    def add_features(self, effect: effects.Priced, weight: float, features: list[float]) -> None:
        features[PAID] += weight * min(effect.times, 3) * sum(effect.price)
        _add_features(effect.then, weight * min(effect.times, 3), features)


class BuildValue(EffectValue[effects.Build]):
    def worth(self, values: CardValues, effect: effects.Build) -> float:
        cost = sum([price(COSTS[piece], values.era) for piece in effect.pieces]) / len(
            effect.pieces
        )
        upgrade = 1.0 if effect.upgraded else 0.0
        saved = cost + upgrade if effect.free else price(effect.discount, values.era)
        if effect.price:
            saved = cost + upgrade - price(effect.price, values.era)
        extra = _EXTRA_CITY if effect.pieces[0] in CITIES else _EXTRA_BUILD
        return _repeated(extra + upgrade + saved, effect.times)

    def add_features(self, effect: effects.Build, weight: float, features: list[float]) -> None:
        each = weight * effect.times / len(effect.pieces)
        for piece in effect.pieces:
            features[BUILDS[piece]] += each
            features[SAVED] += each * sum(COSTS[piece] if effect.free else effect.discount)
            if effect.price:
                features[SAVED] += each * max(0, sum(COSTS[piece]) - sum(effect.price))
        if effect.upgraded:
            features[UPGRADES] += weight * effect.times

    def rate(
        self, player: Player, values: CardValues, effect: effects.Build, move: DecodedMove
    ) -> float:
        piece = PIECES[move.piece]
        site = player.board.sites[piece].each[move.site]
        rating = values.effect(site.bonus) * 0.5 if site.bonus else 0.0
        rating += 0.0 if piece is CITY else (site.factor - 1) * 1.5 * values.ahead
        if site.produces is not NOTHING:
            rating += price(site.produces, values.era) * 1.5 * values.ahead
        if site.surcharge is not NOTHING:
            rating -= 0.5 * price(site.surcharge, values.era)
        if piece is TUNNEL:
            return rating + site_ratings.tunnel(player, move.site)
        if piece > TUNNEL:
            return rating + site_ratings.building(player, piece, move.site)
        return rating + site_ratings.city(player, piece, move.site)


class UpgradeValue(EffectValue[effects.Upgrade]):
    def worth(self, values: CardValues, effect: effects.Upgrade) -> float:
        saved = price(UPGRADE_PRICE, values.era) - price(effect.price, values.era)
        return _repeated(_EXTRA_BUILD + saved, effect.times)

    def add_features(self, effect: effects.Upgrade, weight: float, features: list[float]) -> None:
        features[UPGRADES] += weight * effect.times
        saved = price(UPGRADE_PRICE, 1) - price(effect.price, 1)
        features[SAVED] += weight * effect.times * max(0.0, saved)

    def rate(
        self, player: Player, values: CardValues, effect: effects.Upgrade, move: DecodedMove
    ) -> float:
        return site_ratings.upgrade(player, PIECES[move.piece], move.site)


class MakeSymbioticValue(EffectValue[effects.MakeSymbiotic]):
    def worth(self, values: CardValues, effect: effects.MakeSymbiotic) -> float:
        profit = self._points(values) - price(effect.price, values.era)
        return _repeated(max(0.0, profit), effect.times)

    def add_features(
        self, effect: effects.MakeSymbiotic, weight: float, features: list[float]
    ) -> None:
        features[POINTS] += weight * effect.times * 2 * YIELDS[SYMBIOTIC][POINTS]
        features[PAID] += weight * effect.times * sum(effect.price)

    def rate(
        self, player: Player, values: CardValues, effect: effects.MakeSymbiotic, move: DecodedMove
    ) -> float:
        points = self._points(values) * player.board.sites[SYMBIOTIC].each[move.first].factor
        share = 1.0 if player.connected() >> move.first & 1 else 0.6
        return points * share - price(effect.price, values.era)

    def _points(self, values: CardValues) -> float:
        return float(YIELDS[SYMBIOTIC][POINTS] * (len(ERA_ENDS) - values.era))


class ActionCardValue(EffectValue[effects.UseAction | effects.ReadyAction]):
    """For using an action card, and for making one usable again."""

    def __init__(self, points: float) -> None:
        self._points = points

    def worth(self, values: CardValues, effect: effects.UseAction | effects.ReadyAction) -> float:
        return self._points * math.pow(effect.times, 0.7)

    def add_features(
        self, effect: effects.UseAction | effects.ReadyAction, weight: float, features: list[float]
    ) -> None:
        features[ACTION_CARDS] += weight * effect.times

    def rate(self, player: Player, values: CardValues, effect: Effect, move: DecodedMove) -> float:
        return 1.5 + values.effect(values.components.cards[move.card].effect)


class TakeSpecialValue(EffectValue[effects.TakeSpecial]):
    def worth(self, values: CardValues, effect: effects.TakeSpecial) -> float:
        return 1.9 * math.pow(effect.times, 0.7)

    def add_features(
        self, effect: effects.TakeSpecial, weight: float, features: list[float]
    ) -> None:
        features[SPECIALS] += weight * effect.times

    def rate(self, player: Player, values: CardValues, effect: Effect, move: DecodedMove) -> float:
        return 0.8 if move.verb is Verb.DIG else 0.5 * values.held[move.card]


class TakeMetropolisValue(EffectValue[effects.TakeMetropolis]):
    def worth(self, values: CardValues, effect: effects.TakeMetropolis) -> float:
        return (3.0 + 4.0 * values.ahead) * effect.times

    def add_features(
        self, effect: effects.TakeMetropolis, weight: float, features: list[float]
    ) -> None:
        features[POINTS] += weight * effect.times * 4

    def rate(
        self, player: Player, values: CardValues, effect: effects.TakeMetropolis, move: DecodedMove
    ) -> float:
        return 1.0 + values.metropolis(move.first)


class BorrowValue(EffectValue[Effect]):
    def worth(self, values: CardValues, effect: Effect) -> float:
        return 2.8

    def add_features(self, effect: Effect, weight: float, features: list[float]) -> None:
        features[BORROWED_SLOTS] += weight

    def rate(self, player: Player, values: CardValues, effect: Effect, move: DecodedMove) -> float:
        return 0.5 * values.effect(values.components.slots[move.borrowed_slot].effect)


class AllValue(EffectValue[effects.All]):
    def worth(self, values: CardValues, effect: effects.All) -> float:
        return sum([values.effect(part) for part in effect.parts])

    def add_features(self, effect: effects.All, weight: float, features: list[float]) -> None:
        for part in effect.parts:
            _add_features(part, weight, features)


class EitherValue(EffectValue[effects.Either]):
    def worth(self, values: CardValues, effect: effects.Either) -> float:
        return max([values.effect(side) for side in effect.sides])

    def add_features(self, effect: effects.Either, weight: float, features: list[float]) -> None:
        share = 1.2 / len(effect.sides)  # the choice itself is worth something
        for side in effect.sides:
            _add_features(side, weight * share, features)


class IfValue(EffectValue[effects.If]):
    def worth(self, values: CardValues, effect: effects.If) -> float:
        return values.chance(effect, values.round) * values.effect(effect.then)

    def add_features(self, effect: effects.If, weight: float, features: list[float]) -> None:
        _add_features(effect.then, weight * 0.6, features)


EFFECT_VALUES: Final[dict[type[Effect], EffectValue[Any]]] = {
    effects.Gain: GainValue(),
    effects.Trade: TradeValue(),
    effects.Replace: TradeValue(),
    effects.Priced: PricedValue(),
    effects.Build: BuildValue(),
    effects.Upgrade: UpgradeValue(),
    effects.MakeSymbiotic: MakeSymbioticValue(),
    effects.UseAction: ActionCardValue(1.9),
    effects.ReadyAction: ActionCardValue(1.2),
    effects.TakeSpecial: TakeSpecialValue(),
    effects.TakeMetropolis: TakeMetropolisValue(),
    effects.Borrow: BorrowValue(),
    effects.All: AllValue(),
    effects.Either: EitherValue(),
    effects.Pick: EitherValue(),
    effects.If: IfValue(),
}
