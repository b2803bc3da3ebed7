"""Undermined! Pairadice City behind the `Game` interface."""

from __future__ import annotations

from collections.abc import Sequence

from core.game import Game, Move, check_seed
from core.undermined import save
from core.undermined.model.state import State
from core.undermined.rules import ending, flow, sampling
from core.undermined.text import log_text
from core.undermined.view import build, decision
from core.undermined.view.schema import UnderminedView
from core.views import LogLine


class Undermined(Game):
    def __init__(self, state: State) -> None:
        self.state = state
        self.players = len(state.players)

    @property
    def name(self) -> str:
        return "undermined"

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def barriers(self) -> int:
        return self.state.barriers

    @property
    def pack(self) -> str:
        return self.state.components.source

    def waiting(self) -> list[int]:
        return flow.waiting(self.state)

    def choices(self, seat: int) -> Sequence[Move]:
        return flow.choices(self.state, self._seat(seat))

    def describe(self, seat: int, move: Move) -> str:
        return decision.describe(self.state, seat, self._legal(seat, move))

    def apply(self, seat: int, move: Move) -> None:
        flow.play(self.state, seat, self._legal(seat, move))

    def waiting_openly(self) -> list[int]:
        return [] if build.reacting(self.state) else self.waiting()

    def reversible(self, seat: int, move: Move) -> bool:
        trial = self.copy(log=False)
        trial.state.decider = seat
        # What follows a reaction shows whether anyone else has reacted.
        return trial._tells_nothing(seat, move) and not build.reacting(self.state)

    def signals(self, seat: int) -> Sequence[Move]:
        return flow.signals(self.state, self._seat(seat))

    def signal(self, seat: int, signal: Move) -> None:
        flow.signal(self.state, seat, self._legal_signal(seat, signal))

    def scores(self) -> list[int]:
        return [self.state.points(seat) for seat in range(self.players)]

    def winners(self) -> list[int]:
        return ending.winners(self.state)

    def view(self, seat: int | None) -> UnderminedView:
        return build.view(self.state, self._reader(seat))

    def log(self, seat: int | None, start: int = 0) -> list[LogLine]:
        return log_text.lines(self.state, self._reader(seat), self._start(start))

    def copy(self, *, log: bool = True) -> Undermined:
        return Undermined(self.state.copy(bool(log)))

    def sample(self, seat: int, seed: int) -> Undermined:
        return Undermined(sampling.sample(self.state, self._seat(seat), check_seed(seed)))

    def dump(self) -> str:
        return save.dump(self.state)
