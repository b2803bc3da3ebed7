"""The public API takes integers of any type, and nothing else in their place."""

from enum import IntEnum

import numpy as np
import pytest

import ai
import core
from ai import loader
from core import catalog

each_game = pytest.mark.parametrize("name", catalog.GAMES)


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


def member(number):
    return IntEnum("Numbers", {"ONLY": number}).ONLY


class Argmax:
    def choose(self, game, seat):
        return np.array(game.choices(seat)).max()


@each_game
@pytest.mark.parametrize("kind", [np.int64, np.uint64, np.array, Index, member])
def test_any_integer_type_plays_the_same_game(name, kind):
    def played(n):
        options = {"target": n(15), "first": n(2)} if name == "undermined" else {}
        game, seen = core.new_game(name, n(3), n(7), **options), []
        bots = [
            ai.make_bot(level, n(1), think=n(600), simulations=n(3))
            for level in ("random", "greedy", "hard")
        ]
        for step in range(9):
            seat = n(game.waiting()[0])
            move = n(bots[step % 3].choose(game, seat))
            seen += [game.describe(seat, move), game.reversible(seat, move)]
            seen += [list(game.choices(seat)), list(game.signals(seat))]
            game.apply(seat, move)
        seen += [game.view(n(1)).model_dump_json(), game.log(n(1), n(2))]
        return seen, game.sample(n(1), n(5)).dump(), game.dump()

    assert played(kind) == played(int)


def test_signal_may_be_of_any_integer_type():
    games = [core.new_game("undermined", 2, 7, first=1) for _ in range(2)]
    for game, n in zip(games, (int, np.int64), strict=True):
        game.signal(n(1), n(game.signals(1)[0]))
    assert games[0].dump() == games[1].dump()


@pytest.mark.parametrize("one", [True, np.True_, 1.0, np.float64(1), np.array([1, 1]), "1"])
def test_booleans_and_floats_are_no_integers(one):
    game = core.new_game("undermined", 2, 7, first=2)
    move = game.choices(1)[0]
    for call in (
        lambda: core.new_game("cities", one),
        lambda: core.new_game("cities", seed=one),
        lambda: game.apply(one, move),
        lambda: game.apply(1, np.float64(move)),
        lambda: game.view(one),
        lambda: game.log(0, one),
        lambda: game.sample(0, one),
        lambda: ai.make_bot("easy", simulations=one),
    ):
        with pytest.raises(ValueError, match=r"not|no seat"):
            call()


@each_game
def test_users_bot_may_return_a_numpy_integer(name):
    game = core.new_game(name, seed=1)
    seat = game.waiting()[0]
    move = loader.load_bot(f"{__name__}:Argmax").choose(game, seat)
    assert (type(move), move) == (int, max(game.choices(seat)))
