"""The vocabulary of effects that cards, slots and tiles are made of, as plain objects."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final

from core.cities.model.terms import (
    NOTHING,
    SCIENCE,
    UPGRADE_PRICE,
    Colour,
    Count,
    Goods,
    Piece,
    plus,
    times,
)

EVERY_PIECE: Final = 999  # as the `times` of a `Replace`


@dataclass(slots=True, eq=False)
class Effect:
    """A node in a tree of effects. It is never changed after `number` has been called."""

    # The nodes of a tree are numbered in reading order, so that a move can name one:
    # this node is `node`, and those inside it run up to `end`.
    node: int = field(default=0, init=False)
    end: int = field(default=1, init=False)
    sure: bool = field(default=False, init=False)  # whether it does something in every position
    may_earn_science: bool = field(default=False, init=False)  # it may be true in doubt
    # The most that it can add to a stock by itself, if it makes no room for a piece either.
    most_gained: Goods | None = field(default=None, init=False)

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
        self.most_gained = self._most_gained()

    def _is_sure(self) -> bool:
        return any(part.sure for part in self.inside())

    def _may_earn_science(self) -> bool:
        return not self.inside() or any(part.may_earn_science for part in self.inside())

    def _most_gained(self) -> Goods | None:
        total = NOTHING
        for part in self.inside():
            if part.most_gained is None:
                return None
            total = plus(total, part.most_gained)
        return total if self.inside() else None

    def part_holding(self, node: int) -> Effect:
        for part in self.inside():
            if node < part.end:
                return part
        raise LookupError(f"the effect has no node {node}")

    def find(self, node: int) -> Effect:
        return self if node == self.node else self.part_holding(node).find(node)

    def fee_before(self, node: int) -> Goods:
        """What must be paid on the way down from here to a node."""
        return NOTHING if node == self.node else self.part_holding(node).fee_before(node)


@dataclass(slots=True, eq=False)
class Gain(Effect):
    """Goods, cards and track steps: once, or once for `every` so many of `per`.

    With `thresholds`, it is given as many times as the highest one says that the count reaches.
    """

    goods: Goods = NOTHING
    cards: int = 0
    steps: int = 0
    per: Count | None = None
    every: int = 1
    most: int | None = None
    thresholds: tuple[tuple[int, int], ...] = ()  # each a count and a multiple, the lowest first

    def multiple_for(self, count: int) -> int:
        """How many times over it is given to a player with this count of `per`."""
        if self.thresholds:
            return max([multiple if count >= least else 0 for least, multiple in self.thresholds])
        earned = count // self.every
        return earned if self.most is None else min(earned, self.most)

    def _is_sure(self) -> bool:
        return self.per is None

    def _may_earn_science(self) -> bool:
        return self.goods[SCIENCE] > 0

    def _most_gained(self) -> Goods | None:
        return self.goods if self.per is None and not self.steps else None


@dataclass(slots=True, eq=False)
class Trade(Effect):
    """Pay a price for a gain, up to `times` times."""

    price: Goods
    reward: Gain
    times: int = 1

    def _may_earn_science(self) -> bool:
        return self.reward.goods[SCIENCE] > 0

    def _most_gained(self) -> Goods | None:
        once = self.reward._most_gained()
        return None if once is None else times(once, self.times)


@dataclass(slots=True, eq=False)
class Replace(Trade):
    """In production, up to `times` of the pieces yield the reward in place of `price`."""

    piece: Piece = Piece.TUNNEL
    forced: bool = False


@dataclass(slots=True, eq=False)
class Priced(Effect):
    """Pay a price for any effect, up to `times` times. It is paid with the effect's first move."""

    price: Goods
    then: Effect
    times: int = 1

    def inside(self) -> tuple[Effect, ...]:
        return (self.then,)

    def fee_before(self, node: int) -> Goods:
        return plus(self.price, self.then.fee_before(node))

    def _is_sure(self) -> bool:
        return False

    def _most_gained(self) -> Goods | None:
        return None if self.then.most_gained is None else times(self.then.most_gained, self.times)


@dataclass(slots=True, eq=False)
class Build(Effect):
    """Build up to `times` of these pieces."""

    pieces: tuple[Piece, ...]
    times: int = 1
    free: bool = False
    discount: Goods = NOTHING
    upgraded: bool = False
    expansion: bool = False
    price: Goods | None = None  # in place of the usual cost, that of the upgrade included

    def charges_upgrade(self) -> bool:
        return self.upgraded and not self.free and self.price is None

    def _most_gained(self) -> Goods | None:
        return NOTHING if min(self.pieces) > Piece.TUNNEL else None


@dataclass(slots=True, eq=False)
class Upgrade(Effect):
    """Upgrade up to `times` of these structures, at `price` each."""

    pieces: tuple[Piece, ...]
    times: int = 1
    price: Goods = UPGRADE_PRICE

    def _most_gained(self) -> Goods | None:
        return NOTHING


@dataclass(slots=True, eq=False)
class MakeSymbiotic(Effect):
    """Swap the domes of up to `times` ordinary cities for symbiotic ones, at `price` each."""

    times: int = 1
    price: Goods = UPGRADE_PRICE


@dataclass(slots=True, eq=False)
class UseAction(Effect):
    """Use up to `times` action cards that are still unused this era."""

    times: int = 1


@dataclass(slots=True, eq=False)
class ReadyAction(Effect):
    """Make up to `times` used action cards usable again."""

    times: int = 1


@dataclass(slots=True, eq=False)
class TakeSpecial(Effect):
    """Take up to `times` Special cards into the hand."""

    times: int = 1

    def _most_gained(self) -> Goods | None:
        return NOTHING


@dataclass(slots=True, eq=False)
class TakeMetropolis(Effect):
    """Take up to `times` blue metropolises that nobody has. They count as connected."""

    times: int = 1


@dataclass(slots=True, eq=False)
class Borrow(Effect):
    """Do the action of a coloured slot without taking it. `None` stands for any.

    `taken` asks for a slot that another player holds, or else for a free one.
    """

    colour: Colour | None = None
    taken: bool | None = None
    with_open_slot: bool = False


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
