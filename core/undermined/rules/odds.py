"""The exact chances of a mine roll."""

from fractions import Fraction
from functools import cache

from core.undermined.model.state import State
from core.undermined.model.terms import SIDES
from core.undermined.rules import mining


@cache
def ways(dice: int) -> tuple[int, ...]:
    """For each sum, how many throws of this many dice give it."""
    if not dice:
        return (1,)
    fewer = ways(dice - 1)
    return tuple(sum(fewer[max(0, total - SIDES) : total]) for total in range(dice * SIDES + 1))


@cache
def at_least(dice: int, needed: int) -> Fraction:
    return Fraction(sum(ways(dice)[max(0, needed) :]), SIDES**dice)


def chance(state: State, tool: int, helpers: int) -> Fraction:
    """The chance that the active player mines the top rock with this item and this many helpers."""
    needed = state.hardness() - mining.bonus(state, tool)
    return at_least(mining.dice(state, tool) + helpers, needed)
