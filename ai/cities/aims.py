"""How a solo player stands towards a medal of a challenge."""

import math
from typing import Final

from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.estimator import Estimator
from ai.evaluator import Aim
from core.cities.model.state import State
from core.cities.model.terms import ROUNDS, SOLO_CITIES, TURNS_PER_ROUND, Count
from core.cities.rules import counts

_TURNS_FOR_ONE: Final = 1.5  # that it takes to get one more of what a medal asks for
_TURNS_FOR_A_CITY: Final = 3.0  # for a player who is in no hurry
_SHARPNESS: Final = 1.5  # the log-odds of having enough, for each one that there is time to spare
_WORTH_OF_HAVING: Final = 14.0  # in points, like the solo goal's cities


def _in_time(missing: int, time_for: float) -> float:
    if missing <= 0:
        return 1.0
    return (1 + math.tanh(_SHARPNESS * (time_for - missing) / 2)) / 2 if time_for else 0.0


def chance_of_having(state: State, aim: Aim, turns: int) -> float:
    """A rough guess that a player who tries will have all that the medal asks for beside points."""
    chance = 1.0
    for what, least in aim.have:
        missing = least - counts.count(state.components, state.players[0], Count(what))
        chance *= _in_time(missing, turns / _TURNS_FOR_ONE)
    return chance


def bonus(state: State, aim: Aim, turns: int) -> float:
    """What the search adds to the points. It is 0 once all is there, and never more."""
    return _WORTH_OF_HAVING * (chance_of_having(state, aim, turns) - 1)


def forecast(row: SeatFeatures, network: Estimator) -> float:
    """Of the final points."""
    return row.points + (math.fsum(network.forecast(row)) if row.turns else 0.0)


def trust_in_the_value(state: State) -> float:
    """The value network is more exact than the forecast, but adds a bonus for the solo goal's
    cities. That does no harm as far as they are certain anyway.
    """
    missing = SOLO_CITIES - state.players[0].connected().bit_count()
    return _in_time(missing, (ROUNDS - state.round) * TURNS_PER_ROUND / _TURNS_FOR_A_CITY)


def final_points(row: SeatFeatures, network: Estimator, trust: float) -> float:
    """Positions that are compared need the same `trust`, or else that would tell them apart."""
    network.fill([row])
    return trust * (row.score - goal_bonus(1, SOLO_CITIES)) + (1 - trust) * forecast(row, network)
