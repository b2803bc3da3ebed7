"""The reasons that a hint gives, and the sources of a player's points."""

import random

import pytest

import core
from core import catalog
from core.text.marks import plain


def decisions(game, seed):
    chance = random.Random(seed)
    while seats := game.waiting():
        yield seats[0], chance.sample(list(game.choices(seats[0])), 1)[0]
        game.apply(seats[0], chance.choice(game.choices(seats[0])))


@pytest.mark.parametrize("name", catalog.GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_move_has_a_reason_that_gives_no_secret_away(name, seed):
    game = core.new_game(name, 2 + seed, seed, **({"draft": True} if name == "cities" else {}))
    for seat, move in decisions(game, seed):
        before, reason = game.dump(), game.explain(seat, [move])
        assert reason
        assert reason == game.sample(seat, seed).explain(seat, [move]), game.describe(seat, move)
        assert game.dump() == before
    for seat, score in enumerate(game.scores()):
        assert sum(game.point_sources(seat).values()) == score
        assert all(game.count(seat, word) >= 0 for word in catalog.game_info(name).counts())


def test_reason_for_stopping_an_event_does_not_foresee_what_it_would_turn_up():
    reasons = []
    for seed in range(12):
        game = core.new_game("undermined", 2 + seed % 3, seed)
        for seat, _ in decisions(game, seed):
            for move in game.choices(seat):
                if "Cancel it" in game.describe(seat, move):
                    reasons.append(game.explain(seat, [move]))
                    assert reasons[-1] == game.sample(seat, seed).explain(seat, [move])
    assert any("roll, which is a" in reason for reason in reasons)
    assert any("keeps a rock" in reason for reason in reasons)


def moves_titled(game, *titles):
    trial, seat, moves = game.copy(), game.waiting()[0], []
    for title in titles:
        choices = trial.view(seat).decision.choices
        moves.append(next(choice.move for choice in choices if title in choice.title))
        trial.apply(seat, moves[-1])
    return moves


def test_reason_for_a_turn_says_what_is_built_produced_and_fed():
    game = core.new_game("cities", 1, seed=1)
    while game.view(0).decision.topic == "discard":
        game.apply(0, game.choices(0)[0])
    game.state.players[0].hand, game.state.options = (), ()
    reason = game.explain(0, moves_titled(game, "green 2", "farm at C3"))
    assert plain(reason) == "builds a farm: 1 kelp each production; 1 point at the end"


def test_reason_for_a_tool_gives_its_odds():
    game = core.new_game("undermined", 2, seed=2, first=1)
    reason = game.explain(0, moves_titled(game, "Mine with TNT"))
    assert plain(reason) == "100% to mine the rock; the blast may take more rocks; uses up TNT"


def test_illegal_move_has_no_reason():
    with pytest.raises(core.IllegalMove):
        core.new_game("undermined", 2, seed=2, first=1).explain(0, [999_999])
