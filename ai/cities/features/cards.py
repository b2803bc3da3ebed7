"""The networks' features of a hand, and of a set of action cards."""

from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.features import profiles
from ai.cities.features.profiles import COLOURS, KINDS
from ai.cities.worth.card_values import CardValues
from ai.cities.worth.effect_values import EFFECT_FEATURES
from ai.feature_vector import FeatureVector
from core.cache import Cache
from core.cards import Cards
from core.cities.model.terms import POINTS, TOP_SPECIAL_COST, Kind


@mypyc_attr(acyclic=True)
class Actions:
    def __init__(self, values: CardValues, cards: Cards) -> None:
        vector, does, best = FeatureVector(), [0] * EFFECT_FEATURES, 0.0
        self.surplus = 0.0
        for card in cards:
            profiles.of(values.components).cards[card].add_to(does)
            best = max(best, values.effect(values.components.cards[card].effect))
            self.surplus += values.surplus_of_use(card)
        vector.put_all(does)
        vector.put(len(cards))
        vector.quarters(best)
        self.vector = vector.done()


@mypyc_attr(acyclic=True)
class Hand:
    def __init__(self, values: CardValues, cards: Cards) -> None:
        self.cards = cards
        self.best = [0.0] * (len(COLOURS) + 1)  # by colour: the worth of its best card
        self.cost = 0
        self.surplus = 0.0
        facts, vector = profiles.of(values.components), FeatureVector()
        held, colours, kinds = [0] * len(COLOURS), [0.0] * len(COLOURS), [0.0] * len(KINDS)
        for card in cards:
            colour, merit = facts.colours[card], values.cards[card]
            held[colour] += 1
            colours[colour] += merit
            kinds[facts.kinds[card]] += merit
            self.best[colour] = max(self.best[colour], merit)
            self.cost += values.components.cards[card].cost
            self.surplus += values.surplus(card)
        vector.put_all(held)
        for amount in [*colours, *kinds, max(self.best), *self.best[: len(COLOURS)]]:
            vector.quarters(amount)
        _effects(vector, values, cards)
        _wishes(vector, values, cards)
        self.vector = vector.done()


def _effects(vector: FeatureVector, values: CardValues, cards: Cards) -> None:
    """Add what the cards of each kind do."""
    instants, actions = [0] * EFFECT_FEATURES, [0] * EFFECT_FEATURES
    abilities, products = [0] * profiles.ABILITIES, [0] * EFFECT_FEATURES
    facts = profiles.of(values.components)
    for card in cards:
        kind, profile = values.components.cards[card].kind, facts.cards[card]
        if kind is Kind.INSTANT:
            profile.add_to(instants)
        elif kind is Kind.ACTION:
            profile.add_to(actions)
        elif kind is Kind.PERMANENT:
            profile.add_to(abilities)
        elif kind is Kind.PRODUCTION:
            profile.add_to(products)
    for amounts in (instants, actions, abilities, products[: POINTS + 1]):
        vector.put_all(amounts)


def _wishes(vector: FeatureVector, values: CardValues, cards: Cards) -> None:
    """Add what the cards would pay for, and how many of them are Specials."""
    facts, counted, converted = (
        profiles.of(values.components),
        [0.0] * profiles.GROUPS,
        [0] * POINTS,
    )
    cheap, dear = 0, 0
    for card in cards:
        for payout in facts.payouts[card]:
            if payout.gain.per is not None or payout.needs:
                counted[payout.group] += payout.worth / payout.gain.every
        if (trade := facts.trades[card]) is not None:
            for good in range(POINTS):
                converted[good] += trade.times * trade.price[good]
        cost = values.components.cards[card].cost
        cheap, dear = cheap + int(0 < cost < TOP_SPECIAL_COST), dear + int(cost == TOP_SPECIAL_COST)
    for worth in counted:
        vector.quarters(worth)
    vector.put_all(converted)
    vector.put(cheap)
    vector.put(dear)


_actions: Final = Cache[Actions](1 << 12)
_hands: Final = Cache[Hand](1 << 13)


def actions(values: CardValues, cards: Cards) -> Actions:
    key = (values, cards)
    return _actions.get(key) or _actions.put(key, Actions(values, cards))


def hand(values: CardValues, cards: Cards) -> Hand:
    key = (values, cards)
    return _hands.get(key) or _hands.put(key, Hand(values, cards))
