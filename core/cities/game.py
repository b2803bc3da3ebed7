"""Underwater Cities behind the `Game` interface."""

from __future__ import annotations

from collections.abc import Sequence

from core.cities import save
from core.cities.model.state import State
from core.cities.model.terms import POINTS
from core.cities.rules import flow, production, sampling, scoring
from core.cities.text import log_text
from core.cities.view import build, decision, previews
from core.cities.view.schema import CitiesView
from core.game import Game, Move, check_seed
from core.views import LogLine


class Cities(Game):
    def __init__(self, state: State) -> None:
        self.state = state
        self.players = len(state.players)

    @property
    def name(self) -> str:
        return "cities"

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

    def reversible(self, seat: int, move: Move) -> bool:
        trial = self.copy(log=False)
        trial.state.decider = seat
        return trial._tells_nothing(seat, move)

    def scores(self) -> list[int]:
        return [player.stock[POINTS] for player in self.state.players]

    def final_scores(self) -> list[int]:
        state = self.state
        return [
            previews.final_score(state, player, production.forecast(state.components, player))
            for player in state.players
        ]

    def winners(self) -> list[int]:
        return scoring.winners(self.state)

    def view(self, seat: int | None) -> CitiesView:
        return build.view(self.state, self._reader(seat))

    def log(self, seat: int | None, start: int = 0) -> list[LogLine]:
        return log_text.lines(self.state, self._reader(seat), self._start(start))

    def copy(self, *, log: bool = True) -> Cities:
        return Cities(self.state.copy(bool(log)))

    def sample(self, seat: int, seed: int) -> Cities:
        return Cities(sampling.sample(self.state, self._seat(seat), check_seed(seed)))

    def dump(self) -> str:
        return save.dump(self.state)
