"""A Dask cluster plays the same games as this machine's cores, and a loss of either is said."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

import core
from ai import network
from ai.arena import Match
from ai.parallel import cluster
from ai.training.games import Contest
from ai.training.trainer import trainer_for

SCRIPTS = Path(__file__).parents[2] / "scripts"
TIMEOUT = 60
begun, released = threading.Event(), threading.Event()


def local_cluster(processes):
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    # Even without a dashboard, the scheduler serves pages, and by default on every interface.
    pages = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp://",
        scheduler_kwargs=pages | {"allowed_failures": 0},
        worker_dashboard_address="127.0.0.1:0",
        **local,
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster(processes=True) as scheduler:
        yield scheduler.scheduler_address


@pytest.fixture
def doomed(monkeypatch):
    """A cluster in this process, for a test to break."""
    monkeypatch.setattr("ai.parallel.dask_executor.CHECK_SECONDS", 0.05)
    begun.clear()
    released.clear()
    # Or else the worker would try for half a minute to take leave of its scheduler.
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "1s"})
    with impatient, local_cluster(processes=False) as local:
        yield local
        released.set()


def long_game():
    begun.set()
    released.wait(TIMEOUT)


def test_arena_and_self_play_give_the_same_results(address):
    def results(where):
        bots = ["hard", "easy", "greedy"]
        match = Match("undermined", bots, [None] * 3, simulations=12, rivals=["tex"], cluster=where)
        games = sorted([each[:2] for each in game] for game in match.results(range(2)))
        weights = network.shipped("cities", trainer_for("cities").hyperparameters.version)
        contest = Contest("cities", (core.new_game("cities").pack,), weights, weights, 0.01)
        with cluster.workers(where, 1) as workers:
            (played,) = workers.map(contest.play, [range(2, 3)])
        return games, played.experience.tables[2]

    (games, tables), (same_games, same_tables) = results(None), results(address)
    assert games == same_games
    assert all(map(np.array_equal, tables, same_tables))


def test_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("ai.parallel.dask_executor.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}"
        with (
            pytest.raises(ValueError, match=f"no Dask scheduler answers at {place}"),
            cluster.workers(place, 1),
        ):
            pass


def test_lost_scheduler_is_named_by_jobs_under_way_and_by_later_ones(doomed):
    with (
        pytest.raises(cluster.WorkersError, match=f"{doomed.scheduler_address} was lost"),
        cluster.workers(doomed.scheduler_address, 1) as workers,
    ):
        job = workers.submit(long_game)
        assert begun.wait(TIMEOUT)
        doomed.sync(doomed.scheduler.close)
        assert "was lost" in str(job.exception(TIMEOUT))
        workers.submit(long_game)


def test_cluster_that_loses_all_its_workers_is_not_waited_for(doomed, monkeypatch):
    monkeypatch.setattr("ai.parallel.dask_executor.PATIENCE_SECONDS", 1)
    doomed.scheduler.allowed_failures = 3
    with (
        pytest.raises(cluster.WorkersError, match="lost all its workers"),
        cluster.workers(doomed.scheduler_address, 1) as workers,
    ):
        job = workers.submit(long_game)
        assert begun.wait(TIMEOUT)
        doomed.sync(doomed.workers[0].close, executor_wait=False)
        job.result(TIMEOUT)


def test_game_that_kills_its_worker_is_one_message(address):
    for where, said in ((None, "a process died"), (address, "keep dying")):
        with pytest.raises(cluster.WorkersError, match=said), cluster.workers(where, 1) as workers:
            workers.submit(os._exit, 1).result(TIMEOUT)
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(1, TIMEOUT)  # for the other tests


def test_cluster_without_the_code_is_one_message_and_other_errors_come_through(address):
    with cluster.workers(address, 1) as workers, pytest.raises(ZeroDivisionError):
        workers.submit(divmod, 1, 0).result(TIMEOUT)
    with (
        pytest.raises(cluster.WorkersError, match="install this version"),
        cluster.workers(address, 1) as workers,
    ):
        workers.submit(__import__, "not_installed").result(TIMEOUT)


def test_script_may_play_with_the_code_of_its_neighbour(address, tmp_path):
    (tmp_path / "neighbour.py").write_text("def double(n): return 2 * n")
    (tmp_path / "script.py").write_text(
        "from neighbour import double\nfrom ai.parallel import cluster\n"
        f"with cluster.workers({address!r}, 1) as workers:\n"
        "    print(*workers.map(lambda n: double(n), [21]))"
    )
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(SCRIPTS.parent)]))
    line, variables = [sys.executable, tmp_path / "script.py"], os.environ | {"PYTHONPATH": paths}
    assert subprocess.check_output(line, env=variables, timeout=TIMEOUT).strip() == b"42"


@pytest.mark.parametrize(
    "line",
    [
        "bots ladder cities",
        "content rivals cities",
        "benchmarks coach cities",
        "bots cheats",
        "bots ceiling",
    ],
)
def test_script_reports_its_workers_loss_in_one_line(line, monkeypatch, capsys):
    def lost(*_):
        raise cluster.WorkersError("all is lost")

    folder, name, *arguments = line.split()
    monkeypatch.setattr(cluster, "workers", lost)
    monkeypatch.syspath_prepend(SCRIPTS / folder)
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    with pytest.raises(SystemExit, match="2"):
        __import__(name).main()
    assert capsys.readouterr().err == f"{name}.py: all is lost\n"
