"""The features of a seat's items, treasures and Events, each with a rough worth in points."""

from functools import lru_cache
from typing import Final

from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import UNLIMITED, Gear, Held
from core.cards import Cards
from core.undermined.model.components import Components, Event
from core.undermined.model.terms import Aim, ItemKind, Moment, Only, Op, Trait

_FINE: Final = 8  # small worths are multiplied by this, and then put in quarters
_TOOL_USES: Final = (0, 1, 2, 3, 5, 7)  # which of the best uses are described
_BLASTS: Final = 3
_OPS: Final = {op: place for place, op in enumerate(Op)}
_MOMENTS: Final = {moment: place for place, moment in enumerate(Moment)}
_TRAITS: Final = tuple(Trait)
_HOSTILE_AIMS: Final = (Aim.OTHER, Aim.OTHERS, Aim.LEADER, Aim.UNHIT)
# An Event's profile: by operation, for and against; by moment; and four more.
_BY_MOMENT: Final = 2 * len(_OPS)
_LATE_BOOST: Final = _BY_MOMENT + len(_MOMENTS)
_LATE_HINDRANCE: Final = _LATE_BOOST + 1
_LASTING_GOOD: Final = _LATE_BOOST + 2
_LASTING_HARM: Final = _LATE_BOOST + 3
_PROFILE: Final = _LATE_BOOST + 4
_HAND: Final[tuple[float, ...]] = (0.0, 0.13, 0.25, 0.35, 0.43, 0.47, 0.48)  # by its size
_UNKNOWN_TIMING: Final = 0.03


class Part:
    def __init__(self, features: FeatureVector, worth: float) -> None:
        self.vector = features.done()
        self.worth = worth


class Items(Part):
    def __init__(self, components: Components, gear: Gear, turns: int) -> None:
        features = FeatureVector()
        tools: list[float] = []
        blasts: list[float] = []
        self.best_bonus = 0  # of a tool, with a die counted as 3
        lasting, wearing, cheapest = 0.0, 0, UNLIMITED
        for item, uses in gear.items:
            boosts = [card_values.per_use(components, item)] * min(uses, 8) if item.mines else []
            if item.kind is ItemKind.EXPLOSIVE:
                blasts += boosts
            elif item.kind is ItemKind.TOOL:
                tools += boosts
                self.best_bonus = max(self.best_bonus, item.bonus + 3 * item.dice)
                lasting = max(lasting, boosts[0] if uses == UNLIMITED else 0.0)
                wearing += int(uses != UNLIMITED)
            if not item.fixed:
                cheapest = min(cheapest, item.price * min(uses, item.uses or 1) // (item.uses or 1))
        tools.sort(reverse=True)
        blasts.sort(reverse=True)
        for place in _TOOL_USES:
            features.quarters(2 * _FINE * tools[place] if place < len(tools) else 0.0)
        for place in range(_BLASTS):
            features.quarters(_FINE * blasts[place] if place < len(blasts) else 0.0)
        for trait in _TRAITS:
            amounts = [(item.traits.get(trait, 0), uses) for item, uses in gear.items]
            features.put(sum([amount for amount, _ in amounts]))
            features.put(sum([amount * min(uses, turns) for amount, uses in amounts]))
        for worth in (lasting, gear.tools, gear.protection, gear.perks):
            features.quarters(_FINE * worth)
        features.put_all(
            [self.best_bonus, wearing, gear.points, len(gear.items), min(gear.room, 3)]
        )
        features.put_all([int(gear.room <= 0), int(cheapest == UNLIMITED), min(cheapest, 12)])
        features.put(int(gear.protection > 0))
        super().__init__(features, gear.total())
        self.gear = gear
        self.explosives = sum(blasts, 0.0)


@lru_cache(maxsize=1 << 12)
def items(components: Components, held: Held, turns: int) -> Items:
    return Items(components, card_values.gear(components, held, turns), turns)


class Treasures(Part):
    def __init__(self, components: Components, cards: Cards) -> None:
        found = [components.treasures[card] for card in cards]
        # As they would be sold: those that bring the most for a point come first.
        self.for_sale = sorted(found, key=lambda each: each.points / max(1, each.value))
        self.points = sum([each.points for each in found])
        value, features = sum([each.value for each in found]), FeatureVector()
        features.put_all([self.points, value, len(found), int(not found)])
        for bill in (1, 4, 6, 10):  # the points that such a bill would cost
            covering = [each.points for each in found if each.value >= bill]
            features.put(min(covering) if covering else min(self.points, bill // 2))
        features.put(self.for_sale[0].value // max(1, self.for_sale[0].points) if found else 0)
        super().__init__(features, self.points + 0.01 * value)


@lru_cache(maxsize=1 << 12)
def treasures(components: Components, cards: Cards) -> Treasures:
    return Treasures(components, cards)


@lru_cache(maxsize=1 << 10)
def ongoing(components: Components, cards: Cards, turns: int) -> Part:
    events, features = [components.events[card] for card in cards], FeatureVector()
    for trait in _TRAITS:
        amounts = [event.traits.get(trait, 0) for event in events]
        features.put(sum([amount for amount in amounts if amount > 0]))
        features.put(-sum([amount for amount in amounts if amount < 0]))
    worths = [card_values.ongoing(event, turns) for event in events]
    features.quarters(_FINE * sum([worth for worth in worths if worth > 0], 0.0))
    features.quarters(-_FINE * sum([worth for worth in worths if worth < 0], 0.0))
    return Part(features, sum(worths, 0.0))


@lru_cache(maxsize=1 << 10)
def _profile(event: Event) -> list[tuple[int, int]]:
    """The places of a hand's features that an Event adds to, each with its amount."""
    hostile = event.aim in _HOSTILE_AIMS or Only.RIVAL in event.only
    profile = [(_BY_MOMENT + _MOMENTS[event.moment], 1)]
    for effect in event.effects:
        against = (hostile and not effect.on_you) or effect.amount < 0
        place = 2 * _OPS[effect.op] + int(against)
        if effect.op is Op.MODIFY and event.moment is Moment.AFTER_ROLL:
            place = _LATE_HINDRANCE if against else _LATE_BOOST
        profile.append((place, max(1, abs(effect.amount))))
    if worth := card_values.ongoing(event, 6):
        profile.append((_LASTING_GOOD if worth > 0 else _LASTING_HARM, round(10 * abs(worth))))
    return profile


@lru_cache(maxsize=1 << 12)
def hand(components: Components, known: Cards, unknown: int) -> Part:
    does, features = [0] * _PROFILE, FeatureVector()
    worth = _HAND[min(len(known) + unknown, len(_HAND) - 1)] + _UNKNOWN_TIMING * unknown
    for card in known:
        worth += card_values.timing_value(components.events[card])
        for place, amount in _profile(components.events[card]):
            does[place] += amount
    features.put_all(does)
    features.put_all([len(known), unknown, min(2, len(known) + unknown)])
    return Part(features, worth)
