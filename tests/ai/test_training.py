"""Self-play, the learner, and a run's checkpoints."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import numpy as np
import pytest

import core
from ai import estimator, network
from ai.estimator import Estimator, Row
from ai.training import experience
from ai.training.games import Contest
from ai.training.trainer import trainer_for
from ai.training.variations import variation
from core import catalog

pytest.importorskip("jax", reason="it has no wheel for Intel Macs")

from ai.training import learner
from ai.training.run import Run, Settings

each_game = pytest.mark.parametrize("name", catalog.GAMES)


def shipped(name):
    return network.shipped(name, trainer_for(name).hyperparameters.version)


def settings(name, **more):
    return Settings(name, (core.new_game(name).pack,), 3, 2, 1, 1e-3, **more)


@each_game
def test_variation_changes_numbers_and_can_be_played(name):
    pack, numbers = core.new_game(name).pack, trainer_for(name).hyperparameters.numbers
    varied = variation(name, pack, numbers, Random(1))
    assert json.loads(varied) != json.loads(pack)
    assert len(Contest(name, (varied,), shipped(name), shipped(name)).play(range(1)).merits) == 1


@each_game
def test_learner_estimates_as_the_bots_do_and_then_fits_the_results(name):
    hyperparameters, layers = trainer_for(name).hyperparameters, shipped(name)
    games = Contest(name, (core.new_game(name).pack,), layers, layers).play(range(2)).experience
    tables, scaling = games[2], learner.Scaling.of(games)
    student = learner.Learner(hyperparameters, layers, scaling, seed=1)

    # With nothing added, and nothing taken from later snapshots, a target is the next estimate.
    plain = tables._replace(additions=0 * tables.additions, left=np.ones_like(tables.left))
    plain.left[1:] = 0
    rows = [Row(bytes(v), b) for v, b in zip(tables.vectors[1, 0], tables.bases[1, 0], strict=True)]
    Estimator(network.Network(student.layers())).fill(rows)
    share = 1 - hyperparameters.lambda_ ** (1 / (2 * hyperparameters.snapshots_per_turn))
    wins, scores = student.targets(plain)[0] / share
    assert wins == pytest.approx(estimator.chances(rows), abs=0.005)
    assert scores == pytest.approx([row.score for row in rows], abs=0.1)

    errors = [student.fit([tables], 0.0005) for _ in range(15)]
    assert errors[-1][0] < errors[0][0]
    losses = [chances**2 + hyperparameters.score_weight * points**2 for chances, points in errors]
    assert losses[-1] < 0.95 * losses[0]


def test_luck_in_undermined_adds_up_to_nothing_over_the_seats_and_explains_the_winner():
    judge, winners_luck = Estimator(network.Network(shipped("undermined"))), []
    for seed in range(4):
        game = core.new_game("undermined", 3, seed)
        record = trainer_for("undermined").self_play(game, [judge] * 3, seed)
        assert sum(record.luck) == pytest.approx(0, abs=1e-9)
        winners_luck.append(record.luck[game.winners()[0]])
    assert np.mean(winners_luck) > 0.2


def test_run_goes_on_from_its_checkpoint_and_keeps_only_a_network_that_wins(tmp_path):
    reports = []
    with ThreadPoolExecutor(1) as workers:
        for generations in (2, 1):
            run = Run(tmp_path, settings("undermined", fresh=True))
            reports += islice(run.generations(workers), generations)
    assert [(r.progress.generation, r.progress.games) for r in reports] == [(1, 3), (2, 6), (3, 9)]
    best = 0
    for generation, report in enumerate(reports):
        best = generation if report.merit > 0 else best
        assert report.progress.champion == best
    assert [file.name for file in tmp_path.glob("games-*")] == ["games-2.npz"]
    assert experience.read(tmp_path / "games-2.npz")
    with pytest.raises(ValueError, match="holds a run of undermined"):
        Run(tmp_path, settings("cities"))
