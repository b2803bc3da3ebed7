"""What each kind of effect is worth to the bots, and how the value network is told of it."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Any, Final, Generic, TypeVar

from ai.cities.worth.prices import price
from ai.cities.worth.usual import USUAL_BUILDS, usual_count
from core.cities.model import effects
from core.cities.model.components import Components
from core.cities.model.effects import Effect
from core.cities.model.terms import (
    CITIES,
    COSTS,
    ERA_ENDS,
    POINTS,
    ROUNDS,
    SYMBIOTIC,
    UPGRADE_PRICE,
    YIELDS,
    plus,
    times,
)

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

_SPENDABLE: Final = 6  # of one resource, or of cards; more are of little use


class RoundValues:
    """Values effects in one round, for a player who has built about as much as is usual."""

    def __init__(self, components: Components, round_: int) -> None:
        self.components = components
        self.round = round_
        self._effects: dict[Effect, float] = {}
        self.era = sum(round_ > end for end in ERA_ENDS)
        self.ahead = (ROUNDS - round_ + 0.5) / ROUNDS  # the part of the game still to come

    def payout(self, effect: Effect, by_round: int, era: int) -> float:
        """What a production or scoring effect can be expected to give after a round."""
        if isinstance(effect, effects.Gain):
            return price(effect.goods, era) * self.multiple(effect, by_round)
        if isinstance(effect, effects.Trade):
            profit = price(effect.reward.goods, era) - price(effect.price, era)
            if isinstance(effect, effects.Replace):
                pieces = USUAL_BUILDS[effect.piece] * by_round / ROUNDS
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
            return self._thresholds(gain, usual_count(gain.per, by_round))
        earned = usual_count(gain.per, by_round) / gain.every
        return earned if gain.most is None else min(earned, float(gain.most))

    def _thresholds(self, gain: effects.Gain, usual: float) -> float:
        """The mean over some counts around the usual one."""
        return sum([gain.multiple_for(round(usual * share)) for share in (0.8, 1.0, 1.25)]) / 3

    def chance(self, effect: effects.If, by_round: int) -> float:
        short = max([least - usual_count(what, by_round) for what, least in effect.needs])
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

    def metropolis(self, index: int) -> float:
        """The worth of a blue tile that is connected in this round."""
        tile = self.components.metropolises[index]
        once = self.effect(tile.connect) if tile.connect else 0.0
        return once + (self.production(tile.production) if tile.production else 0.0)


class EffectValue(ABC, Generic[E]):
    @abstractmethod
    def worth(self, values: RoundValues, effect: E) -> float:
        """In final points, for an average player in the round that `values` is for."""

    @abstractmethod
    def add_features(self, effect: E, weight: float, features: list[float]) -> None:
        """Add what it does, times the weight, to the value network's features."""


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
    def worth(self, values: RoundValues, effect: effects.Gain) -> float:
        spent = tuple([min(amount, _SPENDABLE) for amount in effect.goods])
        left_over = plus(effect.goods, times(spent, -1))
        once = price(spent, values.era) + price(left_over, -1)
        once += min(effect.cards, _SPENDABLE) * _CARD + effect.steps * _STEP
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
    def worth(self, values: RoundValues, effect: effects.Trade) -> float:
        profit = values.effect(effect.reward) - price(effect.price, values.era)
        return max(0.0, profit) * min(effect.times, 3) * 0.8

    def add_features(self, effect: effects.Trade, weight: float, features: list[float]) -> None:
        features[PAID] += weight * min(effect.times, 3) * sum(effect.price)
        _add_features(effect.reward, weight * min(effect.times, 3), features)


class PricedValue(EffectValue[effects.Priced]):
    def worth(self, values: RoundValues, effect: effects.Priced) -> float:
        profit = values.effect(effect.then) - price(effect.price, values.era)
        return _repeated(max(0.0, profit), effect.times)

    def add_features(self, effect: effects.Priced, weight: float, features: list[float]) -> None:
        features[PAID] += weight * min(effect.times, 3) * sum(effect.price)
        _add_features(effect.then, weight * min(effect.times, 3), features)


