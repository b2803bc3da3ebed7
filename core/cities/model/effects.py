"""The vocabulary of effects that cards, slots and tiles are made of, as plain objects."""

from __future__ import annotations

from dataclasses import dataclass, field

from core.cities.model.terms import NOTHING, SCIENCE, UPGRADE_PRICE, Colour, Count, Goods, Piece


@dataclass(slots=True, eq=False)
class Effect:
    """A node in a tree of effects. It is never changed after `number` has been called."""

    # The nodes of a tree are numbered in reading order, so that a move can name one:
    # this node is `node`, and those inside it run up to `end`.
    node: int = field(default=0, init=False)
    end: int = field(default=1, init=False)
    sure: bool = field(default=False, init=False)  # whether it does something in every position
    may_earn_science: bool = field(default=False, init=False)  # it may be true in doubt

    def inside(self) -> tuple[Effect, ...]:
        return ()

    def number(self, first: int = 0) -> None:
        self.node = first
        self.end = first + 1
        for part in self.inside():
            part.number(self.end)
            self.end = part.end
        self.sure = self._is_sure()
        self.may_earn_science = self._may_earn_science()

    def _is_sure(self) -> bool:
        return any(part.sure for part in self.inside())

    def _may_earn_science(self) -> bool:
        return not self.inside() or any(part.may_earn_science for part in self.inside())

    def part_holding(self, node: int) -> Effect:
        for part in self.inside():
            if node < part.end:
                return part
        raise LookupError(f"the effect has no node {node}")

    def find(self, node: int) -> Effect:
        return self if node == self.node else self.part_holding(node).find(node)


@dataclass(slots=True, eq=False)
class Gain(Effect):
    """Goods, cards and track steps: once, or once for `every` so many of `per`."""

    goods: Goods = NOTHING
    cards: int = 0
    steps: int = 0
    per: Count | None = None
    every: int = 1
    most: int | None = None

    def _is_sure(self) -> bool:
        return self.per is None

    def _may_earn_science(self) -> bool:
        return self.goods[SCIENCE] > 0


@dataclass(slots=True, eq=False)
class Trade(Effect):
    """Pay a price for a gain, up to `times` times."""

    price: Goods
    reward: Gain
    times: int = 1

    def _may_earn_science(self) -> bool:
        return self.reward.goods[SCIENCE] > 0


@dataclass(slots=True, eq=False)
class Build(Effect):
    """Build up to `times` of these pieces."""

    pieces: tuple[Piece, ...]
    times: int = 1
    free: bool = False
    discount: Goods = NOTHING
    upgraded: bool = False
    expansion: bool = False


@dataclass(slots=True, eq=False)
class Upgrade(Effect):
    """Upgrade up to `times` of these structures, at `price` each."""

    pieces: tuple[Piece, ...]
    times: int = 1
    price: Goods = UPGRADE_PRICE


@dataclass(slots=True, eq=False)
class UseAction(Effect):
    """Use one action card that is still unused this era."""


@dataclass(slots=True, eq=False)
class ReadyAction(Effect):
    """Make one used action card usable again."""


@dataclass(slots=True, eq=False)
class TakeSpecial(Effect):
    """Take a Special card into the hand."""


@dataclass(slots=True, eq=False)
class Borrow(Effect):
    """Do the action of a coloured slot without taking it. `None` stands for any.

    `taken` asks for a slot that another player holds, or else for a free one.
    """

    colour: Colour | None = None
    taken: bool | None = None


@dataclass(slots=True, eq=False)
class All(Effect):
    """Parts that go in any order, and may be skipped."""

    parts: tuple[Effect, ...]

    def inside(self) -> tuple[Effect, ...]:
        return self.parts


@dataclass(slots=True, eq=False)
class Either(Effect):
    """One of the sides only."""

    sides: tuple[Effect, ...]

    def inside(self) -> tuple[Effect, ...]:
        return self.sides


@dataclass(slots=True, eq=False)
class Pick(Either):
    """`count` different resources from `among`. The sides are the combinations."""

    count: int
    among: Goods


Needs = tuple[tuple[Count, int], ...]


@dataclass(slots=True, eq=False)
class If(Effect):
    """An effect for a player who has at least so many of each thing."""

    needs: Needs
    then: Effect

    def inside(self) -> tuple[Effect, ...]:
        return (self.then,)

    def _is_sure(self) -> bool:
        return False
