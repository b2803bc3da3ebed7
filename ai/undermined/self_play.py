"""A quick game for training, with a little exploration."""

from typing import Final

from ai.estimator import Estimator, Row
from ai.record import Moment, Record
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.seats import NOBODY
from core.undermined.model.state import State

_TEMPERATURE: Final = 0.0015


class _RecordedPlayout(Playout):
    def note_moment(self) -> None:
        view = Viewpoint(self.state, NOBODY, self._networks[0])
        hidden = self._rows(view)
        view.hands = [player.hand for player in self.state.players]
        self.record.moments.append(Moment(self._rows(view), hidden))

    def _rows(self, view: Viewpoint) -> list[Row]:
        attempt = Outlook(self.state, view).after_the_dice()
        return attempt.mined or attempt.missed


def play(state: State, networks: list[Estimator], seed: int) -> Record:
    playout = _RecordedPlayout(state, networks, seed, Record(len(networks)))
    playout.temperature = _TEMPERATURE
    while not state.over:
        playout.turn()
    return playout.record
