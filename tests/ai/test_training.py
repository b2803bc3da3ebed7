"""Self-play, the learner, and a run's checkpoints."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

import core
from ai import estimator, network
from ai.estimator import FORECAST, POLICY, VALUE, Estimator, Row
from ai.network import Weights
from ai.training import experience
from ai.training.games import Contest
from ai.training.trainer import trainer_for
from ai.training.variations import variation
from core import catalog

pytest.importorskip("jax", reason="it has no wheel for Intel Macs")

from ai.training.fitting import Scaling
from ai.training.policy_learner import PolicyLearner
from ai.training.run import Run, Settings, untrained
from ai.training.td_learners import ForecastLearner, ValueLearner

each_game = pytest.mark.parametrize("name", catalog.GAMES)


def shipped(name):
    return network.shipped(name, trainer_for(name).hyperparameters.version)


def settings(name, **more):
    return Settings(name, (core.new_game(name).pack,), 3, 2, 1, 1e-3, 0.0, **more)


@cache
def two_games(name):
    weights = shipped(name)
    contest = Contest(name, (core.new_game(name).pack,), weights, weights, searched=0.02)
    games = contest.play(range(2)).experience
    return games, Scaling.of(games, weights.ceilings)


def estimator_with(name, networks):
    return Estimator(Weights(shipped(name).networks | networks, two_games(name)[1].ceilings))


@each_game
def test_variation_changes_numbers_and_can_be_played(name):
    pack, numbers = core.new_game(name).pack, trainer_for(name).hyperparameters.numbers
    varied = variation(name, pack, numbers, Random(1))
    assert json.loads(varied) != json.loads(pack)
    contest = Contest(name, (varied,), shipped(name), shipped(name), searched=0.0)
    assert len(contest.play(range(1)).merits) == 1


@each_game
def test_learner_estimates_as_the_bots_do_and_then_fits_the_results(name):
    hyperparameters, (games, scaling) = trainer_for(name).hyperparameters, two_games(name)
    student = ValueLearner(hyperparameters, shipped(name).networks[VALUE], scaling, seed=1)
    tables = games.tables[2]

    # With nothing added, and nothing taken from later snapshots, a target is the next estimate.
    plain = tables._replace(additions=0 * tables.additions, left=np.ones_like(tables.left))
    plain.left[1:] = 0
    rows = [Row(bytes(v), b) for v, b in zip(tables.vectors[1, 0], tables.bases[1, 0], strict=True)]
    estimator_with(name, {VALUE: student.layers()}).fill(rows)
    share = 1 - hyperparameters.lambda_ ** (1 / (2 * hyperparameters.snapshots_per_turn))
    wins, scores = student.targets(plain)[0] / share
    assert wins == pytest.approx(estimator.chances(rows), abs=0.005)
    assert scores == pytest.approx([row.score for row in rows], abs=0.1)

    errors = [student.fit([games], 0.0005) for _ in range(15)]
    assert errors[-1]["chances"] < errors[0]["chances"]
    losses = [e["chances"] ** 2 + hyperparameters.score_weight * e["points"] ** 2 for e in errors]
    assert losses[-1] < 0.95 * losses[0]


def test_blank_policy_learns_to_score_the_better_moves_higher_as_the_bots_work_it_out():
    games, scaling = two_games("cities")
    blank = untrained("cities").networks[POLICY]
    student = PolicyLearner(trainer_for("cities").hyperparameters, blank, scaling, seed=1)

    def mean_regret(layers):
        judge, found, regrets = estimator_with("cities", {POLICY: layers}), games.decisions, []
        moves = np.split(np.arange(len(found.values)), np.cumsum(found.sizes)[:-1])
        for vector, its in zip(found.vectors, moves, strict=True):
            weights = np.array(judge.move_weights(Row(bytes(vector), 0.0)))
            logits = (weights[found.places[its]] * found.amounts[its]).sum(axis=1)
            regrets.append(
                found.values[its].max() - found.values[its][logits == logits.max()].mean()
            )
        return np.mean(regrets)

    for _ in range(40):
        student.fit([games], 0.005)
    assert mean_regret(student.layers()) < 0.5 * mean_regret(blank)


@each_game
def test_blank_forecast_learns_where_the_points_came_from(name):
    games, scaling = two_games(name)
    blank, tables = untrained(name).networks[FORECAST], games.tables[2]
    student = ForecastLearner(trainer_for(name).hyperparameters, blank, scaling, seed=1)

    def error(layers):
        judge = estimator_with(name, {FORECAST: layers})
        more = [judge.forecast(Row(bytes(vector), 0.0)) for vector in tables.vectors[:, 0, 0]]
        return np.abs(tables.sources[:, 0, 0] + more - tables.sources[:, 1, 0]).mean()

    for _ in range(40):
        student.fit([games], 0.01)
    assert error(student.layers()) < 0.7 * error(blank)


def test_only_a_full_search_gives_examples_with_every_card_and_slot():
    def most_moves(searched):
        game, judge = core.new_game("cities", 1, 1), Estimator(shipped("cities"))
        record = trainer_for("cities").self_play(game, [judge], 1, searched)
        assert [sum(points) for points in record.sources] == game.scores()
        return max(len(example.values) for example in record.examples)

    assert most_moves(0.0) < 10 < most_moves(0.1)


def test_luck_in_undermined_adds_up_to_nothing_over_the_seats_and_explains_the_winner():
    judge, winners_luck = Estimator(shipped("undermined")), []
    for seed in range(4):
        game = core.new_game("undermined", 3, seed)
        record = trainer_for("undermined").self_play(game, [judge] * 3, seed, 0.0)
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
    assert experience.read(tmp_path / "games-2.npz").tables
    with pytest.raises(ValueError, match="holds a run of undermined"):
        Run(tmp_path, settings("cities"))
