"""Puzzles to practise on: the user's own mistakes, and those that ship with a game."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from ai.coach import puzzles
from ai.coach.judgement import Graded, without_repeats
from ai.coach.review import Review
from core import Move
from core.text.english import capital
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.seats import STAND_IN, Seat, Seating
from net.storage.seating.setup import TableSetup
from tui.parts.times import short_date
from tui.session.retry import PastDecision, Retry, decision_in
from tui.storage.history import Played
from tui.storage.json_file import JsonFileError
from tui.storage.practice import Practice

_FROM_A_GAME: Final = 3  # the costliest of its mistakes


class Puzzle(NamedTuple):
    id: str
    own: bool
    title: str
    graded: Graded
    load: Callable[[], PastDecision]  # it may raise `SaveError`


def from_a_game(played: Played, review: Review) -> list[Puzzle]:
    return [
        Puzzle(
            f"{played.table}-{played.own[0]}-{mistake.number}",
            True,
            f"{short_date(played.date)}, round {mistake.round}",
            mistake,
            partial(_in_a_save, played, mistake),
        )
        for mistake in without_repeats(review.mistakes)[:_FROM_A_GAME]
    ]


def _in_a_save(played: Played, mistake: Graded) -> PastDecision:
    return decision_in(SavedGame(played.path), mistake)


def shipped(game: str) -> list[Puzzle]:
    return [
        Puzzle(
            each.id,
            False,
            f"No. {place}, {each.difficulty}",
            each.graded,
            partial(_among_bots, game, each),
        )
        for place, each in enumerate(puzzles.shipped(game).puzzles, 1)
    ]


def _among_bots(name: str, puzzle: puzzles.Puzzle) -> PastDecision:
    game = puzzles.shipped(name).position(puzzle)
    seats = [Seat() for _ in range(game.players)]
    seating = Seating(setup=TableSetup(game=name, seats=game.players), seats=seats)
    seating.seats[puzzle.seat] = Seat(name="Solver", key="solver")
    for seat in seating.free():
        seating.seat_bot(seat, STAND_IN)
    return PastDecision(seating, game, puzzle.seat)


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


class PuzzleTry(Retry):
    """Only the first answer counts. Asking for the solution is a wrong one."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.load(), puzzle.graded)
        self.puzzle, self.answer_counts = puzzle, True
        self.problem = ""  # why the answer could not be stored

    def verdict(self, move: Move) -> tuple[str, str]:
        if (tried := self.option(move)) is None:
            return super().verdict(move)
        self._note(tried.sound)
        if tried.sound:
            return "Right!", f"{capital(tried.marked('why'))}."
        return "Not the best", f"It is {tried.marked('verdict')}."

    def solution(self) -> tuple[str, str]:
        """The best move and its reason, both marked."""
        self._note(False)
        return self.mistake.other.marked("text"), f"{capital(self.mistake.other.marked('why'))}."

    def _note(self, right: bool) -> None:
        if self.answer_counts:
            self.answer_counts = False
            try:
                with Practice.changing() as practice:
                    practice.note(self.puzzle.id, self.puzzle.own, right, now())
            except JsonFileError as error:
                self.problem = f"Your answer was not stored: {error}."
