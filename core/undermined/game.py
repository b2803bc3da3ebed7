"""Undermined! Pairadice City behind the `Game` interface."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from core.game import Move
from core.seats import NOBODY
from core.state_game import Engine, StateGame
from core.undermined import save
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import State
from core.undermined.model.terms import LAST_TURN
from core.undermined.rules import ending, flow, sampling
from core.undermined.text import log_text
from core.undermined.view import build, contrast, decision, orders, prospects, score_sheet
from core.undermined.view.schema import UnderminedView
from core.views import Order

# What a player has told another stands, so that neither side of a deal can undo it alone. That goes
# for a refusal too.
_FINAL_WORDS: Final = (Verb.HIRE, Verb.ACCEPT, Verb.KEEP, Verb.BREAK)


class Undermined(StateGame[State, UnderminedView]):
    is_social = True
    engine = Engine(
        name="undermined",
        waiting=flow.waiting,
        choices=flow.choices,
        play=flow.play,
        play_short=flow.play_short,
        scores=ending.scores,
        winners=ending.winners,
        sample=sampling.sample,
        describe=decision.describe,
        contrast=contrast.contrast,
        plan=prospects.plan,
        point_sources=score_sheet.point_sources,
        count=score_sheet.count,
        view=build.view,
        log_lines=log_text.lines,
        dump=save.dump,
    )

    def bring_to_table(self) -> None:
        self.state.at_table = True

    def play_over_days(self, over_days: bool) -> None:
        self.state.over_days = over_days
        for player in self.state.players if over_days else ():
            player.knock = NOBODY

    def orders(self, seat: int, given: Mapping[str, str]) -> list[Order]:
        return orders.describe(self.state, self._checked_seat(seat), given)

    def standing_move(self, seat: int, given: Mapping[str, str]) -> Move | None:
        return orders.answer(self.state, seat, given) if seat in self.waiting() else None

    def waiting_openly(self) -> list[int]:
        return [] if build.reacting(self.state) else self.waiting()

    def passing_move(self, seat: int) -> Move | None:
        return flow.passing_move(self.state, seat) if seat in self.waiting() else None

    def reversible(self, seat: int, move: Move) -> bool:
        seat, move = self._checked_move(seat, move)
        if decode(move).verb in _FINAL_WORDS or move == self.passing_move(seat):
            return False
        # What follows a reaction shows whether anyone else has reacted.
        return super().reversible(seat, move) and not build.reacting(self.state)

    def signals(self, seat: int) -> Sequence[Move]:
        return flow.signals(self.state, self._checked_seat(seat))

    def signal(self, seat: int, signal: Move) -> None:
        signal = self._checked_signal(seat, signal)
        flow.signal(self.state, self._checked_seat(seat), signal)

    def interruption(self, seat: int) -> Move | None:
        return flow.interruption(self.state, self._checked_seat(seat))

    def interrupt(self, seat: int, interruption: Move) -> None:
        if type(interruption) is int and interruption == self.interruption(seat):
            flow.interrupt(self.state, seat)
        else:
            super().interrupt(seat, interruption)

    def stalled(self) -> str:
        state = self.state
        if state.turn < LAST_TURN:
            return ""
        return f"was stopped after {LAST_TURN:,} turns, at a rock of hardness {state.hardness()}"
