"""How the outcomes of two moves differ, one thing at a time, so that each can be given a value."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# Ways in which a game might go on, each as a few later positions. They are made on demand.
Futures = Callable[[], Sequence[Sequence[T]]]


class Side(NamedTuple):
    """What one outcome has and the other hasn't, as a marked noun phrase. It may be empty."""

    words: str = ""
    detail: str = ""  # what that is good for


class Difference(NamedTuple, Generic[T]):
    """One step on the way from the other outcome to this one."""

    topic: str
    has: Side
    lacks: Side
    position: T  # the other outcome, changed by this step and by those before it
