"""A move that can be taken back must have shown its player nothing."""

import random

import pytest

import core


@pytest.mark.parametrize(("name", "players"), [("cities", 1), ("cities", 4), ("undermined", 3)])
def test_reversible_move_leads_to_the_same_view_whatever_the_secrets(name, players):
    game, chance, tried = core.new_game(name, players, seed=5), random.Random(5), 0
    while (seats := game.waiting()) and game.turn < 45:
        seat = seats[0]
        move = chance.choice(game.choices(seat))
        if game.reversible(seat, move):
            worlds = [game.copy(), game.sample(seat, tried)]
            assert worlds[1].reversible(seat, move)
            for world in worlds:
                world.apply(seat, move)
                assert seat in world.waiting()
            assert worlds[0].view(seat) == worlds[1].view(seat)
            tried += 1
        game.apply(seat, move)
    assert tried > 15


@pytest.mark.parametrize("name", ["cities", "undermined"])
def test_what_a_view_foretells_does_not_depend_on_secrets(name):
    game, chance = core.new_game(name, 3, seed=8), random.Random(8)
    while (seats := game.waiting()) and game.turn < 30:
        seat = seats[0]
        assert game.view(seat).decision == game.sample(seat, game.turn).view(seat).decision
        game.apply(seat, chance.choice(game.choices(seat)))


def test_no_move_that_concludes_a_deal_or_settles_a_promise_is_reversible():
    chance, found = random.Random(2), set()
    for seed in range(3):
        game = core.new_game("undermined", 2, seed=seed)
        while (seats := game.waiting()) and game.turn < 40:
            seat, before = seats[0], game.copy()
            game.apply(seat, move := chance.choice(game.choices(seat)))
            kinds = {line.kind for line in game.log(None, before.log_length(None))}
            if final := kinds & {"accept", "decline", "kept", "broke"}:
                assert not before.reversible(seat, move)
                found |= final
    assert found == {"accept", "decline", "kept", "broke"}
