"""The active player gains, pays and advances, and their permanent cards react."""

from typing import Final

from core.cards import without
from core.cities.model.effects import Gain
from core.cities.model.log import LogKind
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    TRACK_BONUSES,
    TRACK_END,
    Cause,
    Goods,
    Source,
    goods,
    plus,
    times,
)
from core.cities.rules import piles, triggers

_TRACK: Final = Cause(Source.TRACK)


def add(player: Player, amounts: Goods, sign: int = 1) -> None:
    stock = player.stock
    for good, amount in enumerate(amounts):
        if amount:
            stock[good] += sign * amount


def affordable(player: Player, price: Goods, most: int = 1) -> int:
    """How many times, up to `most`, the player can pay a price as it stands."""
    stock = player.stock
    for good, amount in enumerate(price):
        if amount:
            most = min(most, stock[good] // amount)
    return most


def pay(state: State, price: Goods, cause: Cause) -> None:
    add(state.player(), price, -1)
    state.add_log(LogKind.PAY, cause=cause, goods=price)


def after_paying(state: State, price: Goods) -> State:
    """A copy of the position, once the active player has paid."""
    paid = state.copy_for_this_turn()
    add(paid.player(), price, -1)
    return paid


def gain(state: State, effect: Gain, cause: Cause, multiple: int = 1) -> None:
    _gain_goods(state, times(effect.goods, multiple), cause)
    if cause.source is Source.SLOT:
        triggers.on_gain_from_slot(state, effect.goods)
    if effect.cards:
        piles.draw(state, state.active, effect.cards * multiple, cause)
    if effect.steps:
        _advance(state, effect.steps * multiple, cause)


def _gain_goods(state: State, amounts: Goods, cause: Cause) -> None:
    if any(amount != 0 for amount in amounts):
        add(state.player(), amounts)
        state.add_log(LogKind.GAIN, cause=cause, goods=amounts)


def track_bonus(position: int, steps: int) -> Goods:
    """What so many steps from this position on the Federation track give."""
    bonus = goods(points=max(0, position + steps - TRACK_END))
    for passed in TRACK_BONUSES[position + 1 : position + steps + 1]:
        bonus = plus(bonus, passed)
    return bonus


def _advance(state: State, steps: int, cause: Cause) -> None:
    player = state.player()
    start = player.track
    bonus = track_bonus(start, steps)
    player.track = min(start + steps, TRACK_END)
    state.arrivals = (state.active, *without(state.arrivals, state.active))
    state.add_log(LogKind.ADVANCE, steps, player.track, cause=cause)
    _gain_goods(state, bonus, _TRACK)
    triggers.on_advance(state, start, player.track)
