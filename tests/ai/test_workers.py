"""The processes in which bots think."""

import os
import sys
from contextlib import closing
from types import SimpleNamespace

import ai
import core
from ai import processes
from ai.workers import Workers
from core import build


class NamesItsProcess(ai.Bot):
    def choose(self, game, seat):
        return os.getpid()


def test_workers_are_replaced_once_when_the_compiled_build_appears(monkeypatch, tmp_path):
    folder, sample = tmp_path / "build", core.new_game("cities", seed=1).dump()
    launcher = SimpleNamespace(build_folder=lambda: folder)
    monkeypatch.setitem(sys.modules, "undercities_launcher", launcher)
    monkeypatch.setattr(build, "compiled", lambda: False)
    with closing(Workers()) as workers:
        before = workers.think(NamesItsProcess(), sample, 0)
        folder.mkdir()
        jobs = [before, workers.think(NamesItsProcess(), sample, 0)]
        first, second = (job.result()[0] for job in jobs)
        monkeypatch.setattr(processes, "pool", None)  # no third pool
        third = workers.think(NamesItsProcess(), sample, 0).result()[0]
    assert first not in (second, third)


def test_pool_stays_within_the_limit_of_windows(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(processes, "ProcessPoolExecutor", lambda workers, *_: workers)
    assert [processes.pool(workers) for workers in (8, 64)] == [8, 61]
