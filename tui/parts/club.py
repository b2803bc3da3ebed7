"""A page of a club: blocks of text, things to do, and lists with columns."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.parts.acts import Act


class Offer(NamedTuple):
    act: Act
    detail: str = ""
    game: str = ""  # if it is a table
    urgent: bool = False


class Row(NamedTuple):
    cells: tuple[str, ...]
    act: Act | None = None  # on a page, its label names the row's button
    own: bool = False


class Grid(NamedTuple):
    """The column of names is the only one that isn't figures."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    names: int = 1  # which column that is


@dataclass(frozen=True)
class Block:
    title: str = ""
    lines: tuple[str, ...] = ()
    large: str = ""  # a code to be typed elsewhere
    grid: Grid | None = None
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class ClubPage:
    title: str
    blocks: tuple[Block, ...]
    back: Act | None = None
    trouble: str = ""
    loading: bool = False

    def acts(self) -> list[Act]:
        found = [offer.act for block in self.blocks for offer in block.offers]
        found += [r.act for b in self.blocks if b.grid for r in b.grid.rows if r.act is not None]
        return [*found, *([self.back] if self.back else [])]
