"""Playing a game while its luck is measured."""

import statistics

import pytest

import core
from ai.bots import GreedyBot
from ai.record import Record
from ai.training.trainer import final_chances
from ai.undermined.evaluator import shipped_estimator
from ai.undermined.playout import Playout

PLAYERS = 2


def watched(game, seed):
    judge = shipped_estimator()
    return Playout(game.state, [judge] * PLAYERS, seed, Record(PLAYERS))


def test_measuring_luck_does_not_change_the_game():
    game, twin = (core.new_game("undermined", PLAYERS, 3) for _ in range(2))
    playout, bot = watched(game, 3), GreedyBot(3)
    while seats := playout.waiting():
        assert seats == list(twin.waiting())
        move = bot.choose(game, seats[0])
        playout.play(seats[0], move)
        twin.apply(seats[0], move)
    assert twin.winners()
    assert game.dump() == twin.dump()


def test_results_vary_less_without_their_luck():
    won, earned = [], []
    for seed in range(12):
        game = core.new_game("undermined", PLAYERS, seed)
        playout = watched(game, seed)
        while not game.state.over:
            playout.turn()
        assert sum(playout.record.luck) == pytest.approx(0, abs=1e-6)
        won.append(final_chances(game)[0])
        earned.append(won[-1] - playout.record.luck[0])
    assert statistics.pstdev(earned, mu=0.5) < 0.8 * statistics.pstdev(won, mu=0.5)
