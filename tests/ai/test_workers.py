"""The processes in which bots think."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import ai
import core
from ai.parallel import processes
from ai.parallel.workers import Workers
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


def test_threads_are_limited_before_a_worker_imports_the_main_module(tmp_path):
    (tmp_path / "main.py").write_text(
        "import os\n"
        "NAMES = 'OPENBLAS_NUM', 'MKL_NUM', 'OMP_NUM', 'VECLIB_MAXIMUM'\n"
        "AT_IMPORT = [os.environ.get(name + '_THREADS') for name in NAMES]\n"
        "def limits(): return AT_IMPORT\n"
        "if __name__ == '__main__':\n"
        "    from ai.parallel import processes\n"
        "    with processes.pool(1) as pool: print(*pool.submit(limits).result())\n"
    )
    variables = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    variables |= {"OPENBLAS_NUM_THREADS": "8", "PYTHONPATH": str(Path(ai.__file__).parents[1])}
    said = subprocess.check_output([sys.executable, tmp_path / "main.py"], env=variables, text=True)
    assert said.split() == ["1"] * 4
