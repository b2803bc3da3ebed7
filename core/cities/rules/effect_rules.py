"""The moves with which the active player can begin an effect.

An effect offers a move only if something real can follow from it, so an effect that offers
any move at all is enough to meet the duty of doing a part of the slot.

Each kind of effect has one function, which says whether it offers anything, and adds its moves to
a list if it is given one. Most callers need only the answer, which is much cheaper.
"""

from collections.abc import Callable
from typing import Any, Final

from core.cities.model import effects
from core.cities.model.board import members
from core.cities.model.effects import Effect
from core.cities.model.moves import Verb, encode
from core.cities.model.state import State
from core.cities.model.terms import NOBODY, Cause
from core.cities.rules import construction, counts, gains

Busy = tuple[Cause, ...]  # what is resolving, and so can't be invoked again
Moves = list[int] | None


def offer(state: State, effect: Effect, busy: Busy, moves: Moves = None) -> bool:
    return _OFFERS[type(effect)](state, effect, busy, moves)


def can_invoke(state: State, effect: Effect, cause: Cause, busy: Busy) -> bool:
    """Whether a card or slot could be started now, and would do something."""
    return cause not in busy and (effect.sure or offer(state, effect, (cause,) + busy))


def _add(moves: Moves, verb: Verb, effect: Effect, a: int = 0, b: int = 0) -> bool:
    if moves is not None:
        moves.append(encode(verb, a, b, effect.node))
    return True


def _gain(state: State, effect: effects.Gain, busy: Busy, moves: Moves) -> bool:
    return counts.multiple(state.components, state.player(), effect) > 0 and _add(
        moves, Verb.GAIN, effect
    )


def _trade(state: State, effect: effects.Trade, busy: Busy, moves: Moves) -> bool:
    most = gains.affordable(state.player(), effect.price, effect.times)
    for times in range(most, 0, -1):
        _add(moves, Verb.TRADE, effect, times)
    return most > 0


def _build(state: State, effect: effects.Build, busy: Busy, moves: Moves) -> bool:
    found = False
    for piece in effect.pieces:
        if sites := construction.buildable(state, state.player(), effect, piece):
            if moves is None:
                return True
            for site in members(sites):
                found = _add(moves, Verb.BUILD, effect, piece, site)
    return found


def _upgrade(state: State, effect: effects.Upgrade, busy: Busy, moves: Moves) -> bool:
    player, found = state.player(), False
    if gains.affordable(player, effect.price):
        for piece in effect.pieces:
            for site in members(construction.distinct_upgrades(player, piece)):
                found = _add(moves, Verb.UPGRADE, effect, piece, site)
    return found


def _use_action(state: State, effect: Effect, busy: Busy, moves: Moves) -> bool:
    player, found = state.player(), False
    for index in player.actions:
        card = state.components.cards[index]
        if index not in player.used and can_invoke(state, card.effect, card.cause, busy):
            found = _add(moves, Verb.USE, effect, index)
    return found


def _ready_action(state: State, effect: Effect, busy: Busy, moves: Moves) -> bool:
    found = False
    for index in state.player().used:
        if state.components.cards[index].cause not in busy:
            found = _add(moves, Verb.READY, effect, index)
    return found


def _take_special(state: State, effect: Effect, busy: Busy, moves: Moves) -> bool:
    if moves is not None:
        for index in state.specials[:1] + state.face_up:
            _add(moves, Verb.SPECIAL, effect, index)
    return _add(moves, Verb.DIG, effect) if state.specials else bool(state.face_up)


def _borrow(state: State, effect: effects.Borrow, busy: Busy, moves: Moves) -> bool:
    found = False
    for index in state.components.side(len(state.players)):
        slot = state.components.slots[index]
        if (
            (effect.colour is None or effect.colour is slot.colour)
            and (effect.taken is None or effect.taken == (state.holders[index] != NOBODY))
            and can_invoke(state, slot.effect, slot.cause, busy)
        ):
            found = _add(moves, Verb.BORROW, effect, index)
    return found


def _inside(state: State, effect: Effect, busy: Busy, moves: Moves) -> bool:
    found = False
    for part in effect.inside():
        found = offer(state, part, busy, moves) or found
        if found and moves is None:
            break
    return found


def _if(state: State, effect: effects.If, busy: Busy, moves: Moves) -> bool:
    met = counts.meets(state.components, state.player(), effect.needs)
    return met and offer(state, effect.then, busy, moves)


_OFFERS: Final[dict[type[Effect], Callable[[State, Any, Busy, Moves], bool]]] = {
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
