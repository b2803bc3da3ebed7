"""The features of a seat's items, treasures and Events."""

import math
from functools import lru_cache
from typing import Final

from ai.feature_vector import FeatureVector
from ai.undermined import card_values
from ai.undermined.card_values import UNLIMITED, Gear
from core.cards import Cards
from core.undermined.model.components import Components, Event, Treasure
from core.undermined.model.terms import Aim, ItemKind, Moment, Only, Op, Trait

FINE: Final = 8  # small worths are multiplied by this, and then put in quarters
_OPS: Final = tuple(Op)
_MOMENTS: Final = tuple(Moment)
# An Event's profile: by operation, for and against; by moment; and two pairs more.
_LATE_MODIFIER: Final = 2 * len(_OPS) + len(_MOMENTS)
_LASTING: Final = _LATE_MODIFIER + 2
PROFILE: Final = _LASTING + 2


@lru_cache(maxsize=1 << 12)
def items(components: Components, gear: Gear) -> bytes:
    features, turns = FeatureVector(), len(gear.boosts)
    for kind, ranks in ((ItemKind.TOOL, [0, 1, 2, 3, 5, 7]), (ItemKind.EXPLOSIVE, [0, 1, 2])):
        uses = [i for i, left in gear.items if i.kind is kind for _ in range(min(left, 8))]
        boosts = sorted([card_values.per_use(components, item) for item in uses], reverse=True)
        for rank in ranks:
            features.quarters(FINE * boosts[rank] if rank < len(boosts) else 0.0)
    for trait in Trait:
        amounts = [(item.traits.get(trait, 0), left) for item, left in gear.items]
        features.put(sum([amount for amount, _ in amounts]))
        features.put(sum([amount * min(left, turns) for amount, left in amounts]))
    tools = [(item, left) for item, left in gear.items if item.kind is ItemKind.TOOL]
    lasting = [card_values.per_use(components, item) for item, left in tools if left == UNLIMITED]
    for worth in (max(lasting, default=0.0), math.fsum(gear.boosts), gear.protection, gear.perks):
        features.quarters(FINE * worth)
    prices = [i.price * min(n, i.uses or 1) // (i.uses or 1) for i, n in gear.items if not i.fixed]
    features.put_all([len(tools) - len(lasting), gear.points, len(gear.items), min(gear.room, 3)])
    features.put_all([int(gear.room <= 0), int(not prices), min([*prices, 12])])
    features.put(int(gear.protection > 0))
    return features.done()


@lru_cache(maxsize=1 << 12)
def for_sale(components: Components, cards: Cards) -> list[Treasure]:
    """Treasures as they would be sold: those that bring the most for a point come first."""
    return sorted(
        [components.treasures[c] for c in cards], key=lambda t: t.points / max(1, t.value)
    )


@lru_cache(maxsize=1 << 12)
def treasures(components: Components, cards: Cards) -> bytes:
    found, features = for_sale(components, cards), FeatureVector()
    points = sum([each.points for each in found])
    features.put_all([points, sum([each.value for each in found]), len(found), int(not found)])
    for bill in (1, 4, 6, 10):  # the points that such a bill would cost
        features.put(min([t.points for t in found if t.value >= bill] or [min(points, bill // 2)]))
    features.put(found[0].value // max(1, found[0].points) if found else 0)
    return features.done()


def is_hostile(event: Event) -> bool:
    return event.aim in (Aim.OTHER, Aim.OTHERS, Aim.LEADER, Aim.UNHIT) or Only.RIVAL in event.only


@lru_cache(maxsize=1 << 10)
def profile(event: Event) -> list[tuple[int, int]]:
    """The places of the features that an Event adds to, each with its amount."""
    found = [(2 * len(_OPS) + _MOMENTS.index(event.moment), 1)]
    for effect in event.effects:
        against = (is_hostile(event) and not effect.on_you) or effect.amount < 0
        late = effect.op is Op.MODIFY and event.moment is Moment.AFTER_ROLL
        place = _LATE_MODIFIER if late else 2 * _OPS.index(effect.op)
        found.append((place + int(against), max(1, abs(effect.amount))))
    worth = card_values.ongoing(event, 6)
    return [*found, (_LASTING + int(worth < 0), round(10 * abs(worth)))]


@lru_cache(maxsize=1 << 12)
def events(components: Components, known: Cards, unknown: int, ongoing: Cards) -> bytes:
    """Those in a hand, and those in play."""
    does, features = [0] * PROFILE, FeatureVector()
    for card in known:
        for place, amount in profile(components.events[card]):
            does[place] += amount
    features.put_all([*does, len(known), unknown, min(2, len(known) + unknown)])
    for trait in Trait:
        total = sum([components.events[card].traits.get(trait, 0) for card in ongoing])
        features.put_all([total, -total])
    return features.done()
