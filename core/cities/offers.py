"""The moves with which the active player can begin an effect.

An effect offers a move only if something real can follow from it, so an effect that offers
any move at all is enough to meet the duty of doing a part of the slot.
"""

from collections.abc import Callable, Iterator
from typing import Any, Final

from core.cities import construction, counts, effects, gains
from core.cities.board import members
from core.cities.effects import Effect
from core.cities.moves import Verb, encode
from core.cities.state import State
from core.cities.terms import NOBODY, Cause

Busy = tuple[Cause, ...]  # what is resolving, and so can't be invoked again
Moves = Iterator[int]


def offers(state: State, effect: Effect, busy: Busy) -> Moves:
    return _OFFERS[type(effect)](state, effect, busy)


def possible(state: State, effect: Effect, busy: Busy) -> bool:
    return next(offers(state, effect, busy), None) is not None


def can_invoke(state: State, effect: Effect, cause: Cause, busy: Busy) -> bool:
    """Whether a card or slot could be started now, and would do something."""
    return cause not in busy and possible(state, effect, (*busy, cause))


def _gain(state: State, effect: effects.Gain, busy: Busy) -> Moves:
    if counts.multiple(state.box, state.player(), effect):
        yield encode(Verb.GAIN, node=effect.node)


def _trade(state: State, effect: effects.Trade, busy: Busy) -> Moves:
    for times in range(gains.affordable(state.player(), effect.price, effect.times), 0, -1):
        yield encode(Verb.TRADE, times, node=effect.node)


def _build(state: State, effect: effects.Build, busy: Busy) -> Moves:
    for piece in effect.pieces:
        for site in members(construction.buildable(state, state.player(), effect, piece)):
            yield encode(Verb.BUILD, piece, site, effect.node)


def _upgrade(state: State, effect: effects.Upgrade, busy: Busy) -> Moves:
    player = state.player()
    if gains.affordable(player, effect.price):
        for piece in effect.pieces:
            for site in members(construction.distinct_upgrades(player, piece)):
                yield encode(Verb.UPGRADE, piece, site, effect.node)


def _use_action(state: State, effect: Effect, busy: Busy) -> Moves:
    player = state.player()
    for index in player.actions:
        card = state.box.cards[index]
        if index not in player.used and can_invoke(state, card.effect, card.cause, busy):
            yield encode(Verb.USE, index, node=effect.node)


def _ready_action(state: State, effect: Effect, busy: Busy) -> Moves:
    for index in state.player().used:
        if state.box.cards[index].cause not in busy:
            yield encode(Verb.READY, index, node=effect.node)


def _take_special(state: State, effect: Effect, busy: Busy) -> Moves:
    for index in state.specials[:1] + state.face_up:
        yield encode(Verb.SPECIAL, index, node=effect.node)
    if state.specials:
        yield encode(Verb.DIG, node=effect.node)


def _borrow(state: State, effect: effects.Borrow, busy: Busy) -> Moves:
    for index in state.box.side(len(state.players)):
        slot = state.box.slots[index]
        if (
            effect.colour in (None, slot.colour)
            and effect.taken in (None, state.holders[index] != NOBODY)
            and can_invoke(state, slot.effect, slot.cause, busy)
        ):
            yield encode(Verb.BORROW, index, node=effect.node)


def _inside(state: State, effect: Effect, busy: Busy) -> Moves:
    for part in effect.inside():
        yield from offers(state, part, busy)


def _if(state: State, effect: effects.If, busy: Busy) -> Moves:
    if counts.meets(state.box, state.player(), effect.needs):
        yield from offers(state, effect.then, busy)


_OFFERS: Final[dict[type[Effect], Callable[[State, Any, Busy], Moves]]] = {
    effects.Gain: _gain,
    effects.Trade: _trade,
    effects.Build: _build,
    effects.Upgrade: _upgrade,
    effects.UseAction: _use_action,
    effects.ReadyAction: _ready_action,
    effects.TakeSpecial: _take_special,
    effects.Borrow: _borrow,
    effects.All: _inside,
    effects.Either: _inside,
    effects.Pick: _inside,
    effects.If: _if,
}
