"""The one place where a rule asks a question that only playing ahead can answer.

`dead_ends` plays ahead by all the rules, so none of them can import it. It puts its search here.
"""

from collections.abc import Callable
from typing import Final

from core.cities.model.effects import Effect
from core.cities.model.state import State
from core.cities.model.terms import Cause

Search = Callable[[State, Effect, tuple[Cause, ...], int], bool]

_searches: Final[list[Search]] = []


def use(search: Search) -> None:
    _searches[:] = [search]


def can_meet_obligation(
    state: State, effect: Effect, resolving: tuple[Cause, ...], move: int
) -> bool:
    """Whether the obligation that comes with one of the effect's moves could be met."""
    (search,) = _searches
    return search(state, effect, resolving, move)
