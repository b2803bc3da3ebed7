"""The network that both games share."""

import io
from importlib import resources

import numpy as np
import pytest

import ai
import core
from ai import network
from ai.coach.game_coach import coach_for
from ai.estimator import FORECAST, POLICY
from ai.training.trainer import trainer_for
from core import catalog

each_game = pytest.mark.parametrize("name", catalog.GAMES)


def shipped(name):
    return network.shipped(name, trainer_for(name).hyperparameters.version)


@each_game
def test_row_gets_exactly_the_same_outputs_in_any_batch(name):
    weights = shipped(name)
    random = np.random.default_rng(1)
    rows = [bytes(row) for row in random.integers(0, 4, (33, len(weights.ceilings)), np.uint8)]
    for layers in weights.networks.values():
        judge = network.Network(layers, weights.ceilings)
        assert judge(rows) == [judge([row])[0] for row in rows]


def test_network_is_shown_no_more_of_a_feature_than_its_ceiling():
    layers = [np.ones(shape, np.float32) for shape in ((2, 1), (1, 1), (1, 1))]
    judge = network.Network(layers, np.array([3, 200], np.uint8))
    assert judge([bytes([2, 1]), bytes([100, 1]), bytes([100, 100])]) == [[3], [4], [103]]


@each_game
def test_weights_are_small_and_refused_for_other_features(name):
    stored = (resources.files("ai") / name / "weights.npz").read_bytes()
    assert len(stored) <= 2_000_000
    with pytest.raises(ValueError, match="of the features, not 99"):
        network.read(io.BytesIO(stored), 99)


@each_game
def test_chances_add_up_to_one_and_favour_the_stronger_player_near_the_end(name):
    for seed in range(1, 5):  # the dice let random play win now and then
        game, seen = core.new_game(name, 2, seed=seed), []
        bots = [ai.make_bot("random", seed=1), ai.make_bot("easy", seed=1, simulations=5)]
        while seats := game.waiting():
            seen.append(coach_for(game).chances(game))
            game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
        if game.winners() == [1]:
            break
    assert [sum(chances) for chances in seen] == pytest.approx([1] * len(seen))
    assert 0.3 < seen[0][1] < 0.7 < seen[-1][1]
    assert coach_for(game).chances(game) == [0, 1]


@each_game
def test_shipped_networks_have_the_sizes_that_a_fresh_run_starts_with(name):
    stated, networks = trainer_for(name).hyperparameters, shipped(name).networks
    assert {len(layers[0]) for layers in networks.values()} == {stated.features}
    assert networks[POLICY][2].shape[1] == stated.move_features
    assert networks[FORECAST][2].shape[1] == stated.sources
