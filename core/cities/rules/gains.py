"""The active player gains, pays and advances, and their permanent cards react."""

from typing import Final

from core.cards import without
from core.cities.model.effects import Gain
from core.cities.model.log import LogKind
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    TRACK_BONUSES,
    TRACK_END,
    Cause,
    Colour,
    Goods,
    Occasion,
    Piece,
    Source,
    goods,
    plus,
    times,
)
from core.cities.rules import piles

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


def gain(state: State, effect: Gain, cause: Cause, multiple: int = 1) -> None:
    _gain_goods(state, times(effect.goods, multiple), cause)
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
    bonus = track_bonus(player.track, steps)
    player.track = min(player.track + steps, TRACK_END)
    state.arrivals = (state.active, *without(state.arrivals, state.active))
    state.add_log(LogKind.ADVANCE, steps, player.track, cause=cause)
    _gain_goods(state, bonus, _TRACK)
    trigger(state, Occasion.ADVANCE)


def trigger(
    state: State, occasion: Occasion, piece: Piece | None = None, colour: Colour | None = None
) -> None:
    """Put the permanent cards that react to this on the stack, the oldest on top."""
    permanents = state.player().permanents
    for place in range(len(permanents) - 1, -1, -1):
        card = state.components.cards[permanents[place]]
        ability = card.ability
        if (
            ability.occasion is occasion
            and ability.colour is colour
            and (piece is None or piece in ability.pieces)
        ):
            state.stack.append(Frame(Step.TRIGGER, card.cause, card.effect))


def reacts_to_slot(state: State, colour: Colour | None) -> bool:
    """Whether the active player has a card that using a slot of this colour sets off."""
    for index in state.player().permanents:
        ability = state.components.cards[index].ability
        if ability.occasion is Occasion.SLOT and ability.colour is colour:
            return True
    return False
