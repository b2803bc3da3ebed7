"""The same seeds give the same games on a Dask cluster as on this machine's cores."""

import socket

import numpy as np
import pytest
from distributed import LocalCluster

import core
from ai import cluster, network
from ai.arena import Match
from ai.evaluator import evaluator_named
from ai.training.games import Contest


@pytest.fixture(scope="module")
def address():
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    # Even without a dashboard, the scheduler serves pages, and by default on every interface.
    pages = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        scheduler_kwargs=pages,
        worker_dashboard_address="127.0.0.1:0",
        **local,
    ) as scheduler:
        yield scheduler.scheduler_address


def test_arena_and_self_play_give_the_same_results(address):
    def results(where):
        bots = ["hard", "easy", "greedy"]
        match = Match("undermined", bots, [None] * 3, simulations=12, rivals=["tex"], cluster=where)
        games = sorted([each[:2] for each in game] for game in match.results(range(2)))
        layers = network.shipped("cities", evaluator_named("cities").curriculum.version)
        contest = Contest("cities", (core.new_game("cities").pack,), layers, layers)
        with cluster.workers(where, 1) as workers:
            (played,) = workers.map(contest.play, [range(2, 3)])
        return games, played.experience[2]

    (games, tables), (same_games, same_tables) = results(None), results(address)
    assert games == same_games
    assert all(map(np.array_equal, tables, same_tables))


def test_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("ai.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        with (
            pytest.raises(ValueError, match=f"no Dask scheduler answers at {place}"),
            cluster.workers(place, 1),
        ):
            pass
