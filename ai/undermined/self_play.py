"""A quick game for training, with a little exploration."""

from typing import Final

from ai.estimator import Estimator, Row
from ai.record import Record, Snapshot
from ai.undermined.playout import Playout
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.seats import NOBODY
from core.undermined.model.state import State, Step

_TEMPERATURE: Final = 0.0015


class _RecordedPlayout(Playout):
    def __init__(self, state: State, networks: list[Estimator], seed: int) -> None:
        super().__init__(state, networks, seed, Record(len(networks)))
        self.temperature = _TEMPERATURE
        self._earlier = Viewpoint(state, NOBODY, networks[0])  # that of the last snapshot

    def note_snapshot(self) -> None:
        """Some rolls are noted with the shop's new cards unseen, as they are when one buys."""
        earlier, view = self._earlier, Viewpoint(self.state, NOBODY, self._networks[0])
        self._earlier = view
        if self.state.stack[-1].step is Step.MINE and self._chance.below(2):
            view = Viewpoint(self.state, NOBODY, self._networks[0])
            view.shop, view.stock = earlier.shop, earlier.stock
        hidden = self._rows(view)
        view.hands = [player.hand for player in self.state.players]
        self.record.snapshots.append(Snapshot(self._rows(view), hidden))

    def _rows(self, view: Viewpoint) -> list[Row]:
        attempt = Outlook(self.state, view).after_the_dice()
        return attempt.mined or attempt.missed


def play(state: State, networks: list[Estimator], seed: int) -> Record:
    playout = _RecordedPlayout(state, networks, seed)
    while not state.over:
        playout.turn()
    return playout.record
