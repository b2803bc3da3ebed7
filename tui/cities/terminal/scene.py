"""All that the table's panels draw from."""

from collections.abc import Hashable
from functools import cached_property
from typing import Final

from tui.cities.present.table import Board, CitiesDetail, CitiesTable
from tui.terminal.table.scene import TableScene

_ALL_BOARDS_FROM: Final = 160  # columns


class Scene(TableScene[CitiesTable]):
    @property
    def board(self) -> Board:
        return self.table.boards[self.table.shown]

    @property
    def own_board_shown(self) -> bool:
        return self.table.shown == self.table.seat

    @property
    def all_boards_shown(self) -> bool:
        return self.roomy and self.size.width >= _ALL_BOARDS_FROM and len(self.table.boards) > 1

    def version_for(self, *kinds: str) -> Hashable:
        """All that a panel depends on, if it draws only spots of these kinds."""
        table = self.table
        pointed = [*self.highlighted, *filter(None, [table.held])]
        targets = frozenset((s, table.keys.get(s)) for s in table.targets if s.kind in kinds)
        here = frozenset(spot for spot in pointed if spot.kind in kinds)
        return self.version, targets, here, table.note and table.marked and table.note.title

    @property
    def floor_seat(self) -> int:
        """Whose sea floor is drawn: for a moment, that of a rival who has just built."""
        built = self.during("built")
        if built is None or built.seat is None or not self.table.boards[built.seat].floor.latest:
            return self.table.shown
        return built.seat

    @cached_property
    def detail(self) -> CitiesDetail:
        detail = super().detail
        assert isinstance(detail, CitiesDetail)
        return detail
