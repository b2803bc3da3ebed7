"""A quick game for training: each choice is played to the turn's end, and judged by the network."""

import math
from typing import Final

from ai.cities import heuristics, playout, value
from ai.cities.features.seat import SeatFeatures
from ai.cities.value import Judge
from ai.estimator import Estimator, Row
from ai.evaluator import Habits
from ai.record import Record, Snapshot
from core.cards import Cards
from core.chance import Chance
from core.cities.model.state import State, Step
from core.cities.model.terms import Phase
from core.cities.rules import flow

_TEMPERATURE: Final = 0.3  # points
_SHORTLIST: Final = 5
_PLAIN: Final = Habits()


def _exponential(chance: Chance) -> float:
    return -math.log((chance.below(1 << 20) + 0.5) / (1 << 20))


def _shortlist(state: State, chance: Chance) -> list[int]:
    """The moves that the heuristics like best, and by chance some others: games are costly."""
    moves = flow.choices(state, state.active)
    if len(moves) <= _SHORTLIST:
        return list(moves)
    ratings = heuristics.ratings(state, state.active, moves)
    noisy = [(ratings[place] + _exponential(chance) / 1.5, m) for place, m in enumerate(moves)]
    return [move for _, move in sorted(noisy)[-_SHORTLIST:]]


def _note(record: Record, state: State, known: Cards) -> None:
    """`known` is the hand that the active player had before drawing."""
    seats = range(len(state.players))
    hands = [known if seat == state.active else state.players[seat].hand for seat in seats]
    seen: list[Row] = [SeatFeatures(state, seat, hands[seat]) for seat in seats]
    hidden = [value.public_row(state, seat) for seat in seats]
    record.snapshots.append(Snapshot(value.with_goal(seen), value.with_goal(hidden)))


def _turn(state: State, network: Estimator, chance: Chance, record: Record) -> None:
    seat = state.active
    judge = Judge(state, seat, network, _PLAIN)
    while not state.at(Step.END_TURN):
        opening = state.at(Step.PLAY)
        moves = playout.distinct_plays(state) if opening else _shortlist(state, chance)
        world = state
        if not state.digging():  # looking ahead must not show the order of the Special deck
            world = state.copy_for_this_turn()
            world.specials = state.specials[:1] + state.specials[:0:-1]
        tables = judge.tables(playout.outcomes(world, moves))
        leads = [judge.lead(judge.strengths(table), seat) for table in tables]
        noisy = [lead - _TEMPERATURE * math.log(_exponential(chance)) for lead in leads]
        pick = noisy.index(max(noisy))
        record.add_points(seat, max(leads) - leads[pick])
        flow.play(state, seat, moves[pick], Step.END_TURN)
    _note(record, state, judge.known)


def play(state: State, networks: list[Estimator], seed: int) -> Record:
    chance, record = Chance(seed), Record(len(networks))
    while seats := flow.waiting(state):
        if state.at(Step.PLAY):
            _turn(state, networks[state.active], chance, record)
            flow.settle(state)
            continue
        opening = state.phase is Phase.SETUP
        flow.play(state, seats[0], heuristics.best_move(state, seats[0]))
        if opening and state.phase is Phase.SETUP and len(flow.waiting(state)) == 1:
            _note(record, state, ())
    return record
