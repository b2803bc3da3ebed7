"""A graded decision's two lines of play, move by move on the board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ai.coach.judgement import Graded
from core import Game, Move
from net.storage.saves.saved_game import SavedGame
from tui.session.replay import PastPosition, past_update


class Line(NamedTuple):
    name: str
    positions: list[Game]  # the first is that of the decision
    texts: list[str]  # marked: the move that is made in each position, if one is

    @property
    def is_cut_short(self) -> bool:
        """Whether its last move would turn something up."""
        return len(self.texts) == len(self.positions)


def _line(name: str, game: Game, seat: int, moves: Sequence[Move]) -> Line:
    line = Line(name, [game], [])
    for move in moves:
        if move not in line.positions[-1].choices(seat):
            break
        line.texts.append(line.positions[-1].describe_marked(seat, move))
        if (after := line.positions[-1].before_any_luck(seat, move)) is None:
            break
        line.positions.append(after)
    return line


class Lines(PastPosition):
    """It shows the seat just what it knew then, so a line ends where something is turned up."""

    replaying = True

    def __init__(self, saved_game: SavedGame, graded: Graded) -> None:
        super().__init__()
        past, *later = saved_game.moves_from(graded.step, graded.number)
        played = [each.move for each in (past, *later) if each.seat == past.seat]
        name = "Better line" if graded.options else "Tempting line"
        other = _line(name, past.game, past.seat, graded.other.line or [graded.other.move])
        self._lines = [other, _line("Played line", past.game, past.seat, played)]
        self._seating, self._seat = saved_game.seating, past.seat
        self._serial = self.place = 0
        self.go(1)

    @property
    def line(self) -> Line:
        return self._lines[0]

    @property
    def other_line(self) -> Line:
        return self._lines[1]

    def go(self, moves: int) -> None:
        self.place = min(len(self.line.positions) - 1, max(0, self.place + moves))
        self._game, self._serial = self.line.positions[self.place], self._serial + 1
        self._log = self._game.log(self._seat)
        self._update = past_update(self._seating, self._game, self._seat, self._serial)
        self._update.table.over = False  # though nobody is waited for just before the dice

    def change_viewpoint(self) -> None:
        """To the other line. From the end of one it goes to the end of the other."""
        at_the_end = self.place == len(self.line.positions) - 1
        self._lines.reverse()
        self.go(len(self.line.positions) if at_the_end else 0)

    @property
    def you(self) -> int | None:
        return self._seat