class BuildValue(EffectValue[effects.Build]):
    def worth(self, values: RoundValues, effect: effects.Build) -> float:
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


class UpgradeValue(EffectValue[effects.Upgrade]):
    def worth(self, values: RoundValues, effect: effects.Upgrade) -> float:
        saved = price(UPGRADE_PRICE, values.era) - price(effect.price, values.era)
        return _repeated(_EXTRA_BUILD + saved, effect.times)

    def add_features(self, effect: effects.Upgrade, weight: float, features: list[float]) -> None:
        features[UPGRADES] += weight * effect.times
        saved = price(UPGRADE_PRICE, 1) - price(effect.price, 1)
        features[SAVED] += weight * effect.times * max(0.0, saved)


class MakeSymbioticValue(EffectValue[effects.MakeSymbiotic]):
    def worth(self, values: RoundValues, effect: effects.MakeSymbiotic) -> float:
        profit = self._points(values) - price(effect.price, values.era)
        return _repeated(max(0.0, profit), effect.times)

    def add_features(
        self, effect: effects.MakeSymbiotic, weight: float, features: list[float]
    ) -> None:
        features[POINTS] += weight * effect.times * 2 * YIELDS[SYMBIOTIC][POINTS]
        features[PAID] += weight * effect.times * sum(effect.price)

    def _points(self, values: RoundValues) -> float:
        return float(YIELDS[SYMBIOTIC][POINTS] * (len(ERA_ENDS) - values.era))


class ActionCardValue(EffectValue[effects.UseAction | effects.ReadyAction]):
    """For using an action card, and for making one usable again."""

    def __init__(self, points: float) -> None:
        self._points = points

    def worth(self, values: RoundValues, effect: effects.UseAction | effects.ReadyAction) -> float:
        return self._points * math.pow(effect.times, 0.7)

    def add_features(
        self, effect: effects.UseAction | effects.ReadyAction, weight: float, features: list[float]
    ) -> None:
        features[ACTION_CARDS] += weight * effect.times


class TakeSpecialValue(EffectValue[effects.TakeSpecial]):
    def worth(self, values: RoundValues, effect: effects.TakeSpecial) -> float:
        return 1.9 * math.pow(effect.times, 0.7)

    def add_features(
        self, effect: effects.TakeSpecial, weight: float, features: list[float]
    ) -> None:
        features[SPECIALS] += weight * effect.times


class TakeMetropolisValue(EffectValue[effects.TakeMetropolis]):
    def worth(self, values: RoundValues, effect: effects.TakeMetropolis) -> float:
        return (3.0 + 4.0 * values.ahead) * effect.times

    def add_features(
        self, effect: effects.TakeMetropolis, weight: float, features: list[float]
    ) -> None:
        features[POINTS] += weight * effect.times * 4


class BorrowValue(EffectValue[Effect]):
    def worth(self, values: RoundValues, effect: Effect) -> float:
        return 2.8

    def add_features(self, effect: Effect, weight: float, features: list[float]) -> None:
        features[BORROWED_SLOTS] += weight


class AllValue(EffectValue[effects.All]):
    def worth(self, values: RoundValues, effect: effects.All) -> float:
        return sum([values.effect(part) for part in effect.parts])

    def add_features(self, effect: effects.All, weight: float, features: list[float]) -> None:
        for part in effect.parts:
            _add_features(part, weight, features)


class EitherValue(EffectValue[effects.Either]):
    def worth(self, values: RoundValues, effect: effects.Either) -> float:
        return max([values.effect(side) for side in effect.sides])

    def add_features(self, effect: effects.Either, weight: float, features: list[float]) -> None:
        share = 1.2 / len(effect.sides)  # the choice itself is worth something
        for side in effect.sides:
            _add_features(side, weight * share, features)


class IfValue(EffectValue[effects.If]):
    def worth(self, values: RoundValues, effect: effects.If) -> float:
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
