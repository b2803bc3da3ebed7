"""Plays whole turns, with each seat looking one move ahead, and measures their luck.

The luck of a roll or of a haul is what it turned out to be worth, less what it was expected to be.
Its mean is zero, so taking it out of a result leaves the same mean with far less noise.
"""

from typing import Final

from ai import estimator
from ai.estimator import Estimator
from ai.record import Record
from ai.undermined import lookahead, policy
from ai.undermined.candidates import candidates
from ai.undermined.value import Outlook, blend
from ai.undermined.viewpoint import Viewpoint
from core.chance import Chance
from core.seats import NOBODY
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import State, Step
from core.undermined.rules import flow, sampling

_PAUSES: Final = (Step.DICE, Step.MINE, Step.END_TURN)
_OTHER_HAULS: Final = 8  # a haul is compared with so many that it might have been
_PLAIN: Final = (Verb.PASS, Verb.PICK, Verb.ROLL, Verb.HIRE)  # these are always compared
_MOST_MOVES: Final = 4  # with so many of the policy's best,
_MARGIN: Final = 2.0  # which are within so many logits of the first


class Playout:
    def __init__(self, state: State, networks: list[Estimator], seed: int, record: Record) -> None:
        self.state, self.record, self._networks, self._chance = (
            state,
            record,
            networks,
            Chance(seed),
        )

    def note_snapshot(self) -> None:
        """A point that the network judges: a roll is final, or its haul has been collected."""

    def turn(self) -> None:
        """Play up to the end of this turn, or else of the next if this one is there."""
        state = self.state
        if not state.over and state.stack[-1].step is Step.END_TURN:
            self._go_on()
        while not state.over and state.stack[-1].step is not Step.END_TURN:
            if seats := flow.waiting(state):
                self.play(seats[0], self.move(Viewpoint(state, seats[0], self._networks[seats[0]])))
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
        """Go past any pause that the game is at, and on to the next."""
        step = self.state.stack[-1].step
        if step is Step.MINE:
            self.note_snapshot()
            self._weigh_the_haul()
        if step is Step.DICE:
            self._roll()
        elif step in _PAUSES:
            flow.work(self.state)
        flow.settle(self.state, _PAUSES)

    def _roll(self) -> None:
        state, view = self.state, Viewpoint(self.state, NOBODY, self._networks[0])
        outlook = Outlook(state, view)
        attempt = outlook.attempt(state.tool, (), view.possible_rocks(state)[0])
        expected = outlook.judged([attempt])[0]
        flow.work(state)
        assert state.roll is not None
        outcome = attempt.mined if state.roll.total() >= state.roll.hardness else attempt.missed
        self.record.add_luck(estimator.chances(outcome), expected)

    def _weigh_the_haul(self) -> None:
        state = self.state
        if state.roll is not None and state.roll.total() >= state.roll.hardness:
            others = [sampling.reshuffled(state, self._chance.bits()) for _ in range(_OTHER_HAULS)]
            mean = blend([self._after_the_haul(other) for other in others], [1.0] * _OTHER_HAULS)
            self.record.add_luck(self._after_the_haul(state), mean)

    def _after_the_haul(self, state: State) -> list[float]:
        trial = lookahead.quiet_copy(state)
        flow.settle(trial, (Step.END_TURN,))
        if flow.waiting(trial):
            lookahead.finished(trial, Viewpoint(trial, NOBODY, self._networks[0]), (Step.END_TURN,))
        return Outlook(trial, Viewpoint(trial, NOBODY, self._networks[0])).chances()

    def move(self, view: Viewpoint, weighs_prices: bool = False) -> int:
        state, seat, moves = self.state, view.seat, candidates(self.state, view)
        if not all(decode(move).verb in _PLAIN for move in moves):
            ranked = sorted(zip(policy.scores(state, view, seat, moves), moves, strict=True))[::-1]
            if state.stack[-1].step is Step.HELP and not weighs_prices:
                return ranked[0][1]
            likely = [
                move for score, move in ranked[:_MOST_MOVES] if score > ranked[0][0] - _MARGIN
            ]
            moves = [move for move in moves if move in likely or decode(move).verb in _PLAIN]
        if len(moves) == 1:
            return moves[0]
        return self.pick(
            view, moves, [lookahead.chances_after(state, view, seat, m) for m in moves]
        )

    def pick(self, view: Viewpoint, moves: list[int], options: list[list[float]]) -> int:
        values = [chances[view.seat] for chances in options]
        return moves[values.index(max(values))]
