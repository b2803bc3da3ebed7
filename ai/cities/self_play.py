"""A game for training. Most turns are quick, and a share of them get the bots' full search.

In a quick turn, the policy's best few moves are played to the turn's end, and the network judges
those. Both kinds give the policy examples, but only a full search can show it what it overlooks.
"""

from typing import Final, cast

from ai.cities import forecast, playout, value
from ai.cities.features.seat import SeatFeatures
from ai.cities.policy.moves import Policy
from ai.cities.position import position_for
from ai.cities.value import Judge
from ai.deliberation import Budget
from ai.estimator import Estimator, Row
from ai.evaluator import Evaluator, Mindset
from ai.record import Example, Record, Snapshot
from ai.self_play import searched_move, softmax_pick, uniform
from core.cards import Cards
from core.chance import Chance
from core.cities.model.state import State, Step
from core.cities.model.terms import Phase
from core.cities.rules import flow

_TEMPERATURE: Final = 0.25  # points
# How many moves a quick turn compares, for a card and slot and for a later decision.
_QUICK_PLAYS: Final = 6
_QUICK_MOVES: Final = 3
_QUICK_MARGIN: Final = 2.8  # logits
_QUICK_EXAMPLES: Final = 0.2  # the share of the quick turns that give examples
_DISCARDS_SEARCHED: Final = 4  # times as often as turns: a quick discard compares nothing
_FOR_A_PLAY: Final = Budget(600)
_FOR_A_MOVE: Final = Budget(90)
_PLAIN: Final = Mindset()


class SelfPlay:
    def __init__(
        self,
        state: State,
        evaluator: Evaluator,
        networks: list[Estimator],
        seed: int,
        searched: float,
    ) -> None:
        """`searched` is the share of the turns that get the full search."""
        self._state = state
        self._evaluator = evaluator
        self._networks = networks  # by seat
        self._chance = Chance(seed)
        self._searched = searched
        self._scored = forecast.Scored(len(networks))
        self._record = Record(len(networks))

    def play(self) -> Record:
        state = self._state
        while seats := flow.waiting(state):
            if state.at(Step.PLAY):
                self._turn()
                continue
            opening = state.phase is Phase.SETUP
            flow.play(state, seats[0], self._move_between_turns(seats[0]))
            if opening and state.phase is Phase.SETUP and len(flow.waiting(state)) == 1:
                self._note(())
        self._record.sources = self._scored.by_seat(state)
        return self._record

    def _move_between_turns(self, seat: int) -> int:
        state = self._state
        learnable = not state.producing() and state.phase is not Phase.SCORING
        if learnable and uniform(self._chance) < _DISCARDS_SEARCHED * self._searched:
            return self._searched_move(seat, _FOR_A_MOVE)
        return playout.best_move(state, Policy(state, seat, self._networks[seat]))

    def _turn(self) -> None:
        state, seat = self._state, self._state.active
        known = state.player().hand
        if uniform(self._chance) < self._searched:
            while not state.at(Step.END_TURN):
                budget = _FOR_A_PLAY if state.at(Step.PLAY) else _FOR_A_MOVE
                flow.play(state, seat, self._searched_move(seat, budget), Step.END_TURN)
        else:
            network, as_example = self._networks[seat], uniform(self._chance) < _QUICK_EXAMPLES
            judge, policy = Judge(state, seat, network, _PLAIN), Policy(state, seat, network)
            while not state.at(Step.END_TURN):
                flow.play(state, seat, self._quick_move(judge, policy, as_example), Step.END_TURN)
        self._note(known)
        flow.settle(state)

    def _quick_move(self, judge: Judge, policy: Policy, as_example: bool) -> int:
        state, seat = self._state, judge.seat
        most = _QUICK_PLAYS if state.at(Step.PLAY) else _QUICK_MOVES
        moves = playout.likely_moves(state, policy, most, _QUICK_MARGIN)
        if len(moves) == 1:
            return moves[0]
        world = state
        if not state.digging():  # looking ahead must not show the order of the Special deck
            world = state.copy_for_this_turn()
            world.specials = state.specials[:1] + state.specials[:0:-1]
        ends = playout.outcomes(world, policy, moves)
        if state.at(Step.PLAY):
            leads = [judge.lead(judge.strengths(table), seat) for table in judge.tables(ends)]
        else:  # what follows the choice of slot hardly matters to the rivals
            leads = judge.own_strengths(ends)
        if as_example:
            features = [policy.features(state, move) for move in moves]
            self._record.examples.append(Example(policy.row, features, leads))
        pick = softmax_pick(leads, _TEMPERATURE, self._chance)
        self._record.add_points(seat, max(leads) - leads[pick])
        return moves[pick]

    def _searched_move(self, seat: int, budget: Budget) -> int:
        position = position_for(self._state, seat, self._networks[seat], _PLAIN)
        move = searched_move(position, self._evaluator, seat, budget, self._chance, self._record)
        return cast("int", move)

    def _note(self, known: Cards) -> None:
        """`known` is the hand that the active player had before drawing."""
        state, seen, hidden = self._state, list[Row](), list[Row]()
        sources = self._scored.by_seat(state)
        for seat, player in enumerate(state.players):
            row = SeatFeatures(state, seat, known if seat == state.active else player.hand)
            sources[seat] = forecast.counted(state, seat, row, sources[seat])
            seen.append(row)
            hidden.append(value.public_row(state, seat))
        self._record.snapshots.append(
            Snapshot(value.with_goal(seen), value.with_goal(hidden), sources)
        )
