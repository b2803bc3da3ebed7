"""Each seat's final points, by the rows of the score sheet."""

import math
from typing import Final

from ai.cities import aims, hindsight
from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.estimator import Estimator
from ai.evaluator import Aim
from core.cities.model.log import LogKind
from core.cities.model.state import State
from core.cities.model.terms import POINTS, Phase, Source
from core.cities.rules.point_sources import (
    AT_THE_END,
    HUNGER,
    IN_PLAY,
    OTHER,
    PRODUCTION,
    ROWS,
    row_of,
)

_PLACES: Final = {label: place for place, label in enumerate(ROWS)}


class Scored:
    """The points that each seat has from each source. It reads a log as that grows."""

    def __init__(self, players: int) -> None:
        self._points = [[0.0] * len(ROWS) for _ in range(players)]
        self._read = 0
        self._in_final_scoring = False

    def by_seat(self, state: State) -> list[list[float]]:
        for entry in state.log.entries(self._read) if state.log is not None else []:
            self._read += 1
            self._in_final_scoring = self._in_final_scoring or entry.what is LogKind.FINAL_SCORING
            if points := entry.goods[POINTS]:
                self._points[entry.seat][_PLACES[row_of(entry, self._in_final_scoring)]] += points
        return [points.copy() for points in self._points]


def counted(state: State, seat: int, row: SeatFeatures, scored: list[float]) -> list[float]:
    """The points so far, and those that the seat would still get if it did nothing more."""
    held, points = row.income, scored.copy()
    converted, leftovers = held.cash_in(row.stock)
    # The row's stock may have been through a production that is yet to be held.
    produced = held.output[POINTS] if row.new_era else 0
    points[_PLACES[PRODUCTION]] += produced + held.output[POINTS] * held.productions
    points[_PLACES[HUNGER]] += row.stock[POINTS] - state.players[seat].stock[POINTS] - produced
    points[_PLACES[AT_THE_END[Source.METROPOLIS]]] += held.scored[POINTS] - held.card_points
    points[_PLACES[AT_THE_END[Source.CARD]]] += held.card_points + converted
    points[_PLACES[AT_THE_END[Source.CITIES]]] += held.board_features.city_points
    points[_PLACES[AT_THE_END[Source.LEFTOVERS]]] += leftovers
    return points


def scored_so_far(state: State) -> list[list[float]]:
    """By seat and row. The points that a game's log doesn't explain count as other ones."""
    by_seat = Scored(len(state.players)).by_seat(state)
    for seat, scored in enumerate(by_seat):
        scored[_PLACES[OTHER]] += state.players[seat].stock[POINTS] - math.fsum(scored)
    return by_seat


def final_points(real: State, network: Estimator) -> list[dict[str, float]]:
    """By seat and row, with every hand known."""
    state, found = hindsight.settled(real, network, keep_log=True), []
    for seat, points in enumerate(scored_so_far(state)):
        if state.phase is not Phase.OVER:
            row = SeatFeatures(state, seat, state.players[seat].hand)
            network.fill([row])
            points = expected(state, seat, row, points, network, None)
        found.append(dict(zip(ROWS, points, strict=True)))
    return found


def expected(
    state: State,
    seat: int,
    row: SeatFeatures,
    scored: list[float],
    network: Estimator,
    aim: Aim | None,
) -> list[float]:
    """They add up to the final score that the search reckons with. The row must be filled."""
    more = network.forecast(row)
    if not state.contracts:  # the network gives every row a little
        more[_PLACES[IN_PLAY[Source.CONTRACT]]] = 0.0
    plain = counted(state, seat, row, scored)
    cities = goal_bonus(len(state.players), row.income.board_features.connected)
    score = row.score - (cities if aim is None else aims.bonus(state, aim, row.turns))
    gap, size = score - math.fsum(plain + more), math.fsum([abs(points) for points in more])
    return [
        plain[place] + more[place] + (gap * abs(more[place]) / size if size else 0.0)
        for place in range(len(ROWS))
    ]
