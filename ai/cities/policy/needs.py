"""Which resources an effect gives and needs, to see whether one part of a turn pays for another."""

from typing import Final

from mypy_extensions import mypyc_attr

from core.cache import Cache
from core.cities.model import effects
from core.cities.model.effects import Effect
from core.cities.model.state import State, Step
from core.cities.model.terms import (
    BIOMATTER,
    COSTS,
    CREDITS,
    KELP,
    NOTHING,
    SCIENCE,
    STEELPLAST,
    TUNNEL,
    UPGRADE_PRICE,
    Goods,
    Kind,
    goods,
    plus,
    times,
)
from core.cities.rules.resolving import resolution


@mypyc_attr(acyclic=True)
class Budget:
    """It is rough: of a choice it takes the most of every side, and it knows no card's discount."""

    def __init__(self, gives: Goods, needs: Goods) -> None:
        self.gives = gives
        self.needs = needs


_budgets: Final = Cache[Budget](1 << 13)


def budget(effect: Effect) -> Budget:
    return _budgets.get(effect) or _budgets.put(effect, _budget(effect))


def _budget(effect: Effect) -> Budget:
    if isinstance(effect, effects.Gain):
        return Budget(effect.goods, NOTHING)
    if isinstance(effect, effects.Trade):
        return Budget(effect.reward.goods, effect.price)
    if isinstance(effect, effects.Build):
        return Budget(NOTHING, times(_cost(effect), effect.times))
    if isinstance(effect, effects.Upgrade):
        return Budget(NOTHING, times(effect.price, effect.times))
    gives, needs = NOTHING, effect.price if isinstance(effect, effects.Priced) else NOTHING
    for part in map(budget, effect.inside()):
        if isinstance(effect, effects.Either):
            gives, needs = tuple(map(max, gives, part.gives)), tuple(map(max, needs, part.needs))
        else:
            gives, needs = plus(gives, part.gives), plus(needs, part.needs)
    return Budget(gives, needs)


def _cost(effect: effects.Build) -> Goods:
    """Among several kinds of structure, one can mostly be paid for."""
    any_structure = len(effect.pieces) > 1 and effect.pieces[-1] >= TUNNEL
    cost = NOTHING if effect.free or any_structure else effect.price or COSTS[effect.pieces[0]]
    cost = tuple([max(0, due - less) for due, less in zip(cost, effect.discount, strict=True)])
    return plus(cost, UPGRADE_PRICE) if effect.charges_upgrade() else cost


def of_card(state: State, index: int) -> Budget:
    """In the turn in which it is played."""
    card = state.components.cards[index]
    if (known := _budgets.get(card)) is not None:
        return known
    now = budget(card.effect) if card.kind is Kind.INSTANT else Budget(NOTHING, NOTHING)
    return _budgets.put(card, Budget(now.gives, plus(now.needs, goods(credits=card.cost))))


def pending(state: State) -> Goods:
    """What the rest of this turn could spend."""
    needs = budget(state.components.slots[state.slot].effect).needs if state.slot_ahead else NOTHING
    for frame in state.stack:
        if frame.step is Step.DO:
            for part in resolution.parts_left(frame):
                needs = plus(needs, budget(part).needs)
        elif frame.step is Step.CARD or frame.step is Step.BUY:
            needs = plus(needs, of_card(state, state.card).needs)
    return needs


def shortage(needs: Goods, stock: list[int], change: Goods = NOTHING) -> int:
    """How many resources are lacking, after a change to the stock."""
    if needs is NOTHING:
        return 0
    substitutable = max(0, needs[KELP] - stock[KELP] - change[KELP])
    substitutable += max(0, needs[STEELPLAST] - stock[STEELPLAST] - change[STEELPLAST])
    return (
        max(0, needs[CREDITS] - stock[CREDITS] - change[CREDITS])
        + max(0, needs[SCIENCE] - stock[SCIENCE] - change[SCIENCE])
        + max(0, needs[BIOMATTER] + substitutable - stock[BIOMATTER] - change[BIOMATTER])
    )
