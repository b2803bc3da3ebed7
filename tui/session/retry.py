"""One decision of a finished game, to be made again from what its seat knew then."""

from __future__ import annotations

from typing import Final, NamedTuple

from ai.coach.judgement import Graded, Option
from core import Game, Move
from core.text.english import capital
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.seats import Seating
from tui.session.replay import PastPosition, past_update

_CLEARLY_BETTER: Final = 0.6  # a move that loses less than this share of what the old one lost


class PastDecision(NamedTuple):
    seating: Seating
    game: Game
    seat: int


def decision_in(saved_game: SavedGame, graded: Graded) -> PastDecision:
    past = saved_game.moves_from(graded.step, graded.number)[0]
    return PastDecision(saved_game.seating, past.game, past.seat)


class Retry(PastPosition):
    """No move is played, so nothing is revealed, and any number can be tried."""

    answer_counts = False  # whether the next one is kept

    def __init__(self, decision: PastDecision, mistake: Graded) -> None:
        super().__init__()
        seating, self._game, seat = decision
        self.mistake, self._log = mistake, self._game.log(seat)
        self._update = past_update(seating, self._game, seat, 0, deciding=True)

    @property
    def you(self) -> int | None:
        return self._update.seat

    def option(self, move: Move) -> Option | None:
        return next((option for option in self.mistake.options if option.move == move), None)

    def verdict(self, move: Move) -> tuple[str, str]:
        """A title, and a marked text."""
        played, tried = self.mistake.played, self.option(move)
        if tried is None:
            return "The coach can't judge that", "It weighs no offer, and no broken promise."
        if tried.sound:
            return "You found a better move!", f"{capital(tried.marked('why'))}."
        facts = f"It is {tried.marked('verdict')}: {tried.marked('why')}."
        if move == played.move:
            return "That is what you played", facts
        if tried.loss < _CLEARLY_BETTER * played.loss:
            return "Better, but there is better still", facts
        return "No better than what you played", facts


def retry_in(saved_game: SavedGame, mistake: Graded) -> Retry:
    return Retry(decision_in(saved_game, mistake), mistake)
