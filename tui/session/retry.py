"""One decision of a finished game, to be made again from what its seat knew then."""

from __future__ import annotations

from typing import Final

from ai.coach.review import Graded
from core import Move
from core.text.english import capital
from net.storage.saves.saved_game import SavedGame
from tui.session.replay import PastPosition, past_update

_CLEARLY_BETTER: Final = 0.6  # a move that loses less than this share of what the old one lost


class Retry(PastPosition):
    """No move is played, so nothing is revealed, and any number can be tried."""

    def __init__(self, saved_game: SavedGame, mistake: Graded) -> None:
        super().__init__()
        past = saved_game.moves_from(mistake.step, mistake.number)[0]
        self.mistake, self._game, self._log = mistake, past.game, past.game.log(past.seat)
        self._update = past_update(saved_game.seating, past.game, past.seat, 0, deciding=True)

    @property
    def you(self) -> int | None:
        return self._update.seat

    def verdict(self, move: Move) -> tuple[str, str]:
        """A title, and a marked text."""
        played = self.mistake.played
        tried = next((option for option in self.mistake.options if option.move == move), None)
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
