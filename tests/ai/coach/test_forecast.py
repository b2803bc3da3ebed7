"""The forecast of everyone's final points, by source."""

import pytest

import ai
import core
from ai.coach.game_coach import coach_for
from core import catalog


@pytest.mark.parametrize("name", catalog.GAMES)
def test_forecast_is_nearer_than_the_points_so_far_and_ends_as_the_score_sheet(name):
    game, bot, seen = core.new_game(name, 2, seed=1), ai.make_bot("greedy", seed=1), {}
    while seats := game.waiting():
        seen[game.turn] = coach_for(game).forecast(game), game.scores()
        game.apply(seats[0], bot.choose(game, seats[0]))
    for seat, rows in enumerate(coach_for(game).forecast(game)):
        assert {row: points for row, points in rows.items() if points} == game.point_sources(seat)

    def error(estimates):
        return sum(abs(each - end) for each, end in zip(estimates, game.scores(), strict=True))

    by_forecast = sum(error([sum(rows.values()) for rows in found]) for found, _ in seen.values())
    assert by_forecast < sum(error(so_far) for _, so_far in seen.values())
