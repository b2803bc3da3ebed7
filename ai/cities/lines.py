"""For the coach: where a seat's line of play ends, what it can expect there, and how it goes on."""

import math
from typing import Final

from ai.cities import forecast, hindsight, playout
from ai.cities.features.seat import SeatFeatures
from ai.cities.position import CitiesPosition, SearchContext
from ai.cities.value import Judge
from ai.estimator import Estimator
from ai.evaluator import Aim, Mindset
from core.cities.model.log import LogKind
from core.cities.model.state import State, Step
from core.cities.model.terms import ERA_ENDS, Phase
from core.cities.rules import sampling
from core.cities.rules.point_sources import ROWS
from core.log import Log
from core.seats import NOBODY

_RIVALS: Final = "Rivals"
_GOAL: Final = "The goal's cities"
_MEDAL: Final = "What the medal asks for"


def outcome(start: State, seat: int, plan: list[int], network: Estimator, aim: Aim | None) -> State:
    """Its log holds just this line. Where a draw makes the plan impossible, the policy goes on."""
    state = start.copy(keep_log=False)
    state.log = Log([])
    if state.phase is Phase.SCORING:
        state.add_log(LogKind.FINAL_SCORING, seat=NOBODY)
    position = CitiesPosition(
        state, SearchContext(state, Judge(state, seat, network, Mindset(aim=aim)))
    )
    for move in plan:
        if not position.waiting() or move not in position.choices(seat):
            break
        position.apply(seat, move)
    position.finish()
    return state


def outlook(
    start: State, end: State, seat: int, network: Estimator, aim: Aim | None
) -> dict[str, float]:
    """The seat's lead at the end of the game, by source, from what it knew at the start."""
    judge, state = Judge(start, seat, network, Mindset(aim=aim)), end
    if state.producing() or state.phase is Phase.SCORING or state.at(Step.DRAFT):
        state = hindsight.settled(end, network, keep_log=True)
    elif state.at(Step.PLAY):  # after a discard, what counts is the turn that it allows
        state = judge.best_turn(state.copy(keep_log=False))[0]
    points = forecast.scored_so_far(state)[seat]
    if state.phase is Phase.OVER:
        lead = judge.lead(judge.final_scores(state), seat)
    else:
        table = judge.tables([state])[0]
        row, lead = table[seat], judge.lead(judge.strengths(table), seat)
        assert isinstance(row, SeatFeatures)
        points = forecast.expected(state, seat, row, points, network, aim)
    found = {label: points[place] for place, label in enumerate(ROWS)}
    rest = _RIVALS if len(state.players) > 1 else _GOAL if aim is None else _MEDAL
    found[rest] = lead - math.fsum(points)
    return found


def future(end: State, seat: int, seed: int, network: Estimator, aim: Aim | None) -> list[State]:
    """The position before each production, if everyone plays on as in the search's rollouts."""
    state = sampling.sample(end.copy(keep_log=False), seat, seed)
    judge, by_round = Judge(state, seat, network, Mindset(aim=aim)), dict[int, State]()
    while True:
        if state.at(Step.END_TURN) and state.round in ERA_ENDS:
            by_round[state.round] = state.copy(keep_log=False)
        playout.to_next_turn(state, network)
        if state.phase is Phase.OVER:
            return list(by_round.values())
        state = judge.best_turn(state)[0]
