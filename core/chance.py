"""A random number generator that is one integer, and the same on every Python version."""

from __future__ import annotations

from typing import Final, TypeVar

from mypy_extensions import mypyc_attr

T = TypeVar("T")
_MASK: Final = (1 << 64) - 1


@mypyc_attr(allow_interpreted_subclasses=True)  # for loaded dice in tests
class Chance:
    """SplitMix64. The `random` module makes no promise that its shuffles stay the same."""

    __slots__ = ("state",)

    def __init__(self, seed: int) -> None:
        self.state = seed & _MASK

    def __reduce__(self) -> tuple[type[Chance], tuple[int]]:
        return Chance, (self.state,)  # a compiled class doesn't pickle by itself

    def copy(self) -> Chance:
        copied = Chance(0)
        copied.state = self.state
        return copied

    def bits(self) -> int:
        """64 random bits."""
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, bound: int) -> int:
        """A number from 0 up to, but not including, `bound`."""
        return self.bits() % bound

    def shuffled(self, items: list[T] | tuple[T, ...]) -> list[T]:
        """A new list of the items in random order."""
        result = list(items)
        pool = 0
        for last in range(len(result) - 1, 0, -1):
            # One draw serves several swaps while at least 32 of its bits are unspent.
            if pool < 0x1_0000_0000:
                pool = self.bits()
            other = pool % (last + 1)
            pool //= last + 1
            result[last], result[other] = result[other], result[last]
        return result
