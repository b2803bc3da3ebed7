"""Plays whole turns, with each seat looking one move ahead, and measures their luck.

The luck of a roll or of a haul is what it turned out to be worth, less what it was expected to be.
Its mean is zero, so taking it out of a result leaves the same mean with far less noise.
"""

from __future__ import annotations

import math
from typing import Final

from ai import estimator
from ai.estimator import Estimator
from ai.record import Record
from ai.undermined import lookahead, other_hauls
from ai.undermined.candidates import candidates, with_verb
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.chance import Chance
from core.seats import NOBODY
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Aim, Moment, Stage
from core.undermined.rules import flow

_PAUSES: Final = (Step.DICE, Step.MINE, Step.END_TURN)
_OTHER_HAULS: Final = 8  # a haul is compared with so many that it might have been


def _shortlist(state: State, seat: int, moves: list[int]) -> list[int]:
    """Games are costly, so it leaves out moves that are seldom the best."""
    if len(moves) <= 2 or state.stack[-1].step is not Step.MENU:
        return moves
    leader = max([(state.points(other), other) for other in state.seats() if other != seat])[1]
    sales = with_verb(moves, Verb.SELL)
    treasures, shortlist = state.components.treasures, []
    for move in moves:
        parts = decode(move)
        if parts.verb is Verb.PLAY:
            event = state.components.events[parts.card]
            turned_down = state.stage >= Stage.PICKED and event.moment is Moment.TURN
            aimed_aside = event.aim in (Aim.OTHER, Aim.ANYONE) and parts.aim not in (seat, leader)
            if turned_down or (aimed_aside and encode(Verb.PLAY, parts.card, leader) in moves):
                continue
        if parts.verb is not Verb.SELL:
            shortlist.append(move)
    rates = [
        treasures[decode(m).card].value / max(1, treasures[decode(m).card].points) for m in sales
    ]
    return shortlist + ([sales[rates.index(max(rates))]] if sales else [])


class Playout:
    def __init__(self, state: State, networks: list[Estimator], seed: int, record: Record) -> None:
        self.state = state
        self.record = record
        self.temperature = 0.0  # in chances of winning; above 0 it explores
        self._networks = networks  # by seat
        self._chance = Chance(seed)

    def note_snapshot(self) -> None:
        """A point that the network judges: a roll is final, or its haul has been collected."""

    def turn(self) -> None:
        """Play up to the end of this turn, or else of the next if this one is there."""
        state = self.state
        if state.stack[-1].step is Step.END_TURN:
            self._step()
        while not state.over and state.stack[-1].step is not Step.END_TURN:
            if seats := flow.waiting(state):
                self.play(seats[0], self._move(seats[0]))
            else:
                self._go_on()
        if not state.over and state.roll is not None and state.roll.rocks:
            self.note_snapshot()

    def waiting(self) -> list[int]:
        """Run on to the next decision, for a caller who chooses the moves. Says whose it is."""
        while not self.state.over and not flow.waiting(self.state):
            self._go_on()
        return flow.waiting(self.state)

    def play(self, seat: int, move: int) -> None:
        flow.play(self.state, seat, move, _PAUSES)

    def _go_on(self) -> None:
        step = self.state.stack[-1].step
        if step is Step.DICE:
            self._roll()
        elif step is Step.MINE:
            self.note_snapshot()
            self._weigh_the_haul()
            self._step()
        elif step is Step.END_TURN:
            self._step()
        else:
            flow.settle(self.state, _PAUSES)

    def _step(self) -> None:
        """Go past the pause that the game is at, and on to the next."""
        flow.work(self.state)
        flow.settle(self.state, _PAUSES)

    def _onlooker(self, state: State) -> Outlook:
        return Outlook(state, Viewpoint(state, NOBODY, self._networks[0]))

    def _roll(self) -> None:
        state, outlook = self.state, self._onlooker(self.state)
        attempt = outlook.attempt(state.tool, (), outlook.view.possible_rocks(state)[0])
        expected = outlook.judged([attempt])[0]
        flow.work(state)
        assert state.roll is not None
        outcome = attempt.mined if state.roll.total() >= state.roll.hardness else attempt.missed
        self.record.add_luck(estimator.chances(outcome), expected)
        flow.settle(state, _PAUSES)

    def _weigh_the_haul(self) -> None:
        roll = self.state.roll
        assert roll is not None
        if roll.total() < roll.hardness:
            return
        trials = other_hauls.samples(self.state, self._chance, _OTHER_HAULS)
        found = [self._after_the_haul(trial) for trial in trials]
        mean = [sum([each[seat] for each in found]) / len(found) for seat in range(len(found[0]))]
        self.record.add_luck(self._after_the_haul(lookahead.quiet_copy(self.state)), mean)

    def _after_the_haul(self, trial: State) -> list[float]:
        flow.settle(trial, (Step.END_TURN,))
        lookahead.finish(trial, (Step.END_TURN,))
        return self._onlooker(trial).chances()

    def _move(self, seat: int) -> int:
        state, view = self.state, Viewpoint(self.state, seat, self._networks[seat])
        moves = _shortlist(state, seat, candidates(state, view))
        if len(moves) == 1:
            return moves[0]
        # Events come before shopping, which they may pay for.
        if state.stage < Stage.PICKED and state.stack[-1].step is Step.MENU:
            if plays := with_verb(moves, Verb.PLAY):
                options = [lookahead.chances_after(state, view, seat, move) for move in plays]
                pick = self._pick(seat, [*options, Outlook(state, view).chances()])
                if pick < len(plays):
                    return plays[pick]
            moves = [move for move in moves if decode(move).verb is not Verb.PLAY]
        return moves[
            self._pick(seat, [lookahead.chances_after(state, view, seat, m) for m in moves])
        ]

    def _pick(self, seat: int, options: list[list[float]]) -> int:
        values = [chances[seat] for chances in options]
        best = values.index(max(values))
        if not self.temperature:
            return best
        draws = [(self._chance.below(1 << 20) + 0.5) / (1 << 20) for _ in values]
        noisy = [v - self.temperature * math.log(-math.log(draws[i])) for i, v in enumerate(values)]
        pick = noisy.index(max(noisy))
        self.record.add_regret(options[best], options[pick])
        return pick
