"""A save, shown turn by turn."""

from __future__ import annotations

from typing import Any

from core import Game
from core.views import LogLine
from net.protocol import Update
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from net.storage.saves.table_info import saved_table_info
from net.storage.seating.seats import Seating
from net.storage.seating.stand_ins import marked_log
from tui.session.source import GameSource


def past_update(
    seating: Seating, game: Game, seat: int | None, step: int, deciding: bool = False
) -> Update:
    """What a host would have sent at this position, without anything that could be played."""
    table = saved_table_info(seating, not game.waiting(), game.round, game.scores(), None)
    table.paused = False
    for info in table.seats:
        info.away = False
    view: dict[str, Any] = game.view(seat).model_dump(mode="json") | {"signals": []}
    return Update(
        serial=step,
        table=table,
        seat=seat,
        decision=0 if deciding else None,
        view=view if deciding else view | {"decision": None},
        chat=[],
        invitation="",
        log_start=0,
        log=[],
        can_undo=False,
        take_back=None,
        sample=None,
        pack=None,
        web_link="",
        seconds_left=None,
        beat=None,
        asked=None,
        tally=[],
        awards=[],
        result=None,
        uncollected=[],
    )


class PastPosition(GameSource):
    """A source that shows a position from a save. A subclass sets these three."""

    _game: Game
    _log: list[LogLine]
    _update: Update

    @property
    def update(self) -> Update:
        return self._update

    @property
    def log(self) -> list[LogLine]:
        return self._log

    @property
    def pack(self) -> str:
        return self._game.pack


class Replay(PastPosition):
    """Until the game is over, it shows no hand but that of the save's `own_seat`."""

    replaying = True

    def __init__(self, saved_game: SavedGame, step: int = 0) -> None:
        super().__init__()
        self.saved_game, self.save = saved_game, saved_game.path if saved_game.over else None
        self._players = len(saved_game.seating.seats)
        self._fixed: int | None = None  # the point of view, unless it is with whoever moves
        self.damaged = False  # the turn that it has got to can't be read
        self._show(step)

    def _show(self, step: int) -> None:
        game, seat = self.saved_game.at(step), self.saved_game.own_seat
        self.step, self._game = step, game
        if self.saved_game.over:
            mover = next(iter(game.waiting_openly() or self.saved_game.people), 0)
            seat = mover if self._fixed is None else self._fixed
        self._log = marked_log(self.saved_game.seating.stand_ins, game, seat)
        self._update = past_update(self.saved_game.seating, game, seat, step)

    @property
    def players_from_here(self) -> list[int]:
        """The seats that people would play in a game that went on from here."""
        people = self.saved_game.people
        return people or [self.update.seat or 0]

    def open_hands(self) -> dict[int, list[dict[str, Any]]]:
        seats = [s for s in range(self._players) if self.saved_game.over and s != self.update.seat]
        return {seat: self._game.view(seat).model_dump(include={"hand"})["hand"] for seat in seats}

    @property
    def turn(self) -> int:
        return self._game.turn

    def go(self, turns: int) -> None:
        """On or back, as far as the save reaches."""
        step = min(self.saved_game.steps - 1, max(0, self.step + turns))
        try:
            self._show(step)
            self.damaged = False
        except SaveError:
            self.step, self.damaged = step, True

    def change_viewpoint(self) -> None:
        """To each seat in turn, and then back to whoever moves."""
        following = 0 if self._fixed is None else self._fixed + 1
        self._fixed = following if following < self._players else None
        self.go(0)
