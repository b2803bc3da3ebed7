"""A game as it looks afterwards, with every hand known, and what else might have been drawn."""

import math

from ai import estimator
from ai.cities import aims, playout, value
from ai.cities.features.seat import SeatFeatures
from ai.cities.policy.moves import Policy
from ai.estimator import Estimator, Row
from ai.evaluator import Aim
from core.chance import Chance
from core.cities.model.state import State, Step
from core.cities.model.terms import DIG_DEPTH, POINTS, Phase
from core.cities.rules.era_end import scoring


def reshuffled(real: State, seed: int, keep_log: bool = False) -> State:
    """With all that nobody has seen in a new order."""
    state, seen = real.copy(keep_log), DIG_DEPTH if real.digging() else 1
    state.chance = Chance(seed)
    state.deck = state.chance.shuffled(sorted(state.deck))
    state.specials = (*real.specials[:seen], *state.chance.shuffled(sorted(real.specials[seen:])))
    return state


def settled(real: State, network: Estimator, keep_log: bool = False) -> State:
    """A copy, played on to the next point at which the networks can judge it."""
    # What is drawn on the way must not be what was really drawn.
    state = reshuffled(real, 0, keep_log)
    if state.phase is Phase.SCORING or state.producing() or state.at(Step.DRAFT):
        playout.to_next_turn(state, network)
    elif state.phase is Phase.TURNS:
        playout.finish_turn(state, Policy(state, state.active, network))
    return state


def chances(real: State, network: Estimator) -> list[float]:
    state = settled(real, network)
    seats = range(len(state.players))
    if state.phase is Phase.OVER:
        return [float(seat in scoring.winners(state)) for seat in seats]
    rows: list[Row] = [SeatFeatures(state, seat, state.players[seat].hand) for seat in seats]
    network.fill(rows)
    return estimator.chances(value.with_goal(rows))[: len(rows)]


def chance_of_medal(real: State, aim: Aim, network: Estimator) -> float:
    state = settled(real, network)
    player = state.players[0]
    if state.phase is Phase.OVER:
        return aims.chance_of_having(state, aim, 0) if player.stock[POINTS] >= aim.points else 0.0
    row = SeatFeatures(state, 0, player.hand)
    lead = aims.forecast(row, network) - aim.points + 0.5
    by_points = (1 + math.tanh(value.solo_sharpness(row.turns) * lead / 2)) / 2
    return by_points * aims.chance_of_having(state, aim, row.turns)
