"""All that the table's panels draw from."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from core.cities.view.schema import CitiesView, PlayerView, Preview, Route
from tui.cities.present.picker import Picker
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets.canvas import Spot

_ALL_BOARDS_FROM: Final = 160  # columns


@dataclass(frozen=True, kw_only=True)
class Scene(TableScene):
    view: CitiesView
    picker: Picker
    shown: int  # the seat whose sea floor, stock and cards are up
    hand_keys: dict[Spot, str]
    marked: list[int]  # the cards to discard when the time comes
    marking: bool  # whether that can be done now
    typed: str  # the start of the name of a slot or a site
    area: str | None  # the area that the player has picked on a narrow screen
    replaying: bool

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.shown]

    @property
    def own_board_shown(self) -> bool:
        return self.shown == self.view.seat

    @property
    def all_boards_shown(self) -> bool:
        return self.roomy and self.size.width >= _ALL_BOARDS_FROM and len(self.names) > 1

    def version_for(self, *kinds: str) -> Hashable:
        """All that a panel depends on, if it draws only spots of these kinds."""
        pointed = [*self.highlighted, *filter(None, [self.picker.held])]
        targets = frozenset((s, self.keys.get(s)) for s in self.targets if s.kind in kinds)
        return self.version, targets, frozenset(s for s in pointed if s.kind in kinds)

    @property
    def floor_seat(self) -> int:
        """Whose sea floor is drawn: for a moment, that of a rival who has just built."""
        built = self.during("built")
        if built is None or built.seat is None:
            return self.shown
        turn = self.view.players[built.seat].last_turn
        return built.seat if turn and turn.sites else self.shown

    @cached_property
    def preview(self) -> Preview | None:
        """The preview of the choice that is advised or pointed at.

        With no card picked, a slot's is for the slot alone.
        """
        if self.note is not None and (advised := self.picker.choice(self.note.advised)):
            return advised.preview
        if self.pointed is None or not self.own_board_shown:
            return None
        choices = self.picker.leading_from(self.pointed)
        if self.pointed.kind == "slot" and len(choices) > 1:
            choices = [choice for choice in choices if not choice.match][:1]
        return choices[0].preview if len(choices) == 1 else None

    @property
    def route(self) -> Route | None:
        """The route to the place that is pointed at."""
        spot = self.pointed
        required = spot is not None and spot.kind in ("site", "metropolis") and self.own_board_shown
        return self.view.routes.get(str(spot.name)) if spot and required else None
