"""Whether an effect would take anything from a player. All that it looks at is public."""

from collections.abc import Callable
from typing import Final

from core.undermined.model.components import Effect
from core.undermined.model.state import State
from core.undermined.model.terms import Op
from core.undermined.rules import gear, money

_AT_STAKE: Final[dict[Op, Callable[[State, int], object]]] = {
    Op.PAY: lambda state, seat: money.can_cover(state, seat, 1),
    Op.PAY_YOU: lambda state, seat: money.can_cover(state, seat, 1),
    Op.PAY_HALF: lambda state, seat: state.players[seat].dollars,
    Op.DISCARD: lambda state, seat: state.players[seat].hand,
    Op.LOSE_ITEM: gear.movable,
    Op.LOSE_TREASURE: lambda state, seat: state.players[seat].treasures,
    Op.WEAR: gear.worn_tools,
}


def takes(op: Op) -> bool:
    """Whether it is one of the operations that take something."""
    return op in _AT_STAKE


def would_cost(state: State, seat: int, effect: Effect) -> bool:
    return takes(effect.op) and bool(_AT_STAKE[effect.op](state, seat))


def peril_would_cost(state: State, seat: int) -> bool:
    """Of the peril that has just been found."""
    effects = state.components.perils[state.peril].effects
    return any(would_cost(state, seat, effect) for effect in effects)
